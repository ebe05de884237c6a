import { vec3 } from 'gl-matrix';
import type { Collider } from './collider.js';
import type { Search } from './search.js';

// Scratch. Nothing in it outlives a call.
const direction = new Float64Array(3);
const wayOut = new Float64Array(3);

/**
 * Whether the axis of the capsule that `search` has just entered a box with is inside that box. If so, the shortest way
 * out is left in `search.triangle`, as if a triangle had been measured.
 */
export function measureInsideBox({ localFrom, localAxis, triangle }: Search, { halfSize, axes }: Collider): boolean {
  if (!halfSize) return false;
  let least = Number.POSITIVE_INFINITY;
  // A segment and a box part along one of the box's axes, or across one of those and the segment.
  for (let i = 0; i < 6; i++) {
    vec3.zero(direction);
    direction[i % 3] = 1;
    if (i >= 3) {
      vec3.cross(direction, direction, localAxis);
      if (vec3.squaredLength(direction) < 1e-12) continue;
      vec3.normalize(direction, direction);
    }
    const offset = vec3.dot(localFrom, direction);
    let depth = Math.abs(vec3.dot(localAxis, direction)) * triangle.halfLength - Math.abs(offset);
    for (let k = 0; k < 3; k++) depth += halfSize[k] * Math.abs(direction[k]);
    if (depth < 0) return false;
    if (depth >= least) continue;
    least = depth;
    vec3.scale(wayOut, direction, offset < 0 ? -1 : 1);
  }
  const { normal, point } = triangle;
  vec3.transformMat3(normal, wayOut, axes);
  triangle.distance = -least;
  for (let k = 0; k < 3; k++) point[k] = normal[k] * least;
  if (Math.abs(normal[1]) > 1e-9) point[1] -= Math.sign(normal[1]) * triangle.halfLength;
  return true;
}
