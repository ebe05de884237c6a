import type { Motion } from '../../analysis/motion.js';
import { facingDegrees, headingsOf } from '../../analysis/travel.js';
import * as affine from '../../math/affine.js';
import * as quat from '../../math/quat.js';
import { wrapDegrees } from '../../math/scalar.js';
import { mean } from '../../math/series.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Role } from '../../rig/rig.js';
import { STANDING_RADIUS } from './compile-skeleton.js';
import { meanOf } from './root-path.js';
import type { RuntimeSkeleton } from './skeleton.js';

/** Where a clip that goes nowhere stands, and which way it faces. A keyed one is at home; a take may be anywhere. */

/** Hips, head and feet that are all turned this far belong to an actor who faced another way. */
const TURNED_AWAY_DEGREES = 25;

/** The model origin, for a bone that is over `position` and stands to it as it does in the standing pose. */
export function originUnder({ rig, origin }: RuntimeSkeleton, role: Role, position: Vec3, yawDegrees: number): Vec3 {
  const offset = vec3.subtract(origin, affine.originOf(rig.standing[rig.roles[role] as number]));
  return vec3.add(position, quat.rotate(quat.fromYawDegrees(yawDegrees), offset));
}

/** The root bone or the rig's own spot, if the body is ever over one of them, and else the middle of its sway. */
export function stillSpot(skeleton: RuntimeSkeleton, motion: Motion, yawDegrees: number): Vec3 {
  const { home, body } = findSpots(skeleton, motion, yawDegrees);
  return home ?? meanOf(body);
}

export function stillFacingDegrees(skeleton: RuntimeSkeleton, motion: Motion): number {
  const headingOf = (role: Role): number => wrapDegrees(mean(headingsOf(motion, role)));
  const hips = headingOf('pelvis');
  const isHome = findSpots(skeleton, motion, 0).home !== undefined;
  if (isHome && Math.abs(hips) <= TURNED_AWAY_DEGREES) return 0;
  if (motion.travelSource === 'feet') return motion.carrier.turn ? 0 : motion.once(facingDegrees)[0];
  if (!isHome) return hips;
  const [gaze, left, right] = (['head', 'foot_l', 'foot_r'] as const).map((role) =>
    wrapDegrees(headingOf(role) - hips),
  );
  const agrees = (offset: number): boolean =>
    Math.abs(offset) < 2 * TURNED_AWAY_DEGREES && Math.abs(wrapDegrees(hips + offset)) > TURNED_AWAY_DEGREES;
  return agrees(gaze) && agrees((left + right) / 2) ? hips : 0;
}

function findSpots(
  skeleton: RuntimeSkeleton,
  { rig, frames }: Motion,
  yawDegrees: number,
): { home?: Vec3; body: Vec3[] } {
  const spotsBy = (role: Role): Vec3[] => {
    const bone = rig.roles[role];
    if (bone === undefined) return [];
    const [x, , z] = originUnder(skeleton, role, vec3.ZERO, yawDegrees);
    return frames.transformsOf(bone).map((m) => [m[9] + x, 0, m[11] + z]);
  };
  const right = spotsBy('foot_r');
  const body = [...spotsBy('pelvis'), ...spotsBy('foot_l').map((left, i) => vec3.mix(left, right[i], 0.5))];
  const isUnderBody = (spot: Vec3): boolean =>
    body.some((point) => vec3.distance(point, spot) < STANDING_RADIUS * rig.legLengthMeters);
  return { home: [...spotsBy('root').slice(0, 1), vec3.horizontal(skeleton.origin)].find(isUnderBody), body };
}
