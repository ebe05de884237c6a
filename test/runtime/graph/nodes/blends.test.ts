import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mix, modifyCurves, multiBlend, player, restPose, select } from '../../../../src/runtime/graph/index.js';
import { bench, near, SEEDED } from './support.js';

describe('mix', () => {
  it('blends joints and curves, with an absent curve as 0 and no clamp', () => {
    const { g, clip, joint, curve } = bench();
    const a = player(g, clip({ '1.x': [4] }, { curves: { A: 8 } }));
    const b = player(g, clip({ '1.yaw': [90], '1.scale': [[3, 3, 3]] }, { curves: { B: -4 } }));
    g.start(mix(g, a, b, 0.5));
    expect([joint(1).translation[0], joint(1).yaw, joint(1).scale[0]]).toEqual(near([2, 45, 2]));
    expect([curve('A'), curve('B'), curve('C')]).toEqual([4, -2, undefined]);
  });

  it.each([
    [2, 1],
    [-1, 0],
    [Number.NaN, 0],
    [{ value: -2.5, map: [0, -10, 0, 1] }, 0.25],
    [{ value: 8, map: [0, 10, 0, 1], clamp: [0, 0.6] }, 0.6],
  ])('turns the alpha %j into %d', (alpha, weight) => {
    const { g, still, x } = bench();
    g.start(mix(g, still(0), still(1), alpha));
    expect(x()).toBeCloseTo(weight);
  });

  it('starts a smoothed alpha on its target, then rises and falls at two rates', () => {
    const { g, still, x } = bench();
    let value = 1;
    const node = mix(g, still(0), still(1), { value: () => value, smooth: [5, 2] });
    const after = (next) => {
      value = next;
      g.tick(0.1);
      return x();
    };
    g.start(node);
    expect([x(), after(0), after(1)]).toEqual(near([1, 0.8, 0.9]));
    node.reset();
    expect(after(0.3)).toBeCloseTo(0.3);
  });
});

describe('multiBlend', () => {
  it('takes shares of the positive weights', () => {
    const { g, still, x } = bench();
    g.start(
      multiBlend(g, [
        [still(4), 1],
        [still(100), -2],
        [still(8), 3],
      ]),
    );
    expect(x()).toBeCloseTo(7);
  });

  it('turns the short way round', () => {
    const { g, clip, joint } = bench();
    g.start(
      multiBlend(
        g,
        [170, -170].map((yaw) => [player(g, clip({ '1.yaw': [yaw] })), 1]),
      ),
    );
    expect(Math.abs(joint(1).yaw)).toBeCloseTo(180, 3);
  });

  it('gives the rest pose when nothing has weight', () => {
    const { g, still, joint } = bench();
    g.start(
      multiBlend(g, [
        [still(4), 0],
        [restPose(g), 0],
      ]),
    );
    expect(joint(1).translation).toEqual([0, 1, 0]);
  });
});

describe('select', () => {
  function selector(options = {}) {
    const rig = bench();
    const { g, still, playing } = rig;
    let key = 'a';
    const cases = ['a', 'b', undefined].map((key, i) => ({
      key,
      node: still(i, { name: `${i}` }),
      blendSeconds: 1 + i,
    }));
    g.start(select(g, () => key, cases, options));
    const after = (next, dt) => {
      key = next;
      g.tick(dt);
      return [0, 1, 2].map((i) => playing().find(({ clip }) => clip.name === `${i}`)?.weight ?? 0);
    };
    return { ...rig, after, cases };
  }

  it("snaps at first, then fades over the chosen case's time less what it has", () => {
    const { after } = selector();
    expect(after('a', 0.1)).toEqual([1, 0, 0]);
    expect(after('b', 1)).toEqual(near([0.5, 0.5, 0]));
    expect(after('a', 0.25)).toEqual(near([0.75, 0.25, 0]));
    expect(after('unlisted', 1.5)).toEqual(near([0.375, 0.125, 0.5]));
    expect(after('unlisted', 1.5)).toEqual([0, 0, 1]);
  });

  it('shapes the fade', () => {
    expect(selector({ shape: 'cubic' }).after('b', 0.5)).toEqual(near([0.84375, 0.15625, 0]));
  });

  it.each([
    [false, 0.3],
    [true, 0.1],
  ])('with restart %s, comes back to a case at %d s', (restart, seconds) => {
    const { after, cases } = selector({ restart });
    after('a', 0.2);
    after('b', 2);
    after('a', 0.1);
    expect(cases[0].node.seconds).toBeCloseTo(seconds);
  });
});

describe('modifyCurves', () => {
  it.each([
    ['set', 0.2, 0.4],
    ['add', 0.2, 0.7],
    ['scale', 3, 1.2],
    ['remap', 0.2, 0.55],
    ['remap', 1, 0.3],
  ])('%s by %d at half alpha takes 0.6 to %d', (mode, value, result) => {
    const { g, still, curve, x } = bench();
    g.start(modifyCurves(g, still(2, { curves: { A: 0.6, B: 5 } }), { A: value }, { mode, alpha: 0.5 }));
    expect([curve('A'), curve('B'), x()]).toEqual(near([result, 5, 2]));
  });

  it('creates a curve, and keeps a moving average of one', () => {
    const { g, still, curve } = bench();
    let value = 8;
    const source = modifyCurves(g, still(0), { A: () => value });
    g.start(modifyCurves(g, source, { A: 0 }, { mode: 'movingAverage', alpha: 0.25 }));
    value = 0;
    g.tick(0.1);
    g.tick(0.1);
    expect(curve('A')).toBeCloseTo(4.5);
  });
});

it('keeps weights summing to 1 and the pose finite, whatever the inputs are', () => {
  const input = fc.oneof(fc.double({ min: -2, max: 2 }), fc.double());
  const ticks = fc.array(fc.tuple(input, input, fc.nat(3), fc.double({ min: 0, max: 0.5, noNaN: true })), {
    size: 'medium',
  });
  fc.assert(
    fc.property(ticks, (rows) => {
      const { g, still, playing } = bench();
      let row = [0, 0, 0];
      const many = multiBlend(g, [
        [still(1), () => row[0]],
        [still(2), () => row[1]],
        [still(3), 0.1],
      ]);
      const two = mix(g, many, still(4), { value: () => row[1], smooth: [20, 1] });
      const cases = [two, still(5), still(6)].map((node, key) => ({ key, node, blendSeconds: 0.4 * key }));
      g.start(select(g, () => row[2], cases, { shape: 'cubic' }));
      for (row of rows) {
        g.tick(row[3]);
        expect(playing().reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 9);
        expect(g.pose.joints.every(Number.isFinite)).toBe(true);
      }
    }),
    SEEDED,
  );
});
