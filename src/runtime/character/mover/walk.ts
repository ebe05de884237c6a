import { vec3 } from 'gl-matrix';
import { lengthOf } from '../../../math/heading.js';
import { type Capsule, MOST_HITS } from './capsule.js';
import type { Floor } from './floor.js';

// Scratch. Nothing in it outlives a call.
const start = new Float64Array(3);
const remaining = new Float64Array(3);
const travel = new Float64Array(3);
const slope = new Float64Array(3);
const wall = new Float64Array(3);
const lastWall = new Float64Array(3);
const beforeStep = new Float64Array(3);

/**
 * Moves over the ground at the level `velocity`, along slopes, up steps and along walls, and leaves in `velocity` what
 * was achieved. False when the floor has run out.
 */
export function walk(capsule: Capsule, floor: Floor, velocity: Float64Array, dt: number): boolean {
  const { center, hit, settings } = capsule;
  vec3.copy(start, center);
  vec3.set(remaining, velocity[0] * dt, 0, velocity[2] * dt);
  vec3.copy(slope, floor.normal);
  vec3.zero(lastWall);
  let wasBlocked = false;

  for (let hits = 0; hits <= MOST_HITS; hits++) {
    vec3.set(travel, remaining[0], -vec3.dot(remaining, slope) / slope[1], remaining[2]);
    const fraction = capsule.advance(travel);
    if (fraction === 1) break;
    vec3.scale(remaining, remaining, 1 - fraction);
    if (hits < MOST_HITS && capsule.isWalkable(hit)) {
      vec3.copy(slope, hit.normal);
      continue;
    }
    // A level ceiling bars the way up the slope.
    const facing = lengthOf(hit.normal[0], hit.normal[2]) > 1e-3 ? hit.normal : slope;
    vec3.normalize(wall, vec3.set(wall, facing[0], 0, facing[2]));
    if (stepUp(capsule, floor, floor.contactY + Math.max(0, center[1] - start[1]))) break;

    wasBlocked = true;
    vec3.scaleAndAdd(remaining, remaining, wall, -Math.min(0, vec3.dot(remaining, wall)));
    const isCornered = vec3.dot(remaining, lastWall) < -1e-12 || vec3.dot(remaining, velocity) <= 0;
    if (isCornered) break;
    vec3.copy(lastWall, wall);
  }

  if (wasBlocked) vec3.set(velocity, (center[0] - start[0]) / dt, 0, (center[2] - start[2]) / dt);
  const reach = settings.stepHeight + settings.hoverHeight + capsule.skinMeters;
  // Measured between contacts, because the round base has already sunk when it leaves an edge.
  const lowestY = floor.contactY + Math.min(0, center[1] - start[1]) - reach;
  return floor.settle(reach, lowestY, Number.POSITIVE_INFINITY);
}

/** Up, along what remains of the move, and down onto a floor. Failing that, the capsule is put back. */
function stepUp(capsule: Capsule, floor: Floor, footY: number): boolean {
  const { center, settings, skinMeters } = capsule;
  vec3.copy(beforeStep, center);
  vec3.set(travel, 0, settings.stepHeight, 0);
  const reach = capsule.advance(travel) * settings.stepHeight + settings.hoverHeight + skinMeters;
  const highestY = footY + settings.stepHeight + skinMeters;
  if (capsule.advance(remaining) === 1 && floor.settle(reach, Number.NEGATIVE_INFINITY, highestY, false)) return true;
  vec3.copy(center, beforeStep);
  return false;
}
