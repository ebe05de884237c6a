import type { Rotation, Vector } from '@dimforge/rapier3d-deterministic-compat';

/** Rapier names a vector's parts, where the runtime numbers them. */

export function toVector(v: ArrayLike<number>): Vector {
  return { x: v[0], y: v[1], z: v[2] };
}

export function toRotation(q: ArrayLike<number>): Rotation {
  return { x: q[0], y: q[1], z: q[2], w: q[3] };
}

export function readVector(out: Float64Array, { x, y, z }: Vector): void {
  out[0] = x;
  out[1] = y;
  out[2] = z;
}

export function readRotation(out: Float64Array, from: Rotation): void {
  readVector(out, from);
  out[3] = from.w;
}
