import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Mesh } from './geometry.js';
import type { Point, World } from './world.js';

/** Under 1, so that a pillar with its hidden underside removed still counts as closed. */
const LEAST_WINDING = 0.8;

/** The name of a mesh that surrounds `point` with its faces turned away. It reads every triangle: not for each tick. */
export function enclosingMesh({ geometry, bodies }: World, point: Point): string | undefined {
  for (const [i, { meshes }] of geometry.solids.entries()) {
    const [x, y, z, w] = bodies[i].rotation;
    const { position } = bodies[i];
    const local = quat.rotate(
      [-x, -y, -z, w],
      [point[0] - position[0], point[1] - position[1], point[2] - position[2]],
    );
    // A mesh with several materials comes in parts, and only together are they closed.
    const windings = new Map<string, number>();
    for (const mesh of meshes) windings.set(mesh.name, (windings.get(mesh.name) ?? 0) + windingNumber(mesh, local));
    for (const [name, winding] of windings) if (winding > LEAST_WINDING) return name;
  }
  return undefined;
}

/** The share of all directions in which `point` sees backs, less that of fronts (Van Oosterom and Strackee's formula). */
function windingNumber({ positions, indices }: Mesh, point: Vec3): number {
  const toCorner = (i: number): Vec3 => {
    const at = 3 * indices[i];
    return [positions[at] - point[0], positions[at + 1] - point[1], positions[at + 2] - point[2]];
  };
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const a = toCorner(i);
    const b = toCorner(i + 1);
    const c = toCorner(i + 2);
    const toA = vec3.length(a);
    const toB = vec3.length(b);
    const toC = vec3.length(c);
    const spread = toA * toB * toC + vec3.dot(a, b) * toC + vec3.dot(b, c) * toA + vec3.dot(c, a) * toB;
    sum += Math.atan2(vec3.dot(a, vec3.cross(b, c)), spread);
  }
  return sum / (2 * Math.PI);
}
