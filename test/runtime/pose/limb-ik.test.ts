import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as quat from '../../../src/math/quat.js';
import * as vec3 from '../../../src/math/vec3.js';
import { solveTwoBoneIk } from '../../../src/rig/two-bone-ik.js';
import { createPoseArena } from '../../../src/runtime/pose/arena.js';
import { createLimb, solveLimb } from '../../../src/runtime/pose/limb-ik.js';
import { expectClose } from '../../support/assets.js';
import { jointOf, treeOf } from '../../support/runtime.js';

/** Hips, a thigh, a helper, a calf, a helper and a foot, each 0.2 m below the last. */
const tree = treeOf([-1, 0, 1, 2, 3, 4], [0, -0.2, 0]);
const arena = createPoseArena(tree);
const [pose, model, rebuilt] = [arena.createPose(), arena.createPose(), arena.createPose()];
arena.toModel(model, pose);
const limb = createLimb({ ...tree, standing: model.joints.slice() }, { root: 1, middle: 3, end: 5 });
const ikJoint = (joint) => ({ position: jointOf(model, joint).translation, rotation: jointOf(model, joint).rotation });

function bend(rotations) {
  arena.setRest(pose);
  rotations.forEach((rotation, joint) => {
    pose.joints.set(rotation, 12 * joint + 4);
  });
  arena.toModel(model, pose);
}

function solve(goal, alpha = 1) {
  const typed = Object.fromEntries(
    Object.entries(goal).map(([name, value]) => [name, value && Float64Array.from(value)]),
  );
  const shortfall = solveLimb(limb, pose, model, typed, alpha);
  arena.toModel(rebuilt, pose);
  return shortfall;
}

const between = (least, most) => fc.integer({ min: least * 997, max: most * 997 }).map((value) => value / 997);
const point = fc.tuple(between(-1, 1), between(-1, 1), between(-1, 1));
const rotation = point.map((axis) => quat.normalize([...axis, 2]));

test('the rebuilt chain agrees with the solver that edits clips', () => {
  const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
  const goals = fc.record({ position: point, rotation: optional(rotation), pole: optional(point) });
  const rotations = fc.array(rotation, { minLength: 6, maxLength: 6 });
  const property = fc.property(rotations, goals, between(0, 1), (turns, goal, alpha) => {
    bend(turns);
    const wanted = solveTwoBoneIk({ root: ikJoint(1), middle: ikJoint(3), end: ikJoint(5) }, { ...goal, alpha });
    expectClose(solve(goal, alpha), wanted.shortfall, 1e-5);
    expectClose(model.joints, [...rebuilt.joints], 1e-5);
    for (const part of ['root', 'middle', 'end']) {
      const joint = jointOf(rebuilt, limb[part]);
      expectClose(joint.translation, wanted[part].position, 2e-4);
      expect(quat.angleBetweenDegrees(joint.rotation, wanted[part].rotation)).toBeLessThan(0.05);
    }
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test('a straight leg reaches a nearer goal by bending forward', () => {
  bend([]);
  expect(solve({ position: [0, -0.8, 0] })).toBe(0);
  expectClose(jointOf(rebuilt, 5).translation, [0, -0.8, 0], 1e-6);
  expectClose(jointOf(rebuilt, 3).translation, [0, -0.5, Math.sqrt(0.4 ** 2 - 0.3 ** 2)], 1e-6);
});

test('a goal out of reach leaves the leg straight, and gives the shortfall', () => {
  bend([]);
  expectClose(solve({ position: [1, -0.2, 0] }), 0.2, 1e-6);
  expectClose(jointOf(rebuilt, 5).translation, [0.8, -0.2, 0], 1e-4);
});

test.each([[[0, -0.2, 0]], [[0, 0.6, 0]], [[0, -0.2, 0.5]]])(
  'a goal at %j, with the pole on it, keeps the bones whole',
  (position) => {
    bend([]);
    solve({ position, pole: position });
    expectClose(jointOf(rebuilt, 5).translation, position, 2e-4);
    expectClose(vec3.distance(jointOf(rebuilt, 3).translation, [0, -0.2, 0]), 0.4, 1e-5);
  },
);
