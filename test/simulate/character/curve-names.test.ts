import { expect, test } from 'vitest';
import { linearCurve } from '../../../src/math/curve.js';
import { withAliasesRead } from '../../../src/runtime/pose/curve-aliases.js';
import { characterWith, run } from '../../support/simulate.js';

const clips = {
  'stand.idle': 'Idle',
  'stand.walk.forward': 'Walk_F',
  'stand.turn.right.90': 'Turn_R90',
};
const baked = (preset) => characterWith({ preset, clips, props: undefined });
const [v4, refactored] = [await baked('als'), await baked('als-refactored')];

test("clips with ALS-Refactored's curves lack nothing that those with V4's have", () => {
  expect(refactored.notices).toEqual(v4.notices);
  expect(refactored.clips.get('stand.walk.forward').curves.get('Feet_Position').values).toEqual(
    v4.clips.get('stand.walk.forward').curves.get('Feet_Position').values,
  );
});

test('RotationYawSpeed turns the capsule at the pace of RotationAmount, on locked feet', () => {
  const recording = { duration: 3, input: [{ time: 0.2, look: [90, 0] }] };
  const [expected, turned] = [run(v4, recording), run(refactored, recording)];
  expect(turned.at(3).yaw).toBeCloseTo(90, 0);
  expect(turned.at(1).RotationScale).toBeCloseTo(expected.at(1).RotationScale, 1);
  expect(turned.at(1)['curve.FootLock_L'] + turned.at(1)['curve.FootLock_R']).toBeGreaterThanOrEqual(1);
});

test("V4's name wins where a clip has both", () => {
  const [own, other] = [linearCurve([0], [1]), linearCurve([0], [2])];
  const curves = withAliasesRead(new Map(Object.entries({ LayerArmLeft: other, PoseGait: other, Weight_Gait: own })));
  expect([curves.get('Weight_Gait'), curves.get('Layering_Arm_L')]).toEqual([own, other]);
});
