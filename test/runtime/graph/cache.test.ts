import { expect, test } from 'vitest';
import { cachedPose, inertialization, mix, snapshot } from '../../../src/runtime/graph/index.js';
import { namesOf, notifyAt, onRequest, testGraph } from './machine/support.js';

test('a cache runs once a tick, after all its readers, at the greatest of their weights', () => {
  const { g, spy, play, tick, x } = testGraph();
  const source = spy(play([0, 1]));
  const inner = cachedPose(g, 'inner', source);
  const outer = cachedPose(g, 'outer', mix(g, inner.reader(), play(1), 0.25));
  g.start(mix(g, inner.reader(), outer.reader(), 0.8));
  tick(2);
  expect(source.updates.map(({ weight }) => weight)).toEqual(Array(3).fill(expect.closeTo(0.6)));
  expect([source.evaluations, x()]).toEqual([3, expect.closeTo(0.8 * 0.2 + 0.2)]);
});

test('it starts over only after a tick with no reader', () => {
  const { g, machine, play, tick, x } = testGraph();
  const cache = cachedPose(g, 'cycle', play([0, 1]));
  const { wanted, rows } = onRequest(['A', 'B', 'C'], () => ({ style: 'pop' }));
  g.start(machine({ A: cache.reader(), B: cache.reader(), C: play(5) }, rows));
  const xs = [...'AABCA'].map((state) => {
    wanted.state = state;
    tick();
    return x();
  });
  expect(xs).toEqual([0.1, 0.2, 0.3, 5, 0.1].map((value) => expect.closeTo(value)));
});

test.each([
  ['B', 0.2, ['step']],
  ['C', 0.1, []],
])('it freezes only when all its readers do (into %s)', (state, seconds, notifies) => {
  const { g, machine, play, tick, events } = testGraph();
  const cycle = play([0, 1], { events: [notifyAt('step', 0.15)] });
  const cache = cachedPose(g, 'cycle', cycle);
  const { wanted, rows } = onRequest(['A', 'B', 'C'], () => ({ style: 'frozen' }));
  g.start(machine({ A: cache.reader(), B: cache.reader(), C: play(5) }, rows));
  tick();
  wanted.state = state;
  tick();
  expect([cycle.seconds, namesOf(events('notify'))]).toEqual([seconds, notifies]);
});

function cachedCut(t) {
  const cut = { from: 'A', to: 'B', style: 'inertial', when: (m) => m.elapsed > 0.15 };
  const inner = cachedPose(t.g, 'inner', t.machine({ A: t.play(0), B: t.play(1) }, [cut]));
  return cachedPose(t.g, 'outer', inner.reader());
}

test('an inertial request from inside reaches the node above every reader', () => {
  const t = testGraph();
  const cache = cachedCut(t);
  t.g.start(mix(t.g, inertialization(t.g, cache.reader()), inertialization(t.g, cache.reader()), 0.5));
  t.tick(3);
  expect(t.x()).toBeCloseTo(0.5);
});

test('with no such node above any reader it is a load error', () => {
  const t = testGraph();
  expect(() => t.g.start(cachedCut(t).reader())).toThrow('no inertialization node');
});

test('a node that is both cached and used directly is a load error', () => {
  const { g, play } = testGraph();
  const cycle = play(0);
  expect(() => g.start(mix(g, cycle, cachedPose(g, 'cycle', cycle).reader(), 0.5))).toThrow('feeds two inputs');
});

test('a snapshot gives the rest pose, then the joints that were saved under its name, with no curves', () => {
  const { g, play, tick, x } = testGraph();
  let alpha = 1;
  g.start(mix(g, play([1, 2], { curves: { C: 1 } }), snapshot(g, 'Fallen'), () => alpha));
  expect(x()).toBe(0);
  alpha = 0;
  tick(3);
  snapshot(g, 'Fallen').save();
  tick(2);
  snapshot(g, 'Other').save();
  alpha = 1;
  tick();
  expect([x(), g.pose.present[g.arena.curveSlot('C')]]).toEqual([expect.closeTo(1.3), 0]);
});
