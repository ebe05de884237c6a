import * as quat from '../../../src/math/quat.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import * as vec3 from '../../../src/math/vec3.js';
import { loft, type Ring, type Surface } from '../body/loft.js';

/** A round piece whose `radii` are evenly spaced from one end to the other. */
export function rod(from: Vec3, to: Vec3, radii: readonly number[], sides = 8): Surface {
  const sizes = radii.length > 1 ? radii : [radii[0], radii[0]];
  const gap = vec3.distance(from, to) / (sizes.length - 1);
  const { points, triangles } = loft(
    sizes.map((radius, i): Ring => [i * gap, radius, radius]),
    { axis: 'z', sides },
  );
  const turn = quat.shortestArc(vec3.Z_AXIS, vec3.subtract(to, from));
  return { points: points.map((point) => vec3.add(from, quat.rotate(turn, point))), triangles };
}

/** A square-cut piece, `width` across in X. */
export function beam(from: Vec3, to: Vec3, width: number, depth: number): Surface {
  const { points, triangles } = rod(vec3.ZERO, [0, 0, vec3.distance(from, to)], [0.5], 4);
  const turn = quat.shortestArc(vec3.Z_AXIS, vec3.subtract(to, from));
  const squared = ([x, y, z]: Vec3): Vec3 => [(x - y) * width, (x + y) * depth, z];
  return { points: points.map((point) => vec3.add(from, quat.rotate(turn, squared(point)))), triangles };
}
