import { expect, test } from 'vitest';
import { createPoseArena } from '../../../src/runtime/pose/arena.js';
import { maskOf, profileOf } from '../../../src/runtime/pose/masks.js';
import * as meshSpace from '../../../src/runtime/pose/mesh-space.js';
import { expectClose } from '../../support/assets.js';
import { jointOf, treeOf } from '../../support/runtime.js';

const tree = treeOf([-1, 0, 1, 2, 3, 1], [0, 0, 1]);
const arena = createPoseArena(tree);

test('a joint that is turned and moved in mesh space ends up there, under a turned and scaled parent', () => {
  const [pose, model] = [arena.createPose(), arena.createPose()];
  const quarter = meshSpace.yawRotation(meshSpace.createRotation(), 90);
  pose.joints.set([...quarter, 2, 2, 2], 12 + 4);
  arena.toModel(model, pose);
  meshSpace.turnJoint(tree, pose, model, 2, quarter);
  meshSpace.moveJoint(tree, pose, model, 2, Float64Array.of(0, 1, 0));
  meshSpace.refreshJoint(tree, pose, model, 3);
  expectClose(jointOf(model, 3).translation, [-2, 1, -1]);
  arena.toModel(model, pose);
  expectClose(meshSpace.pointOf(meshSpace.createVector(), model, { joint: 3, offset: [1, 0, 0] }), [-4, 1, -1]);
});

test('a mask fades in by depth, and leaves out a branch of negative depth', () => {
  const weights = (...filters) =>
    maskOf(
      arena,
      filters.map(([joint, depth]) => ({ joint, depth })),
    ).joints.slice(0, 6);
  expectClose(weights([1, 3]), [0, 1 / 3, 2 / 3, 1, 1, 2 / 3]);
  expect([...weights([3, -1], [1, 0], [undefined, 0])]).toEqual([0, 1, 1, 0, 0, 1]);
});

test('a profile hands each factor down its branch', () => {
  const factors = [
    { joint: 3, factor: 0.5 },
    { joint: 1, factor: 2 },
  ];
  expect([...profileOf(arena, factors).joints.slice(0, 6)]).toEqual([1, 2, 2, 0.5, 0.5, 2]);
});
