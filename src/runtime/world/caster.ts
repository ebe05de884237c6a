import { vec3 } from 'gl-matrix';
import type { Collider } from './collider.js';
import { measureInsideBox } from './inside-box.js';
import { Search } from './search.js';
import type { Hit } from './world.js';

const CONTACT_METERS = 1e-9;
/** A surface that is approached at a smaller angle, in radians, is moved along. */
const GRAZING = 1e-7;
/** How far rounding in a file may leave a triangle out of its neighbour's plane. */
const COPLANAR_METERS = 1e-5;
const MOST_STEPS = 64;
const MOST_PLANES = 8;

/** Sweeps and overlaps against colliders. Set the shape and its way in `search`, and then ask. */
export class Caster {
  readonly search = new Search();
  /** The normal and offset of each surface that the shape sets out touching and does not go into. */
  private readonly planes = new Float64Array(4 * MOST_PLANES);
  private planeCount = 0;
  private leastApproach = 0.5;
  private fraction = 0.5;

  constructor(private readonly colliders: readonly Collider[]) {}

  /** Finds the first contact within `search.limit`. `hit` is scratch: it may change with no contact. */
  sweep(hit: Hit): boolean {
    const { search } = this;
    const reach = search.limit;
    this.leastApproach = GRAZING * Math.sqrt(vec3.squaredLength(search.travel));
    this.planeCount = 0;
    search.prepare();
    if (!this.sweepAll(hit)) return false;
    if (this.planeCount === 0) return true;
    // The edge of a neighbouring triangle may have been met before the surface that it continues was known.
    search.limit = reach;
    return this.sweepAll(hit);
  }

  /** Finds the deepest overlap, if it is deeper than `hit.depthMeters`. */
  overlap(hit: Hit): boolean {
    const { colliders, search } = this;
    const { triangle } = search;
    let isFound = false;
    this.fraction = 0;
    vec3.zero(triangle.center);
    search.prepare();
    for (let i = 0; i < colliders.length; i++) {
      const collider = colliders[i];
      if (!search.enter(collider)) continue;
      const isInside = measureInsideBox(search, collider);
      while (isInside || search.next(collider)) {
        if (!isInside) triangle.measure();
        if (search.radius - triangle.distance > hit.depthMeters) isFound = this.report(hit, collider);
        if (isInside) break;
      }
    }
    return isFound;
  }

  private sweepAll(hit: Hit): boolean {
    const { colliders, search } = this;
    const isRay = search.radius === 0;
    let isFound = false;
    for (let i = 0; i < colliders.length; i++) {
      const collider = colliders[i];
      if (!search.enter(collider)) continue;
      if (measureInsideBox(search, collider)) {
        this.fraction = 0;
        vec3.zero(search.triangle.center);
        if (-vec3.dot(search.travel, search.triangle.normal) > this.leastApproach) return this.report(hit, collider);
        continue;
      }
      while (search.next(collider)) {
        if (!(isRay ? this.meetsRay() : this.meetsCapsule())) continue;
        // Of surfaces that it starts inside, the deepest counts.
        if (isFound && search.limit === 0 && search.radius - search.triangle.distance <= hit.depthMeters) continue;
        search.limit = this.fraction;
        isFound = this.report(hit, collider);
      }
    }
    return isFound;
  }

  private meetsRay(): boolean {
    const { travel, triangle, limit } = this.search;
    const { a, face, point, normal, center } = triangle;
    const height = -vec3.dot(face, a);
    vec3.scale(normal, face, height < -CONTACT_METERS ? -1 : 1);
    const approach = -vec3.dot(travel, normal);
    if (approach <= this.leastApproach || Math.abs(height) > limit * approach) return false;
    this.fraction = Math.min(Math.abs(height) / approach, limit);
    for (let k = 0; k < 3; k++) center[k] = point[k] = travel[k] * this.fraction;
    triangle.distance = 0;
    return triangle.holdsPoint();
  }

  /** The distance to a triangle is convex along a line, so Newton's steps never pass the first contact. */
  private meetsCapsule(): boolean {
    const { travel, triangle, radius, limit } = this.search;
    if (this.planeCount > 0 && this.isBehindPlane()) return false;
    let fraction = 0;
    for (let step = 0; step < MOST_STEPS; step++) {
      for (let k = 0; k < 3; k++) triangle.center[k] = travel[k] * fraction;
      triangle.measure();
      const gap = triangle.distance - radius;
      const approach = -vec3.dot(travel, triangle.normal);
      if (approach <= this.leastApproach) {
        if (step === 0 && gap < COPLANAR_METERS) this.notePlane();
        return false;
      }
      if (gap < CONTACT_METERS) break;
      fraction += gap / approach;
      if (fraction > limit) return false;
    }
    this.fraction = fraction;
    return true;
  }

  private notePlane(): void {
    const { normal, point } = this.search.triangle;
    // Only a face is a surface that its neighbours can continue.
    if (this.planeCount === MOST_PLANES || Math.abs(vec3.dot(normal, this.search.triangle.face)) < 1 - 1e-9) return;
    this.planes.set(normal, 4 * this.planeCount);
    this.planes[4 * this.planeCount++ + 3] = vec3.dot(normal, point) + COPLANAR_METERS;
  }

  /** The shape gets no deeper into such a triangle than it already is in the surface in front of it. */
  private isBehindPlane(): boolean {
    const { planes } = this;
    const { a, b, c } = this.search.triangle;
    for (let at = 0; at < 4 * this.planeCount; at += 4) {
      const x = planes[at];
      const y = planes[at + 1];
      const z = planes[at + 2];
      const furthest = Math.max(
        a[0] * x + a[1] * y + a[2] * z,
        b[0] * x + b[1] * y + b[2] * z,
        c[0] * x + c[1] * y + c[2] * z,
      );
      if (furthest <= planes[at + 3]) return true;
    }
    return false;
  }

  private report(hit: Hit, { body }: Collider): true {
    const { from, triangle, radius } = this.search;
    hit.fraction = this.fraction;
    hit.depthMeters = this.fraction === 0 ? Math.max(0, radius - triangle.distance) : 0;
    hit.body = body;
    vec3.add(hit.center, from, triangle.center);
    vec3.add(hit.point, from, triangle.point);
    vec3.copy(hit.normal, triangle.normal);
    return true;
  }
}
