import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { modulo } from '../../../src/math/scalar.js';
import { blendSpace, evaluator, mix, multiBlend, player } from '../../../src/runtime/graph/index.js';
import { bench, feet, near, notify, SEEDED } from './nodes/support.js';

/** Looping players in one group. Each member is the fields of its clip and the options of its player. */
function group(members, weights) {
  const rig = bench();
  const { g, timer } = rig;
  const nodes = members.map(({ role, start, rate, markersOnly, ...fields }, i) =>
    player(g, timer({ name: `Clip${i}`, loop: true, ...fields }), {
      start,
      rate,
      sync: { group: 'Feet', role, markersOnly },
    }),
  );
  g.start(
    multiBlend(
      g,
      nodes.map((node, i) => [node, () => weights[i]]),
    ),
  );
  const after = (dt, next = weights) => {
    weights = next;
    g.tick(dt);
    return nodes.map((node) => node.seconds);
  };
  return { ...rig, after, leader: () => nodes.indexOf(g.sync.group('Feet').leader) };
}

describe('roles', () => {
  it.each([
    [['canLead', 'canLead', 'canLead'], [1, 3, 2], 1],
    [['canLead', 'canLead'], [1, 1], 0],
    [['alwaysLeader', 'alwaysLeader', 'canLead'], [2, 1, 9], 1],
    [['canLead', 'alwaysLeader'], [1, 0], 0],
    [['alwaysFollower', 'canLead'], [9, 1], 1],
    [['alwaysFollower', 'alwaysFollower'], [1, 9], 0],
  ])('among %j at %j the leader is %d', (roles, weights, index) => {
    expect(
      group(
        roles.map((role) => ({ role })),
        weights,
      ).leader(),
    ).toBe(index);
  });

  it.each([
    ['transitionLeader', 1],
    ['transitionFollower', 0],
  ])('a %s joins once it has blended in', (role, index) => {
    const { after, leader } = group([{}, { role }], [1, 0]);
    after(0.3);
    expect(after(0.1, [3, 1])).toEqual(near([0.4, 0.1]));
    expect(after(0.1, [1, 3])).toEqual(near([0.5, 0.2]));
    expect(after(0.1, [1, 3])).toEqual(near([0.6, 0.6]));
    expect(leader()).toBe(index);
    after(0.1, [1, 0]);
    expect(after(0.1, [3, 1])).toEqual(near([0.8, 0.7]));
  });

  it('mutes followers, and fires nothing for the jump of a leader that joins', () => {
    const events = [notify('Start', 0), notify('Early', 0.2), notify('Late', 0.55)];
    const { after, step, events: fired } = group([{}, { events }], [2, 1]);
    expect(step(0.3)).toEqual([]);
    after(0.2, [1, 0]);
    expect(after(0.1, [0, 1])[1]).toBeCloseTo(0.6);
    expect(fired().map(({ name }) => name)).toEqual(['Late']);
  });
});

