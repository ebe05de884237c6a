import { vec3 } from 'gl-matrix';

/** Nearer than this, the direction between two points is only rounding. */
const TOUCHING_METERS = 1e-9;

/**
 * One triangle, measured against an upright segment: the axis of a capsule, or with no length a point.
 * Inputs and results are fields, because numbers that are passed or returned may be boxed.
 */
export class Triangle {
  readonly a = new Float64Array(3);
  readonly b = new Float64Array(3);
  readonly c = new Float64Array(3);
  /** The unit normal of its front. */
  readonly face = new Float64Array(3);
  /** The middle of the segment. */
  readonly center = new Float64Array(3);
  halfLength = 0.5;
  /** Negative where the segment passes through. */
  distance = 0.5;
  /** The nearest point of the triangle, and the way from it to the segment. */
  readonly point = new Float64Array(3);
  readonly normal = new Float64Array(3);

  /** Call after setting the corners. */
  findFace(): void {
    const { a, b, c, face, point, normal } = this;
    vec3.normalize(face, vec3.cross(face, vec3.subtract(point, b, a), vec3.subtract(normal, c, a)));
  }

  measure(): void {
    const { a, b, c, face, center, halfLength, point, normal } = this;
    const height = face[0] * (center[0] - a[0]) + face[1] * (center[1] - a[1]) + face[2] * (center[2] - a[2]);
    const side = height < -TOUCHING_METERS ? -1 : 1;
    const gap = side * height - Math.abs(face[1]) * halfLength;
    vec3.copy(point, center);
    if (Math.abs(face[1]) > 1e-12) point[1] -= gap < 0 ? height / face[1] : side * Math.sign(face[1]) * halfLength;
    for (let k = 0; k < 3; k++) {
      normal[k] = side * face[k];
      if (gap > 0) point[k] -= gap * normal[k];
    }
    this.distance = gap;
    if (this.holdsPoint()) return;

    this.distance = Number.POSITIVE_INFINITY;
    this.measureEdge(a, b);
    this.measureEdge(b, c);
    this.measureEdge(c, a);
    if (this.distance < TOUCHING_METERS) for (let k = 0; k < 3; k++) normal[k] = side * face[k];
    else for (let k = 0; k < 3; k++) normal[k] /= this.distance;
  }

  /** Whether `point`, in the triangle's plane, is within its edges. A point on an edge is in both neighbours. */
  holdsPoint(): boolean {
    return this.isWithin(this.a, this.b) && this.isWithin(this.b, this.c) && this.isWithin(this.c, this.a);
  }

  private isWithin(from: Float64Array, to: Float64Array): boolean {
    const { face, point } = this;
    const x = to[0] - from[0];
    const y = to[1] - from[1];
    const z = to[2] - from[2];
    const inward =
      (point[0] - from[0]) * (face[1] * z - face[2] * y) +
      (point[1] - from[1]) * (face[2] * x - face[0] * z) +
      (point[2] - from[2]) * (face[0] * y - face[1] * x);
    return inward >= 0 || inward * inward <= TOUCHING_METERS * TOUCHING_METERS * (x * x + y * y + z * z);
  }

  /** Keeps the edge's nearest point if it is the best so far, with `normal` not yet scaled. */
  private measureEdge(from: Float64Array, to: Float64Array): void {
    const { center, halfLength, point, normal } = this;
    const x = to[0] - from[0];
    const y = to[1] - from[1];
    const z = to[2] - from[2];
    const toX = center[0] - from[0];
    const toY = center[1] - from[1];
    const toZ = center[2] - from[2];
    const level = x * x + z * z;
    // Nearest as seen from above; where that is past an end of the segment, nearest to that end.
    let along = Math.max(0, Math.min(level > 1e-24 ? (toX * x + toZ * z) / level : toY / y, 1));
    const above = along * y - toY;
    if (Math.abs(above) > halfLength) {
      const endY = toY + Math.sign(above) * halfLength;
      along = Math.max(0, Math.min((toX * x + endY * y + toZ * z) / (level + y * y), 1));
    }
    const awayX = toX - along * x;
    const rise = toY - along * y;
    const awayY = rise - Math.max(-halfLength, Math.min(rise, halfLength));
    const awayZ = toZ - along * z;
    const distance = Math.sqrt(awayX * awayX + awayY * awayY + awayZ * awayZ);
    if (distance >= this.distance) return;
    this.distance = distance;
    point[0] = from[0] + along * x;
    point[1] = from[1] + along * y;
    point[2] = from[2] + along * z;
    normal[0] = awayX;
    normal[1] = awayY;
    normal[2] = awayZ;
  }
}
