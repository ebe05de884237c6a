import { hasFeet, soleOf, standingFloorMeters } from '../../../analysis/contacts/soles.js';
import type { Motion } from '../../../analysis/motion.js';
import * as affine from '../../../math/affine.js';
import { cheapest, minimum } from '../../../math/series.js';
import * as vec3 from '../../../math/vec3.js';
import { SIDES, type Side } from '../../../rig/rig.js';
import { isGrounded } from './feet.js';

/** Where a foot comes nearest to the floor. */
export interface LowestPass {
  readonly bone: number;
  readonly time: number;
  readonly heightMeters: number;
  /** How far its slowest point moves over the ground in one frame there. */
  readonly slipMeters: number;
}

/** For a clip that should go on its feet and has no contact at all, because they are too high or too fast. */
export function lowestPassIfUnplanted(motion: Motion): LowestPass | undefined {
  if (!isGrounded(motion) || !hasFeet(motion.rig) || motion.frames.times.length < 2) return undefined;
  const { left, right } = motion.footing.contacts;
  if (left.length + right.length > 0) return undefined;
  return cheapest(
    SIDES.map((side) => lowestPass(motion, side)),
    ({ heightMeters }) => heightMeters,
  );
}

/** The paths of the ankle, ball and heel, at height 0 when standing flat, and the lowest of them at each frame. */
export function solePaths(
  { rig, frames }: Motion,
  side: Side,
): { bone: number; paths: vec3.Vec3[][]; heights: number[] } {
  const { ankle, ball, heel } = soleOf(rig, side);
  const floor = standingFloorMeters(rig, side);
  const paths = [ankle, ball, heel].map(({ bone, offset, standingHeightMeters }) =>
    frames
      .transformsOf(bone)
      .map((transform) =>
        vec3.subtract(affine.transformPoint(transform, offset), [0, floor + standingHeightMeters, 0]),
      ),
  );
  return { bone: ankle.bone, paths, heights: paths[0].map((_, frame) => minimum(paths.map((path) => path[frame][1]))) };
}

function lowestPass(motion: Motion, side: Side): LowestPass {
  const { bone, paths, heights } = solePaths(motion, side);
  const heightMeters = minimum(heights);
  const frame = Math.max(0, heights.indexOf(heightMeters));
  const slips = paths.flatMap((path) =>
    [path[frame - 1], path[frame + 1]].flatMap((beside) =>
      beside ? vec3.length(vec3.horizontal(vec3.subtract(beside, path[frame]))) : [],
    ),
  );
  return { bone, time: motion.frames.times[frame], heightMeters, slipMeters: minimum(slips) };
}
