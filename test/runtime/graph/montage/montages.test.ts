import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linearCurve } from '../../../../src/math/curve.js';
import { mix, slot } from '../../../../src/runtime/graph/index.js';
import { compiledClip, jointOf } from '../../../support/runtime.js';
import { namesOf, notifyAt, testGraph } from '../machine/support.js';

/** `Body` over `Legs` over a source at x = 0. `Arms` shares the group of `Body`, and is never relevant. */
function stage(sourceOf = (t) => t.play(0)) {
  const t = testGraph();
  const { g } = t;
  const source = sourceOf(t);
  const body = slot(g, 'Body', slot(g, 'Legs', source), { group: 'Action' });
  g.start(mix(g, body, slot(g, 'Arms', t.play(0), { group: 'Action' }), 0));
  const start = (x, options = {}, fields = {}) => {
    const montage = g.montages.define({ clip: t.clip(x, fields), slot: 'Body', ...options });
    g.montages.play(montage);
    return montage;
  };
  const trace = (ticks, read = t.x) =>
    Array.from({ length: ticks }, () => {
      t.tick();
      return Math.round(read() * 1000) / 1000;
    });
  return { ...t, source, montages: g.montages, start, trace };
}

describe('weight', () => {
  test.each([
    ['by default it is gone as the clip ends', {}, [0.5, 1, 1, 1, 1, 1, 1, 1, 0.5, 0, 0]],
    ['trigger 0 fades on the last frame', { blendOutTrigger: 0, start: 0.7 }, [0.5, 1, 1, 0.5, 0]],
    ['the trigger is in real time', { rate: 2, blendIn: 0, blendOut: 0.25 }, [1, 1, 0.8, 0.4, 0]],
    ['an early trigger', { blendOutTrigger: 0.7 }, [0.5, 1, 1, 0.5, 0]],
    ['backward', { rate: -2 }, [0.5, 1, 1, 0.5, 0]],
    ['a shape', { blendIn: 0.4, shape: 'quad' }, [0.125, 0.5, 0.875, 1]],
    ['a clip too short for its blends still shows', { start: 0.8 }, [0.5, 0]],
  ])('%s', (_, options, weights) => {
    const t = stage();
    t.start(1, options);
    expect(t.trace(weights.length)).toEqual(weights);
  });

  test('time runs from the start at the rate times the rate scale, and either can be given on play', () => {
    const t = stage();
    const montage = t.start([0, 1], { blendIn: 0, blendOut: 0, start: 0.2, rate: 1.5 }, { rateScale: 2 });
    expect(t.trace(1)).toEqual([0.5]);
    t.montages.play(montage, 0.5, 0.1);
    expect([...t.trace(1), t.montages.secondsOf(montage), t.g.playing.count]).toEqual([0.2, 0.2, 1]);
  });

  test('stop fades from the present weight, and a second stop can only hurry it', () => {
    const t = stage();
    const montage = t.start(1, { blendIn: 0.5 });
    t.tick(2);
    expect(t.montages.isPlaying(montage.tracks[0].clip)).toBe(true);
    t.montages.stop(montage, 0.4);
    expect([t.montages.isPlaying(montage), ...t.trace(1)]).toEqual([false, 0.3]);
    t.montages.stop(montage, 5);
    expect(t.trace(1)).toEqual([0.2]);
    t.montages.stopGroup('Action', 0);
    expect([...t.trace(1), t.montages.count]).toEqual([0, 0]);
  });

  test("a newcomer stops its group over its own blend-in, and no other group's", () => {
    const t = stage();
    const old = t.start(1, { blendIn: 0 });
    const legs = t.start(1, { blendIn: 0, slot: 'Legs' });
    const arms = t.start(1, { blendIn: 0.4, slot: 'Arms' });
    t.tick();
    expect([old, legs, arms].map((montage) => t.montages.weightOf(montage))).toEqual([0.75, 1, 0.25]);
    expect(t.montages.secondsOf(arms)).toBeCloseTo(0.1);
  });
});

