import { quat } from 'gl-matrix';
import { createRotation, rotationOf } from './mesh-space.js';
import { FLOATS_PER_JOINT, type Pose, ROTATION } from './pose.js';
import { ROOT_JOINT, type RuntimeSkeleton } from './skeleton.js';

const [above, turned, local] = Array.from({ length: 3 }, createRotation);

/** From the root down to the joint that both arms hang from, and how many at the end of that are pelvis and spine. */
export function spineOf({ joints, parents }: RuntimeSkeleton): { path: Int32Array; count: number } {
  const pathTo = (joint: number): number[] => (joint < 0 ? [] : [...pathTo(parents[joint]), joint]);
  const { upperarm_l: left, upperarm_r: right, pelvis = ROOT_JOINT } = joints;
  const path =
    left === undefined || right === undefined
      ? pathTo(joints.spine_03 ?? joints.spine_02 ?? joints.spine_01 ?? pelvis)
      : pathTo(left).filter((joint) => pathTo(right).includes(joint));
  return { path: Int32Array.from(path), count: path.length - Math.max(1, path.indexOf(pelvis)) };
}

/** Gives each of the last `count` joints of `path` one more `turn`, whose axis is in mesh space. */
export function twistSpine(pose: Pose, path: Int32Array, count: number, turn: Float64Array): void {
  // Turns about one axis commute, so each joint's share can be worked out under its parent as it was.
  quat.identity(above);
  for (let i = 0; i < path.length; i++) {
    quat.conjugate(local, above);
    quat.multiply(above, above, rotationOf(turned, pose, path[i]));
    if (i < path.length - count) continue;
    quat.multiply(local, local, quat.multiply(turned, turn, above));
    for (let k = 0; k < 4; k++) pose.joints[path[i] * FLOATS_PER_JOINT + ROTATION + k] = local[k];
  }
}