describe('markers', () => {
  it('places a follower at the same fraction of the same pair, across the seam too', () => {
    const { after } = group([{ markers: feet(0.2, 0.6) }, { duration: 0.8, markers: feet(0.1, 0.4) }], [2, 1]);
    expect(after(0.3)).toEqual(near([0.3, 0.175]));
    expect(after(0.6)).toEqual(near([0.9, 0.65]));
    expect(after(0.24)).toEqual(near([0.14, 0.05]));
  });

  it('counts only the names that all members have, and a marker at both ends once', () => {
    const markers = [...feet(0, 0.5, 1), { name: 'Clap', time: 0.1 }];
    expect(group([{ markers }, { markers: feet(0.5, 0.7) }], [2, 1]).after(0.25)).toEqual(near([0.25, 0.6]));
  });

  it.each([1, -1])('walks a follower through each of its strides at rate %d', (rate) => {
    const { after } = group(
      [
        { rate, markers: feet(0, 0.5) },
        { duration: 2, markers: feet(0, 0.5, 1, 1.5) },
      ],
      [2, 1],
    );
    for (let i = 1; i < 9; i++) expect(after(0.7)[1]).toBeCloseTo(modulo(0.7 * i * rate, 2));
  });

  it('joins at the stride nearest to its start time', () => {
    const long = { duration: 2, start: 1.1, markers: feet(0, 0.5, 1, 1.5) };
    expect(group([{ markers: feet(0, 0.5) }, long], [1, 0]).after(0.3, [2, 1])).toEqual(near([0.3, 1.3]));
  });

  it('falls back to normalized time, and says so once', () => {
    const { after, events } = group([{ markers: feet(0.2, 0.6) }, { duration: 2 }], [1, 0]);
    expect(after(0.3, [2, 1])).toEqual(near([0.3, 0.6]));
    expect(events().map(({ name }) => name)).toEqual([
      expect.stringMatching(/^sync group "Feet": no sync markers in "Clip1", .*normalized time.*sync-markers/),
    ]);
    after(0.1);
    expect(events()).toEqual([]);
  });

  it('takes 32 names, and names the clip that brings one more', () => {
    const named = (count) => Array.from({ length: count }, (_, i) => ({ name: `M${i}`, time: i / 40 }));
    const last = { markers: [{ name: 'M31', time: 0.275 }] };
    expect(group([{ markers: named(32) }, last], [2, 1]).after(0.1)).toEqual(near([0.1, 0.6]));
    expect(() => group([{ markers: named(33) }], [1])).toThrow(/"Clip0": with "M32".*over 32/);
  });

  it('lets a follower refuse the fallback', () => {
    const { after, events } = group([{}, { duration: 2, markersOnly: true }], [2, 1]);
    expect([after(0.3), events()]).toEqual([near([0.3, 0.3]), []]);
  });

  it('is not led or held back by a single frame', () => {
    const { after } = group([{ duration: 0 }, { markers: feet(0, 0.5) }, { markers: feet(0.5, 0) }], [9, 2, 1]);
    expect(after(0.2)).toEqual(near([0, 0.2, 0.7]));
  });

  it('follows an evaluator while that is between markers, and runs freely elsewhere', () => {
    const { g, timer } = bench();
    let seconds = 0.25;
    const start = evaluator(g, timer({ markers: feet(0.2, 0.6) }), () => seconds, {
      sync: { group: 'Feet', role: 'alwaysLeader' },
    });
    const cycle = player(g, timer({ loop: true, markers: feet(0.1, 0.4) }), { sync: { group: 'Feet' } });
    g.start(mix(g, start, cycle, 0.9));
    const at = (time) => {
      seconds = time;
      g.tick(0.05);
      return cycle.seconds;
    };
    expect([at(0.3), at(0.1), at(0.9)]).toEqual(near([0.175, 0.225, 0.275]));
  });

  it('never jumps in phase or drops a step, however the lead changes hands', () => {
    // Every clip takes half a second from foot to foot, each from another starting point.
    const offsets = [0.1, 0.35, 0.8, 0.55];
    const share = fc.constantFrom(0, 0, 0.3, 1);
    const ticks = fc.array(fc.tuple(share, share, share, share, fc.integer({ min: 1, max: 400 })), { size: 'medium' });
    fc.assert(
      fc.property(ticks, (rows) => {
        const { g, timer, playing, step } = bench();
        const clips = offsets.map((offset, i) => {
          const duration = i % 2 ? 2 : 1;
          const markers = feet(...[0, 0.5, 1, 1.5].slice(0, 2 * duration).map((time) => (time + offset) % duration));
          return timer({ duration, loop: true, markers, events: markers.map(({ name, time }) => notify(name, time)) });
        });
        const sync = { group: 'Feet' };
        let row = [1, 0, 0, 0];
        const space = blendSpace(
          g,
          [
            { clip: clips[2], at: [0] },
            { clip: clips[3], at: [1] },
          ],
          { x: () => row[3], sync },
        );
        const pair = mix(g, player(g, clips[1], { sync }), space, () => row[2]);
        g.start(mix(g, player(g, clips[0], { sync }), pair, () => row[1]));
        let phase = -offsets[0];
        for (row of rows) {
          const dt = row[4] / 997;
          const footfalls = Math.floor(2 * (phase + dt)) - Math.floor(2 * phase);
          phase += dt;
          expect(step(dt)).toHaveLength(footfalls);
          for (const { clip, seconds } of playing()) {
            expect(modulo(seconds - offsets[clips.indexOf(clip)] - phase + 0.5, 1)).toBeCloseTo(0.5, 6);
          }
        }
      }),
      SEEDED,
    );
  });
});