describe('slots', () => {
  test('full poses share the weight with the source', () => {
    const t = stage((t) => t.play(100));
    t.start(1, { blendIn: 0.2 });
    t.tick();
    t.start(10, { blendIn: 0.5 });
    expect(t.trace(1)).toEqual([0.4 * 1 + 0.2 * 10 + 0.4 * 100]);
  });

  test('weights over 1 are normalized', () => {
    const t = stage((t) => t.play(100));
    t.start(0, { blendIn: 0 });
    t.start(5, { blendIn: 0.2, shape: 'easeOut' });
    expect(t.trace(1)).toEqual([(0.75 * 5) / 1.25]);
  });

  test('an additive goes on top, and takes no weight from the source', () => {
    const t = stage((t) => t.spy(t.play(2, { curves: { Lock: 1 } })));
    t.start(1, {}, { additive: 'local', curves: { Lock: -1 } });
    t.tick();
    expect([t.x(), t.g.curve('Lock')(), t.source.updates.at(-1).weight]).toEqual([2.5, 0.5, 1]);
  });

  test.each([
    ['local', 0],
    ['mesh', -40],
  ])('a %s additive is applied in its own space', (additive, childYaw) => {
    const t = stage();
    const clip = compiledClip(t.g.arena.tree, { '1.yaw': [40] }, { additive });
    t.montages.play({ clip, slot: 'Body', blendIn: 0 });
    t.tick();
    expect([1, 2].map((joint) => jointOf(t.g.pose, joint).yaw)).toEqual([expect.closeTo(40), expect.closeTo(childYaw)]);
  });

  test("each slot gets its track, and the montage's curves replace the clip's", () => {
    const t = stage();
    const tracks = { Legs: t.clip(2, { curves: { A: 1, B: 1 } }), Body: t.clip(1, { additive: 'local', duration: 2 }) };
    const montage = t.montages.define({ name: 'Roll', tracks, blendIn: 0, curves: { A: linearCurve([0, 2], [0, 4]) } });
    t.montages.play(montage);
    t.tick(15);
    expect([t.x(), t.g.curve('A')(), t.g.curve('B')()]).toEqual([3, expect.closeTo(3), 1]);
    expect(t.g.clips).toEqual(expect.arrayContaining(Object.values(tracks)));
  });

  test('a covered source is irrelevant, so its machine restarts as the montage fades', () => {
    const t = stage((t) =>
      t.machine({ A: t.play(0), B: t.play(0) }, [{ from: 'A', to: 'B', when: (m) => m.elapsed > 0.15 }]),
    );
    t.tick(3);
    t.start(1, { blendIn: 0, start: 0.6 });
    t.tick(2);
    expect([t.source.current, t.source.isRelevant]).toEqual(['B', false]);
    t.tick();
    expect([t.source.current, t.source.isRelevant]).toEqual(['A', true]);
  });

  test('an unknown slot, a slot in two groups and an additive source are load errors', () => {
    const { g, clip, play } = testGraph();
    const body = slot(g, 'Body', play(0), { group: 'Action' });
    expect(() => slot(g, 'Body', play(0), { group: 'Other' })).toThrow('in the groups "Action" and "Other"');
    expect(() => slot(g, 'Lean', play(0, { additive: 'local' }))).toThrow('slot "Lean"');
    g.montages.define({ clip: clip(0, { name: 'Roll' }), slot: 'body' });
    expect(() => g.start(body)).toThrow('montage "Roll": unknown slot "body". Did you mean "Body"?');
  });

  test('a dynamic montage that is played again reuses its records', () => {
    const t = stage();
    const step = { clip: t.clip(1), slot: 'Body' };
    const records = new Set();
    for (let i = 0; i < 20; i++) {
      t.montages.play(step);
      records.add(t.montages.at(t.montages.count - 1)).add(t.montages.at(0).montage);
      t.tick(4);
    }
    expect([records.size, t.montages.isPlaying(step)]).toEqual([3, true]);
  });
});

