import { describe, expect, it } from 'vitest';
import {
  applyAdditive,
  blendSpace,
  dynamicAdditive,
  layered,
  mergeCurves,
  mix,
  multiBlend,
  player,
  restPose,
} from '../../../../src/runtime/graph/index.js';
import { bench, near } from './support.js';

const HALF = Math.SQRT1_2;
const QUARTER_ABOUT_X = [HALF, 0, 0, HALF];

describe('additives', () => {
  it('adds translation, rotation, scale and curves by alpha', () => {
    const { g, clip, joint, curve } = bench();
    const base = clip({ '1.x': [1], '1.yaw': [10], '1.scale': [[2, 2, 2]] }, { curves: { A: 1 } });
    const delta = clip({ '1.x': [4], '1.yaw': [60], '1.scale': [[1, 0, 0]] }, { additive: 'local', curves: { A: -1 } });
    g.start(applyAdditive(g, player(g, base), player(g, delta), 0.5));
    expect([joint(1).translation[0], joint(1).yaw, ...joint(1).scale, curve('A')]).toEqual(near([3, 40, 3, 2, 2, 0.5]));
  });

  // Under a parent pitched a quarter turn, the mesh's Y is the parent's −Z.
  it.each([
    ['local', [0, HALF, 0, HALF]],
    ['mesh', [0, 0, -HALF, HALF]],
  ])('turns about the %s-space axis', (additive, rotation) => {
    const { g, clip, joint } = bench();
    const delta = clip({ '2.rotation': [[0, HALF, 0, HALF]] }, { additive });
    g.start(applyAdditive(g, player(g, clip({ '1.rotation': [QUARTER_ABOUT_X] })), player(g, delta)));
    expect(joint(2).rotation).toEqual(near(rotation));
  });

  it.each(['local', 'mesh'])('gives back the source of a dynamic %s-space additive put on its base', (space) => {
    const { g, clip, joint, curve } = bench();
    const source = clip({ '1.yaw': [0, 80], '2.x': [2], '2.scale': [[3, 1, 1]] }, { curves: { A: 5 } });
    const base = clip({ '1.rotation': [QUARTER_ABOUT_X], '2.yaw': [30], '2.scale': [[2, 1, 1]] }, { curves: { A: 2 } });
    g.start(applyAdditive(g, player(g, base), dynamicAdditive(g, player(g, source), player(g, base), space)));
    g.tick(0.5);
    expect([joint(1).yaw, ...joint(2).rotation]).toEqual(near([40, 0, 0, 0, 1]));
    expect([joint(2).translation[0], joint(2).scale[0], curve('A')]).toEqual(near([2, 3, 5]));
  });

  it('blends additives with each other and with the neutral one', () => {
    const { g, still, joint } = bench();
    const nothing = multiBlend(g, [[still(9, { additive: 'local' }), 0]]);
    const quarter = mix(g, restPose(g, 'local'), mix(g, nothing, still(8, { additive: 'local' }), 0.5), 0.5);
    g.start(applyAdditive(g, still(1), quarter));
    expect([...joint(1).translation, ...joint(1).scale]).toEqual(near([3, 1, 0, 1, 1, 1]));
  });

  it('leaves the additive unplayed at alpha 0', () => {
    const { g, still, playing } = bench();
    g.start(applyAdditive(g, still(1), still(1, { additive: 'mesh' }), 0));
    expect(playing()).toHaveLength(1);
  });

  it('names the clip and the remedy when kinds do not fit', () => {
    const { g, still, clip } = bench();
    const [idle, lean, aim] = [
      { name: 'Idle' },
      { name: 'Lean', additive: 'local' },
      { name: 'Aim', additive: 'mesh' },
    ];
    expect(() => applyAdditive(g, still(0), mix(g, still(0, idle), still(0), 0))).toThrow(
      'clip "Idle" is a full pose, but it is applied as an additive. Convert it with "locobake additive --space local"',
    );
    expect(() => applyAdditive(g, still(0), still(0, lean), 1, 'mesh')).toThrow(/"Lean" is a local.*--space mesh/);
    expect(() => mix(g, still(0, lean), still(0, aim), 0)).toThrow(/"Aim" is a mesh-space.*"Lean"/);
    const samples = [idle, aim].map((fields, x) => ({ clip: clip({}, fields), at: [x] }));
    expect(() => blendSpace(g, samples, { x: 0 })).toThrow(/"Idle" is a full pose.*"Aim".*--space mesh/);
    expect(() => dynamicAdditive(g, still(0, lean), still(0), 'local')).toThrow(/"Lean".*takes a full pose/);
    expect(() => applyAdditive(g, still(0, lean), still(0, lean))).toThrow(/"Lean".*takes a full pose/);
    expect(() => g.start(still(0, aim))).toThrow(/"Aim".*output takes a full pose/);
  });
});

