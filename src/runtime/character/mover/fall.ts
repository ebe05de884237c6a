import { vec3 } from 'gl-matrix';
import { type Capsule, MOST_HITS } from './capsule.js';
import type { Floor } from './floor.js';

/** What `fall` returns while there is no floor. */
export const STILL_FALLING = -1;

// Scratch. Nothing in it outlives a call.
const normal = new Float64Array(3);
const lastNormal = new Float64Array(3);
const crease = new Float64Array(3);

/**
 * Moves through the air by `travel`, sliding along what it meets, which `velocity` loses too. On landing it returns the
 * fraction of the move that was left.
 */
export function fall(capsule: Capsule, floor: Floor, travel: Float64Array, velocity: Float64Array): number {
  const { hit } = capsule;
  let left = 1;
  vec3.zero(lastNormal);

  for (let hits = 0; hits < MOST_HITS; hits++) {
    const fraction = capsule.advance(travel);
    left *= 1 - fraction;
    const isDescending = travel[1] < 0 || velocity[1] <= 0;
    if (isDescending && floor.settle(capsule.settings.hoverHeight, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY))
      return left;
    if (fraction === 1) break;

    vec3.scale(travel, travel, 1 - fraction);
    vec3.copy(normal, hit.normal);
    // A slope too steep to walk up must not throw the character up it.
    const slidY = travel[1] - vec3.dot(travel, normal) * normal[1];
    if (!capsule.isWalkable(hit) && normal[1] > 0 && slidY > Math.max(0, travel[1])) {
      normal[1] = 0;
      vec3.normalize(normal, normal);
    }
    slide(travel);
    slide(velocity);
    vec3.copy(lastNormal, normal);
  }
  return STILL_FALLING;
}

/** Takes out the part that goes into the surface. Between two surfaces only the line where they meet is free. */
function slide(motion: Float64Array): void {
  vec3.scaleAndAdd(motion, motion, normal, -Math.min(0, vec3.dot(motion, normal)));
  if (vec3.dot(motion, lastNormal) >= -1e-12) return;
  vec3.normalize(crease, vec3.cross(crease, normal, lastNormal));
  vec3.scale(motion, crease, vec3.dot(motion, crease));
}
