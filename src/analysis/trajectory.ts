import * as affine from '../math/affine.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { hasFeet } from './contacts/soles.js';
import type { Motion } from './motion.js';

/** Where a clip's travel is read from. `feet` and `none` are clips that play in place. */
export type TravelSource = 'root' | 'pelvis' | 'feet' | 'none';

export function findTravelSource(motion: Motion): TravelSource {
  const { rig, carrier, frames } = motion;
  if (hasFeet(rig) && motion.footing.isTreadmill) return 'feet';
  if (carrier.travel !== 'pelvis' || !motion.loop) return carrier.travel ?? 'none';
  // Hips that lunge or dance and come back have gone nowhere.
  const path = frames.transformsOf(rig.roles.pelvis as number).map(affine.originOf);
  return vec3.distance(path[0], path[path.length - 1]) > 0.1 * rig.legLengthMeters ? 'pelvis' : 'none';
}

/** The root trajectory at `rate` samples a second, in rig space. Its height is the root bone's, or 0. */
export function rootPositions(motion: Motion, rate: number = motion.fps): Vec3[] {
  const { roles } = motion.rig;
  const sampled = motion.sampledAt(rate);
  const root =
    roles.root === undefined
      ? sampled.times.map(() => vec3.ZERO)
      : sampled.transformsOf(roles.root).map(affine.originOf);
  const { travelSource, carrier } = motion;
  const carried =
    carrier.travel === 'pelvis' && travelSource !== 'none'
      ? sampled.transformsOf(roles.pelvis as number).map((pelvis, i): Vec3 => [pelvis[9], root[i][1], pelvis[11]])
      : root;
  return travelSource === 'feet'
    ? motion.footing.travelAt(sampled.times).map((travel, i) => vec3.add(carried[i], travel))
    : carried;
}
