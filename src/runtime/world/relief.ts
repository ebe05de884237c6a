import { vec3 } from 'gl-matrix';
import type { Geometry } from './geometry.js';

/** The furthest that anything could fall, from `startHeightMeters` or from any solid. Moving solids set no bound. */
export function longestDropMeters({ hasFloor, solids }: Geometry, startHeightMeters: number): number {
  let highest = startHeightMeters;
  let lowest = startHeightMeters;
  const [position, rotation, point] = [new Float64Array(3), new Float64Array(4), new Float64Array(3)];
  for (const solid of solids) {
    if (solid.canMove) return Number.POSITIVE_INFINITY;
    solid.place(0, position, rotation);
    for (const { positions } of solid.meshes) {
      for (let i = 0; i < positions.length; i += 3) {
        vec3.transformQuat(point, vec3.set(point, positions[i], positions[i + 1], positions[i + 2]), rotation);
        highest = Math.max(highest, position[1] + point[1]);
        lowest = Math.min(lowest, position[1] + point[1]);
      }
    }
  }
  return highest - (hasFloor ? 0 : lowest);
}
