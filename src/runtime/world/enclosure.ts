import { vec3 } from 'gl-matrix';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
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
  const [a, b, c, across] = [0, 1, 2, 3].map(() => new Float64Array(3));
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    for (let k = 0; k < 3; k++) {
      a[k] = positions[3 * indices[i] + k] - point[k];
      b[k] = positions[3 * indices[i + 1] + k] - point[k];
      c[k] = positions[3 * indices[i + 2] + k] - point[k];
    }
    const toA = Math.sqrt(vec3.dot(a, a));
    const toB = Math.sqrt(vec3.dot(b, b));
    const toC = Math.sqrt(vec3.dot(c, c));
    const spread = toA * toB * toC + vec3.dot(a, b) * toC + vec3.dot(b, c) * toA + vec3.dot(c, a) * toB;
    sum += Math.atan2(vec3.dot(a, vec3.cross(across, b, c)), spread);
  }
  return sum / (2 * Math.PI);
}