describe('root motion', () => {
  test('it is handed over until the blend-out starts', () => {
    const t = stage();
    t.start(0, { rootMotion: true, rate: 2, blendOut: 0.25 }, { speed: 3 });
    expect(t.trace(4, () => t.montages.rootMotion.z)).toEqual([0.6, 0.6, 0.3, 0]);
    expect(t.montages.hasRootMotion).toBe(false);
  });

  test('only a montage that enables it has any', () => {
    const t = stage();
    t.start(0, {}, { turnDegrees: 90 });
    expect(t.trace(1, () => t.montages.rootMotion.yawDegrees)).toEqual([0]);
    t.start(0, { rootMotion: true }, { turnDegrees: 90 });
    expect([...t.trace(1, () => t.montages.rootMotion.yawDegrees), t.montages.hasRootMotion]).toEqual([9, true]);
  });
});

describe('notifies', () => {
  const phases = (log, name) => log.filter((event) => event.name === name).map((event) => event.type);

  test('those on the first and the last frame fire once', () => {
    const t = stage();
    t.start(0, { events: [notifyAt('own', 1)] }, { events: [notifyAt('first', 0), notifyAt('last', 1)] });
    t.tick(15);
    expect(namesOf(t.log)).toEqual(['first', 'own', 'last']);
  });

  test("in an irrelevant slot only the montage's own fire", () => {
    const t = stage();
    t.start(0, { slot: 'Arms', events: [notifyAt('own', 0.5)] }, { events: [notifyAt('step', 0.5)] });
    t.tick(15);
    expect(namesOf(t.log)).toEqual(['own']);
  });

  test('a state begins inside its span, and ends when a listener stops the montage', () => {
    const t = stage();
    const montage = t.start(0, { start: 0.3 }, { events: [notifyAt('out', 0.1, 0.8), notifyAt('later', 0.55)] });
    t.g.events.on('out', (event) => event.type === 'tick' && t.montages.stop(montage, 0.5));
    t.tick();
    expect(phases(t.log, 'out')).toEqual(['begin', 'end']);
    t.tick(9);
    expect(t.log).toHaveLength(2);
  });

  test('a montage that a state stops during the update leaves no notify state open', () => {
    const t = stage((t) => {
      const Moving = { pose: t.play(0), onEnter: () => t.g.montages.stopGroup('Action') };
      return t.machine({ Idle: t.play(0), Moving }, [{ from: 'Idle', to: 'Moving', when: (m) => m.elapsed > 0.15 }]);
    });
    t.start(0, { blendIn: 1 }, { events: [notifyAt('open', 0, 1), notifyAt('due', 0.25, 0.5)] });
    t.tick(3);
    expect([phases(t.log, 'open'), phases(t.log, 'due')]).toEqual([['begin', 'end'], []]);
  });

  test('every state that begins ends, whatever is played and stopped', () => {
    const action = fc.tuple(fc.nat(5), fc.nat(2), fc.constantFrom(0, 0.1, 0.7), fc.constantFrom(1 / 60, 0.1, 0.45));
    const property = fc.property(fc.array(action, { minLength: 30, maxLength: 60 }), (actions) => {
      const t = stage();
      const montages = ['Body', 'Legs', 'Body'].map((slot, i) => {
        const clip = t.clip(1, { events: [notifyAt(`clip${i}`, 0.2 * i, 0.6)] });
        return t.montages.define({
          clip,
          slot,
          blendIn: 0.1 * i,
          blendOut: 0.2 * i,
          events: [notifyAt(`own${i}`, 0, 1)],
        });
      });
      for (const [kind, which, seconds, dt] of actions) {
        if (kind < 2) t.montages.play(montages[which], kind === 0 ? 1.5 : -1, seconds);
        if (kind === 2) t.montages.stop(montages[which], seconds);
        t.tick(1, dt);
        expect(Math.abs(t.x() - 0.5)).toBeLessThan(0.50001);
      }
      t.tick(4, 0.5);
      expect(t.montages.count).toBe(0);
      for (const name of new Set(namesOf(t.log))) expect(phases(t.log, name).join('')).toMatch(/^(beginend)+$/);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
