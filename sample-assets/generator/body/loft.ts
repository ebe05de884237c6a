import { tabulate } from '../../../src/math/series.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import * as vec3 from '../../../src/math/vec3.js';

/** A closed surface whose triangles wind anticlockwise seen from outside. */
export interface Surface {
  readonly points: readonly Vec3[];
  readonly triangles: readonly (readonly [number, number, number])[];
}

/** A cross-section at `along` on the loft's axis: half its width in X, half its depth, and its centre in depth. */
export type Ring = readonly [along: number, halfWidth: number, halfDepth: number, centre?: number];

export interface LoftOptions {
  readonly axis?: 'y' | 'z';
  readonly sides?: number;
  /** 2 gives ellipses, and more gives rounded boxes. */
  readonly squareness?: number;
}

/** A skin over rings in ascending order, closed flat at both ends. */
export function loft(rings: readonly Ring[], { axis = 'y', sides = 12, squareness = 2 }: LoftOptions = {}): Surface {
  const place = (x: number, along: number, depth: number): Vec3 =>
    axis === 'y' ? [x, along, depth] : [-x, depth, along];
  const bulge = (value: number): number =>
    Math.abs(value) < 1e-9 ? 0 : Math.sign(value) * Math.abs(value) ** (2 / squareness);
  const points = rings.flatMap(([along, halfWidth, halfDepth, centre = 0]) =>
    tabulate(sides, (i) => {
      const angle = (2 * Math.PI * i) / sides;
      return place(halfWidth * bulge(Math.sin(angle)), along, centre + halfDepth * bulge(Math.cos(angle)));
    }),
  );
  const [bottom, top] = [rings[0], rings[rings.length - 1]].map(
    ([along, , , centre = 0]) => points.push(place(0, along, centre)) - 1,
  );
  const triangles: [number, number, number][] = [];
  for (let i = 0; i < sides; i++) {
    const j = (i + 1) % sides;
    const last = (rings.length - 1) * sides;
    triangles.push([bottom, j, i], [top, last + i, last + j]);
    for (let row = 0; row < last; row += sides) {
      triangles.push([row + i, row + j, row + sides + j], [row + i, row + sides + j, row + sides + i]);
    }
  }
  return { points, triangles };
}

export function ellipsoid([x, y, z]: Vec3, centre: Vec3 = vec3.ZERO, sides = 12): Surface {
  const count = Math.round(sides * 0.6);
  const rings = tabulate(count, (i): Ring => {
    const angle = (Math.PI * (i + 0.25)) / (count - 0.5);
    return [-y * Math.cos(angle), x * Math.sin(angle), z * Math.sin(angle)];
  });
  const { points, triangles } = loft(rings, { sides });
  return { points: points.map((point) => vec3.add(point, centre)), triangles };
}

export function sphere(radius: number): Surface {
  return ellipsoid([radius, radius, radius]);
}

/** Smooth normals, weighted by area. */
export function normalsOf({ points, triangles }: Surface): Vec3[] {
  const sums = points.map(() => vec3.ZERO);
  for (const triangle of triangles) {
    const [a, b, c] = triangle.map((index) => points[index]);
    const normal = vec3.cross(vec3.subtract(b, a), vec3.subtract(c, a));
    for (const index of triangle) sums[index] = vec3.add(sums[index], normal);
  }
  return sums.map(vec3.normalize);
}
