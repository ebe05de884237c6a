import * as affine from '../math/affine.js';
import { maximum } from '../math/series.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { hasFeet } from './contacts/soles.js';
import type { Motion } from './motion.js';

/** Where a clip's travel is read from. `feet` and `none` are clips that play in place. */
export type TravelSource = 'root' | 'pelvis' | 'feet' | 'none';

/** A bone that covers less than this share of what the planted feet sweep is only swaying over a treadmill. */
const LEAST_CARRIED_SHARE = 0.3;

export function findTravelSource(motion: Motion): TravelSource {
  const { travel } = motion.carrier;
  if (!hasFeet(motion.rig)) return travel ?? 'none';
  const reachOf = (path: readonly Vec3[]): number =>
    maximum(path.map((point) => vec3.length(vec3.horizontal(vec3.subtract(point, path[0])))));
  const swept = reachOf(motion.footing.travelAt(motion.frames.times));
  if (swept === 0) return travel ?? 'none';
  const carried =
    travel && reachOf(motion.frames.transformsOf(motion.rig.roles[travel] as number).map(affine.originOf));
  return travel && carried && carried > LEAST_CARRIED_SHARE * swept ? travel : 'feet';
}

/** The root trajectory at `rate` samples a second, in rig space. Its height is the root bone's, or 0. */
export function rootPositions(motion: Motion, rate: number = motion.fps): Vec3[] {
  const { roles } = motion.rig;
  const sampled = motion.sampledAt(rate);
  const root =
    roles.root === undefined
      ? sampled.times.map(() => vec3.ZERO)
      : sampled.transformsOf(roles.root).map(affine.originOf);
  switch (motion.travelSource) {
    case 'pelvis':
      return sampled.transformsOf(roles.pelvis as number).map((pelvis, i) => [pelvis[9], root[i][1], pelvis[11]]);
    case 'feet':
      return motion.footing.travelAt(sampled.times).map((travel, i) => vec3.add(root[i], travel));
    default:
      return root;
  }
}
