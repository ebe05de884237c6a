import { findCycleTravel, travelAt } from '../../analysis/cycle-travel.js';
import type { Motion } from '../../analysis/motion.js';
import { directionOf, facingDegrees, headingsOf } from '../../analysis/travel.js';
import * as affine from '../../math/affine.js';
import { wrapDegrees } from '../../math/scalar.js';
import { maximum, mean, minimum } from '../../math/series.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Role } from '../../rig/rig.js';
import { namesOfCurve } from './curve-aliases.js';
import { meanOf, type RootPath, smoothPositions, smoothYawDegrees, stepsOf } from './root-path.js';
import type { RuntimeSkeleton } from './skeleton.js';
import { originUnder, stillFacingDegrees, stillSpot } from './still-spot.js';

/** In leg lengths: how far a bone may be from the model origin, and still be standing in for it. */
const NEAR_ORIGIN = 0.35;
/** A smaller turn on the spot is a root that wobbles. */
const LEAST_TURN_DEGREES = 5;
/** In leg lengths: a root that rises and falls less than this is bobbing, which a capsule does not do. */
const LEAST_RISE = 0.15;
/** In leg lengths. */
const LEAST_STEP = 0.1;
/** Hips that are this near to square with their travel are meant to be square with it. */
const SQUARE_DEGREES = 12;

/**
 * Where the model origin is under a clip's keys, at each of its frames. This is what is taken out of the pose, so
 * whatever a capsule would not do (sway, bob, the twist of a stride) is left out of it.
 */
export function findModelPath(skeleton: RuntimeSkeleton, motion: Motion): RootPath {
  const { carrier, frames } = motion;
  const { times } = frames;
  const heights = rootHeights(skeleton, motion);
  const travel = carrier.travel === 'pelvis' && !hipsTravel(motion) ? undefined : carrier.travel;
  const role = travel ?? (turnsOnTheSpot(motion) ? carrier.turn : undefined);
  if (role === undefined) {
    const yaw = stillFacingDegrees(skeleton, motion);
    const [x, , z] = stillSpot(skeleton, motion, yaw);
    return { times, positions: heights.map((y): Vec3 => [x, y, z]), yawDegrees: times.map(() => yaw) };
  }

  // The capsule is turned by a curve that was baked from the yaw as it is, so a turn is taken out as it is.
  const hasRotationCurve = namesOfCurve('RotationAmount').some((name) => motion.clip.data.curves.has(name));
  const isTurn = !travel || (hasRotationCurve && turnsOnTheSpot(motion));
  const facing = motion.once(facingDegrees);
  const ground = frames.transformsOf(motion.rig.roles[role] as number).map(affine.originOf);
  const carried = { times, positions: ground.map(vec3.horizontal), yawDegrees: facing };
  const even = (motion.loop ? steadyPath(motion, carried) : undefined) ?? smoothPath(motion, role, carried);
  const offset = role === 'pelvis' && !isTurn ? squaringDegrees(motion, even) : 0;
  const yawDegrees = isTurn ? facing : even.yawDegrees.map((yaw) => yaw + offset);
  // Hips that turn on the spot circle about it.
  const spot = !travel && role === 'pelvis' ? stillSpot(skeleton, motion, facing[0]) : undefined;
  const positions = even.positions.map((position, i): Vec3 => {
    const [x, , z] = spot ?? originUnder(skeleton, role, position, yawDegrees[i]);
    return [x, heights[i], z];
  });
  return { times, positions, yawDegrees };
}

/** Hips that lunge and come back, or sit down behind planted feet, have gone nowhere. */
export function hipsTravel({ rig, frames, travelSource }: Motion): boolean {
  const steps = (foot: Role): boolean => {
    const path = frames.transformsOf(rig.roles[foot] as number).map((m) => vec3.horizontal(affine.originOf(m)));
    return path.some((point) => vec3.distance(point, path[0]) > LEAST_STEP * rig.legLengthMeters);
  };
  return travelSource !== 'none' && steps('foot_l') && steps('foot_r');
}

/** Whether the clip ends facing another way. Hips that twist over planted feet do not. */
function turnsOnTheSpot(motion: Motion): boolean {
  const { turn, yawDegrees } = motion.carrier;
  const net = yawDegrees[yawDegrees.length - 1];
  if (turn === undefined || Math.abs(net) < LEAST_TURN_DEGREES) return false;
  if (turn === 'root') return true;
  const feet = (['foot_l', 'foot_r'] as const).map((foot) => headingsOf(motion, foot));
  return mean(feet.map((headings) => headings[headings.length - 1] - headings[0])) / net > 0.4;
}

/** The height of the floor under the clip, which goes with a root that leaves it or a loop that climbs. */
function rootHeights({ rig, origin }: RuntimeSkeleton, motion: Motion): number[] {
  const { frames, duration } = motion;
  const { root, pelvis } = rig.roles;
  const leg = rig.legLengthMeters;
  if (root !== undefined && root !== pelvis && rig.standing[root][10] - origin[1] < NEAR_ORIGIN * leg) {
    const rises = frames.transformsOf(root).map((m) => m[10] - rig.standing[root][10]);
    if (maximum(rises) - minimum(rises) > LEAST_RISE * leg) return rises.map((rise) => origin[1] + rise);
  }
  const cycle = motion.carrier.travel && motion.loop ? motion.once(findCycleTravel) : undefined;
  return frames.times.map((time) => origin[1] + (cycle ? ((cycle.to[1] - cycle.from[1]) * time) / duration : 0));
}

/** A loop's line or arc at an even pace, through the middle of its sway. Undefined if the loop strays far from it. */
function steadyPath(motion: Motion, { times, positions, yawDegrees }: RootPath): RootPath | undefined {
  const cycle = motion.once(findCycleTravel);
  const moves = times.map((time) => travelAt(cycle, time / motion.duration));
  const starts = positions.map((position, i) =>
    vec3.horizontal(affine.transformPoint(affine.invert(moves[i]), position)),
  );
  const start = meanOf(starts.slice(1));
  const stray = maximum(starts.map((point) => vec3.distance(point, start)));
  if (!(stray < NEAR_ORIGIN * motion.rig.legLengthMeters)) return undefined;
  const turns = times.map((time) => (cycle.yawDegrees * time) / motion.duration);
  const facing = mean(yawDegrees.map((yaw, i) => yaw - turns[i]).slice(1));
  return {
    times,
    positions: moves.map((move) => vec3.horizontal(affine.transformPoint(move, start))),
    yawDegrees: turns.map((turn) => facing + turn),
  };
}

/** A root goes where its animator put it. Hips sway about the way that they go. */
function smoothPath({ carrier }: Motion, role: Role, path: RootPath): RootPath {
  return {
    times: path.times,
    positions: role === 'pelvis' ? smoothPositions(path) : path.positions,
    yawDegrees: carrier.turn === 'pelvis' ? smoothYawDegrees(path) : path.yawDegrees,
  };
}

/** How far to turn a facing that was read from the hips, so that a capsule going the intended way keeps feet planted. */
function squaringDegrees(motion: Motion, path: RootPath): number {
  const way = stepsOf(path).reduce(vec3.add, vec3.ZERO);
  if (motion.travelSource !== 'pelvis' || vec3.length(way) < motion.rig.legLengthMeters / 2) return 0;
  const direction = directionOf(way);
  const offset = wrapDegrees(direction - (motion.declared.direction ?? 45 * Math.round(direction / 45)));
  return motion.declared.direction !== undefined || Math.abs(offset) < SQUARE_DEGREES ? offset : 0;
}