describe('layered', () => {
  function maskFor(g, weights) {
    const mask = g.arena.createJointWeights(0);
    mask.joints.set(weights);
    return mask;
  }

  it('mixes each layer in order by alpha times mask', () => {
    const { g, clip, joint } = bench();
    const at = (x) => player(g, clip({ '0.x': [x], '1.x': [x], '2.x': [x] }));
    g.start(
      layered(g, at(0), [
        { node: at(8), mask: maskFor(g, [0, 0.5, 1]), alpha: 0.5 },
        { node: at(10), mask: maskFor(g, [0, 0, 0.5]) },
      ]),
    );
    expect([0, 1, 2].map((index) => joint(index).translation[0])).toEqual(near([0, 2, 7]));
  });

  it.each([
    ['local', 10],
    ['mesh', -30],
  ])('in %s space turns a joint by %d degrees under a parent at 40', (rotationSpace, yaw) => {
    const { g, clip, joint } = bench();
    const layer = { node: player(g, clip({ '2.yaw': [10] })), mask: maskFor(g, [0, 0, 1]) };
    g.start(layered(g, player(g, clip({ '1.yaw': [40] })), [layer], { rotationSpace }));
    expect([joint(1).yaw, joint(2).yaw]).toEqual(near([40, yaw]));
  });

  it.each([
    [undefined, 4, -2],
    ['doNotOverride', 2, -2],
    ['normalizeByWeight', 3.5, -0.5],
    ['blendByWeight', 7, -1],
    ['useBase', 2, undefined],
    ['max', 6, -2],
    ['min', 2, -2],
  ])('resolves curves by %s', (curves, shared, layerOnly) => {
    const { g, still, curve } = bench();
    const layers = [
      [{ A: 6, B: -2 }, 0.5],
      [{ A: 4 }, 0.5],
      [{ A: 99, B: 99 }, 0],
    ].map(([curves, alpha]) => ({
      node: still(0, { curves }),
      mask: maskFor(g, [1, 1, 1]),
      alpha,
    }));
    g.start(layered(g, still(0, { curves: { A: 2 } }), layers, { curves }));
    expect([curve('A'), curve('B')]).toEqual([expect.closeTo(shared), layerOnly && expect.closeTo(layerOnly)]);
  });

  it("makes a linked curve follow its joint's mask", () => {
    const { g, still, curve } = bench();
    const mask = maskFor(g, [0, 0, 1]);
    mask.linkedJoints[g.arena.curveSlot('Leg')] = 1;
    mask.linkedJoints[g.arena.curveSlot('Arm')] = 2;
    const node = still(0, { curves: { Leg: 5, Arm: 5 } });
    g.start(layered(g, still(0, { curves: { Leg: 1, Arm: 1 } }), [{ node, mask }]));
    expect([curve('Leg'), curve('Arm')]).toEqual([1, 5]);
  });

  it.each([
    ['replace', [3, undefined, 4]],
    ['sum', [4, 2, 4]],
  ])('merges curves by %s', (mode, values) => {
    const { g, still, curve, x } = bench();
    g.start(mergeCurves(g, still(1, { curves: { A: 1, B: 2 } }), still(9, { curves: { A: 3, C: 4 } }), mode));
    expect([x(), ...['A', 'B', 'C'].map(curve)]).toEqual([1, ...values]);
  });
});
