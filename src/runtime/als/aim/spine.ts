import { quat } from 'gl-matrix';
import { saturate } from '../../../math/scalar.js';
import { modifyPose, type PoseNode } from '../../graph/index.js';
import { createRotation, rotationOf, yawRotation } from '../../pose/mesh-space.js';
import { FLOATS_PER_JOINT, ROTATION } from '../../pose/pose.js';
import { ROOT_JOINT, type RuntimeSkeleton } from '../../pose/skeleton.js';
import type { AimContext, AimValues } from './values.js';

const [turn, above, turned, local] = Array.from({ length: 4 }, createRotation);

/** From the root down to the joint that both arms hang from, and how many at the end of that share the twist. */
export function spineOf({ joints, parents }: RuntimeSkeleton): { path: Int32Array; count: number } {
  const pathTo = (joint: number): number[] => (joint < 0 ? [] : [...pathTo(parents[joint]), joint]);
  const { upperarm_l: left, upperarm_r: right, pelvis = ROOT_JOINT } = joints;
  const path =
    left === undefined || right === undefined
      ? pathTo(joints.spine_03 ?? joints.spine_02 ?? joints.spine_01 ?? pelvis)
      : pathTo(left).filter((joint) => pathTo(right).includes(joint));
  return { path: Int32Array.from(path), count: path.length - Math.max(1, path.indexOf(pelvis)) };
}

/** Twists the pelvis and the spine about the vertical in equal shares, so that the chest leads the feet to an aim. */
export function spineRotation({ graph, skeleton }: AimContext, aim: AimValues, source: PoseNode): PoseNode {
  const { path, count } = spineOf(skeleton);
  if (count === 0) return source;
  const slot = graph.arena.curveSlot('Enable_SpineRotation');
  return modifyPose(graph, source, {
    apply(pose) {
      const degrees = aim.spineYawDegrees * saturate(pose.curves[slot]);
      if (degrees === 0) return;
      yawRotation(turn, degrees / count);
      // Turns about one axis commute, so each joint's share can be worked out under its parent as it was.
      quat.identity(above);
      for (let i = 0; i < path.length; i++) {
        quat.conjugate(local, above);
        quat.multiply(above, above, rotationOf(turned, pose, path[i]));
        if (i < path.length - count) continue;
        quat.multiply(local, local, quat.multiply(turned, turn, above));
        for (let k = 0; k < 4; k++) pose.joints[path[i] * FLOATS_PER_JOINT + ROTATION + k] = local[k];
      }
    },
  });
}
