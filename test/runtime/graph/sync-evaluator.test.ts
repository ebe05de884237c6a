import { expect, it } from 'vitest';
import { modulo } from '../../../src/math/scalar.js';
import { evaluator, mix, player } from '../../../src/runtime/graph/index.js';
import { bench } from './nodes/support.js';

const markersAt = (...times) => times.map((time, i) => ({ name: i % 2 ? 'Right' : 'Left', time }));

/** A cycle of 1 s under an evaluator that plays at rate 1 from `start`. `state.alpha` is the evaluator's weight. */
function led(start, state, sync = {}) {
  const { g, timer } = bench();
  const cycle = player(g, timer({ loop: true, markers: markersAt(0, 0.5) }), { sync: { group: 'Feet', ...sync } });
  const clip = timer({ duration: 4, markers: markersAt(0.5, 1, 1.5, 2, 2.5, 3, 3.5) });
  const options = { start, sync: { group: 'Feet', role: 'alwaysLeader' }, pace: () => state.pace ?? 1 };
  const leader = evaluator(g, clip, (node, dt) => node.seconds + dt, options);
  g.start(mix(g, cycle, leader, () => state.alpha));
  return { g, cycle, leader };
}

it('brings a follower that is being seen into step with an evaluator, with no jump', () => {
  const state = { alpha: 0 };
  const { g, cycle, leader } = led(0.8, state);
  g.tick(0.02);
  state.alpha = 0.5;
  for (let i = 0; i < 50; i++) {
    const before = cycle.seconds;
    g.tick(0.02);
    expect(modulo(cycle.seconds - before, 1)).toBeLessThan(0.0301);
  }
  expect(cycle.seconds).toBeCloseTo(modulo(leader.seconds - 0.5, 1));
});

it("sets a new follower off so that it meets the evaluator's first marker", () => {
  const state = { alpha: 1 };
  const { g, cycle } = led(0, state);
  state.alpha = 0.5;
  g.tick(0.2);
  expect(cycle.seconds).toBeCloseTo(0.7);
});

it('leaves a member out while its `when` is false', () => {
  const { g, cycle } = led(0.8, { alpha: 0.5 }, { when: () => false });
  g.tick(0.1);
  expect(cycle.seconds).toBeCloseTo(0.1);
});

it('counts what remains of a fast evaluator in real seconds', () => {
  expect([2, 0.5].map((pace) => led(1, { alpha: 1, pace }).leader.remainingSeconds)).toEqual([1.5, 3]);
});
