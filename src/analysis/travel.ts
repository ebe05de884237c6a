import * as quat from '../math/quat.js';
import { wrapDegrees } from '../math/scalar.js';
import { mean, sum } from '../math/series.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Role } from '../rig/rig.js';
import type { Motion } from './motion.js';
import { rootPositions } from './trajectory.js';
import { bodyHeadingDegrees } from './yaw.js';

/** How a clip gets about, over its whole length. */
export interface Travel {
  /** Mean ground speed, in m/s. */
  readonly speed: number;
  /** Travel against facing, in degrees to the right. */
  readonly direction: number;
  /** Net yaw, in degrees to the right. */
  readonly turn: number;
}

/** Hips that are turned this far from the head all through a loop are strafing, and the head shows the facing. */
const STRAFE_TWIST_DEGREES = 25;

/** Which way the character faces at each frame, in degrees from the rig's forward. */
export function facingDegrees(motion: Motion): readonly number[] {
  const { rig, carrier } = motion;
  const role = carrier.turn ?? carrier.travel;
  if (role === undefined) {
    const heading = treadmillHeadingDegrees(motion);
    return carrier.yawDegrees.map((yaw) => heading + yaw);
  }
  const headings = headingsOf(motion, role);
  const { head } = rig.roles;
  const twist =
    role === 'pelvis' && head !== undefined && motion.loop
      ? wrapDegrees(mean(headingsOf(motion, 'head')) - mean(headings))
      : 0;
  const start = headings[0] + (Math.abs(twist) > STRAFE_TWIST_DEGREES ? twist : 0);
  return carrier.yawDegrees.map((yaw) => start + yaw);
}

/** Which way a bone faces at each frame. A role that the rig lacks has no headings. */
export function headingsOf({ rig, frames }: Motion, role: Role): number[] {
  const bone = rig.roles[role];
  return bone === undefined ? [] : bodyHeadingDegrees(frames.transformsOf(bone), rig.standing[bone]);
}

/**
 * A clip in place is made to be played facing forward, however it twists the hips or the root. A take from a
 * treadmill is not: it is no loop, and hips and head both point along the belt, wherever that stood.
 */
function treadmillHeadingDegrees(motion: Motion): number {
  const { pelvis, head } = motion.rig.roles;
  if (pelvis === undefined || head === undefined || motion.loop || motion.travelSource !== 'feet') return 0;
  const [hips, gaze] = (['pelvis', 'head'] as const).map((role) => wrapDegrees(mean(headingsOf(motion, role))));
  const isTurnedAway = Math.min(Math.abs(hips), Math.abs(gaze)) > STRAFE_TWIST_DEGREES;
  return isTurnedAway && Math.abs(wrapDegrees(gaze - hips)) < STRAFE_TWIST_DEGREES ? hips : 0;
}

/** The root's way over the ground from each frame to the next, as the character sees it: +Z is ahead of it. */
export function stepsAgainstFacing(motion: Motion): Vec3[] {
  const positions = rootPositions(motion).map(vec3.horizontal);
  const facing = facingDegrees(motion);
  return positions
    .slice(1)
    .map((position, i) =>
      quat.rotate(quat.fromYawDegrees(-(facing[i] + facing[i + 1]) / 2), vec3.subtract(position, positions[i])),
    );
}

/** In degrees to the right. Straight back is 180, whichever way it was rounded. */
export function directionOf(way: Vec3): number {
  const heading = vec3.headingDegrees(way);
  return heading < -179.99 ? 180 : heading;
}

export function measureTravel(motion: Motion): Travel {
  const turn = motion.carrier.yawDegrees.at(-1) ?? 0;
  if (motion.travelSource === 'none') return { speed: 0, direction: 0, turn };
  const steps = motion.once(stepsAgainstFacing);
  const positions = rootPositions(motion).map(vec3.horizontal);
  // A straight loop's swaying from side to side gets it nowhere.
  const isStraightLoop = motion.loop && Math.abs(turn) < 15;
  const distance = isStraightLoop ? vec3.distance(positions[0], positions[steps.length]) : sum(steps.map(vec3.length));
  return { speed: distance / motion.duration, direction: directionOf(steps.reduce(vec3.add)), turn };
}
