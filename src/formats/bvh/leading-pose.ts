import * as quat from '../../math/quat.js';
import { mean, quantile, tabulate } from '../../math/series.js';
import type { Bvh } from './parse.js';
import { rotationAt } from './take.js';

/** Root mean square over the joints. Arms that fall from a T to the sides give about 20 on their own. */
const LEAST_JUMP_DEGREES = 8;
const TIMES_THE_USUAL = 3;
const FRAMES_COMPARED = 30;

/**
 * Whether the first frame is a T-pose or another reference pose put in front of the motion. Fast motion can be
 * predicted from the frames that follow; an added frame cannot.
 */
export function hasLeadingPose(bvh: Bvh): boolean {
  if (bvh.frames < 4) return false;
  const joints = bvh.joints.filter(({ rotations }) => rotations.length > 0);
  const poses = tabulate(Math.min(bvh.frames, FRAMES_COMPARED), (frame) =>
    joints.map((joint) => rotationAt(bvh, joint, frame)),
  );
  const surprises = tabulate(poses.length - 2, (frame) => {
    const squares = poses[frame].map((rotation, joint) => {
      const next = poses[frame + 1][joint];
      const predicted = quat.multiply(quat.difference(next, poses[frame + 2][joint]), next);
      return Math.min(quat.angleBetweenDegrees(rotation, next), quat.angleBetweenDegrees(rotation, predicted)) ** 2;
    });
    return Math.sqrt(mean(squares));
  });
  return surprises[0] > Math.max(LEAST_JUMP_DEGREES, TIMES_THE_USUAL * quantile(surprises.slice(1), 0.9));
}
