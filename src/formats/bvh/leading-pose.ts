import * as quat from '../../math/quat.js';
import { quantile, tabulate } from '../../math/series.js';
import type { Bvh } from './parse.js';
import { rotationAt } from './take.js';

/** Arms fall about 80 degrees from a T to the sides, and about 35 from an A. */
const LEAST_JUMP_DEGREES = 25;
const TIMES_THE_USUAL = 3;
const FRAMES_COMPARED = 30;

/**
 * Whether the first frame is a T-pose or another reference pose put in front of the motion. Fast motion can be
 * predicted from the frames that follow; an added frame cannot.
 */
export function hasLeadingPose(bvh: Bvh): boolean {
  if (bvh.frames < 4) return false;
  // Toes, hands and single joints flip in raw capture, so it takes two joints that carry others.
  const carriers = new Set(bvh.joints.filter(({ rotations }) => rotations.length > 0).map(({ parent }) => parent));
  const joints = bvh.joints.filter((_, joint) => carriers.has(joint));
  const poses = tabulate(Math.min(bvh.frames, FRAMES_COMPARED), (frame) =>
    joints.map((joint) => rotationAt(bvh, joint, frame)),
  );
  const jumps = tabulate(poses.length - 2, (frame) => {
    const degrees = poses[frame].map((rotation, joint) => {
      const next = poses[frame + 1][joint];
      const predicted = quat.multiply(quat.difference(next, poses[frame + 2][joint]), next);
      return Math.min(quat.angleBetweenDegrees(rotation, next), quat.angleBetweenDegrees(rotation, predicted));
    });
    return degrees.sort((a, b) => b - a)[1] ?? 0;
  });
  return jumps[0] > Math.max(LEAST_JUMP_DEGREES, TIMES_THE_USUAL * quantile(jumps.slice(1), 0.9));
}
