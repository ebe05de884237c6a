import { DEGREES_PER_RADIAN } from './scalar.js';

export type Vec3 = readonly [x: number, y: number, z: number];

export const ZERO: Vec3 = [0, 0, 0];
export const ONE: Vec3 = [1, 1, 1];
/** The character's left. */
export const X_AXIS: Vec3 = [1, 0, 0];
/** Up. */
export const Y_AXIS: Vec3 = [0, 1, 0];
/** Forward. */
export const Z_AXIS: Vec3 = [0, 0, 1];

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(v: Vec3, factor: number): Vec3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

/** a + b × factor. */
export function addScaled(a: Vec3, b: Vec3, factor: number): Vec3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function mix(a: Vec3, b: Vec3, fraction: number): Vec3 {
  return [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction, a[2] + (b[2] - a[2]) * fraction];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(v: Vec3): number {
  return Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

export function distance(a: Vec3, b: Vec3): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The zero vector stays zero. */
export function normalize(v: Vec3): Vec3 {
  const size = length(v);
  return size > 0 ? scale(v, 1 / size) : ZERO;
}

/** The part of `v` at right angles to the unit vector `axis`. */
export function reject(v: Vec3, axis: Vec3): Vec3 {
  return addScaled(v, axis, -dot(v, axis));
}

/** `v` projected on the ground plane. */
export function horizontal(v: Vec3): Vec3 {
  return [v[0], 0, v[2]];
}

/** The yaw that faces along `v`: 0 for +Z, positive to the right (−X). */
export function headingDegrees(v: Vec3): number {
  return Math.atan2(-v[0], v[2]) * DEGREES_PER_RADIAN;
}

export function angleBetweenDegrees(a: Vec3, b: Vec3): number {
  return Math.atan2(length(cross(a, b)), dot(a, b)) * DEGREES_PER_RADIAN;
}
