import * as quat from '../math/quat.js';
import { mean } from '../math/series.js';
import * as vec3 from '../math/vec3.js';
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

/** Which way the character faces at each frame, in degrees from the rig's forward. */
export function facingDegrees({ rig, frames, carrier }: Motion): readonly number[] {
  const role = carrier.turn ?? carrier.travel;
  // A clip in place is made to be played facing forward, however it twists the hips or the root.
  if (role === undefined) return carrier.yawDegrees;
  const bone = rig.roles[role] as number;
  const [start] = bodyHeadingDegrees(frames.transformsOf(bone), rig.standing[bone]);
  return carrier.yawDegrees.map((yaw) => start + yaw);
}

export function measureTravel(motion: Motion): Travel {
  const turn = motion.carrier.yawDegrees.at(-1) ?? 0;
  if (motion.travelSource === 'none') return { speed: 0, direction: 0, turn };
  const positions = rootPositions(motion).map(vec3.horizontal);
  const facing = facingDegrees(motion);
  const steps = positions
    .slice(1)
    .map((position, i) =>
      quat.rotate(quat.fromYawDegrees(-(facing[i] + facing[i + 1]) / 2), vec3.subtract(position, positions[i])),
    );
  const distance =
    motion.loop && Math.abs(turn) < 15
      ? vec3.distance(positions[0], positions[steps.length])
      : mean(steps.map(vec3.length)) * steps.length;
  return { speed: distance / motion.duration, direction: vec3.headingDegrees(steps.reduce(vec3.add)), turn };
}
