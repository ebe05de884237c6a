import { DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, wrapDegrees } from './scalar.js';

/** Directions over the ground, as plain numbers. Yaw 0 faces +Z and grows to the right, which is toward −X. */

export function headingOf(x: number, z: number): number {
  return wrapDegrees(Math.atan2(0 - x, z) * DEGREES_PER_RADIAN);
}

/** `Math.hypot` allocates. */
export function lengthOf(x: number, z: number): number {
  return Math.sqrt(x * x + z * z);
}

/** How much of the world vector (x, z) lies ahead of someone who faces `yawDegrees`. */
export function forwardPart(x: number, z: number, yawDegrees: number): number {
  const yaw = yawDegrees * RADIANS_PER_DEGREE;
  return z * Math.cos(yaw) - x * Math.sin(yaw);
}

/** How much of it lies to their right. */
export function rightPart(x: number, z: number, yawDegrees: number): number {
  return forwardPart(x, z, yawDegrees + 90);
}

/** Writes the world vector with those parts into x and z of `out`. */
export function setFromParts(out: Float64Array, forward: number, right: number, yawDegrees: number): void {
  const sin = Math.sin(yawDegrees * RADIANS_PER_DEGREE);
  const cos = Math.cos(yawDegrees * RADIANS_PER_DEGREE);
  out[0] = 0 - forward * sin - right * cos;
  out[2] = forward * cos - right * sin;
}

/** Scales the horizontal part of a vector, in place. */
export function scaleLevel(vector: Float64Array, factor: number): void {
  vector[0] *= factor;
  vector[2] *= factor;
}
