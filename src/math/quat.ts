import { DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, wrapDegrees } from './scalar.js';
import type { Vec3 } from './vec3.js';
import * as vec3 from './vec3.js';

export type Quat = readonly [x: number, y: number, z: number, w: number];

export const IDENTITY: Quat = [0, 0, 0, 1];

/** Applies `b` first, then `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
    a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

/** For unit quaternions. */
export function invert(q: Quat): Quat {
  return [-q[0], -q[1], -q[2], q[3]];
}

/** The rotation that takes `from` to `to`, in their parent's space: to · from⁻¹. */
export function difference(to: Quat, from: Quat): Quat {
  return multiply(to, invert(from));
}

export function dot(a: Quat, b: Quat): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/** The zero quaternion becomes the identity. */
export function normalize(q: Quat): Quat {
  const size = Math.sqrt(dot(q, q));
  return size > 0 ? [q[0] / size, q[1] / size, q[2] / size, q[3] / size] : IDENTITY;
}

/** `q` or −q, whichever lies in the hemisphere of `reference`. */
export function alignTo(q: Quat, reference: Quat): Quat {
  return dot(q, reference) < 0 ? [-q[0], -q[1], -q[2], -q[3]] : q;
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  const x = 2 * (q[1] * v[2] - q[2] * v[1]);
  const y = 2 * (q[2] * v[0] - q[0] * v[2]);
  const z = 2 * (q[0] * v[1] - q[1] * v[0]);
  return [
    v[0] + q[3] * x + q[1] * z - q[2] * y,
    v[1] + q[3] * y + q[2] * x - q[0] * z,
    v[2] + q[3] * z + q[0] * y - q[1] * x,
  ];
}

/** Along the shorter arc, so q next to −q is no turn. */
export function slerp(a: Quat, b: Quat, fraction: number): Quat {
  const signedCosine = dot(a, b);
  const cosine = Math.abs(signedCosine);
  let from = 1 - fraction;
  let to = fraction;
  if (cosine < 0.99999) {
    const angle = Math.acos(cosine);
    from = Math.sin(from * angle);
    to = Math.sin(to * angle);
  }
  if (signedCosine < 0) to = -to;
  return normalize([
    a[0] * from + b[0] * to,
    a[1] * from + b[1] * to,
    a[2] * from + b[2] * to,
    a[3] * from + b[3] * to,
  ]);
}

/** A right-handed rotation about the unit vector `axis`. */
export function fromAxisDegrees(axis: Vec3, degrees: number): Quat {
  const half = (degrees * RADIANS_PER_DEGREE) / 2;
  const sine = Math.sin(half);
  return [axis[0] * sine, axis[1] * sine, axis[2] * sine, Math.cos(half)];
}

/** Yaw is positive to the right, which is minus the right-handed angle about +Y. */
export function fromYawDegrees(degrees: number): Quat {
  return fromAxisDegrees(vec3.Y_AXIS, -degrees);
}

/** The right-handed twist of `q` about the unit vector `axis`, in (−180, 180]. */
export function twistDegrees(q: Quat, axis: Vec3): number {
  return wrapDegrees(2 * Math.atan2(q[0] * axis[0] + q[1] * axis[1] + q[2] * axis[2], q[3]) * DEGREES_PER_RADIAN);
}

/** The twist of `q` about up, positive to the right, in (−180, 180]. */
export function yawDegrees(q: Quat): number {
  return wrapDegrees(-2 * Math.atan2(q[1], q[3]) * DEGREES_PER_RADIAN);
}

/** The size of the shortest rotation between two orientations, in [0, 180]. */
export function angleBetweenDegrees(a: Quat, b: Quat): number {
  const q = difference(a, b);
  return 2 * Math.atan2(vec3.length([q[0], q[1], q[2]]), Math.abs(q[3])) * DEGREES_PER_RADIAN;
}

/** The shortest rotation that turns the direction `from` into `to`. */
export function shortestArc(from: Vec3, to: Vec3): Quat {
  const a = vec3.normalize(from);
  const b = vec3.normalize(to);
  const w = 1 + vec3.dot(a, b);
  if (w > 1e-12) return normalize([...vec3.cross(a, b), w]);
  return normalize([...vec3.cross(a, Math.abs(a[0]) < 0.9 ? vec3.X_AXIS : vec3.Y_AXIS), 0]);
}

/** The rotation that takes the X, Y and Z axes to a right-handed orthonormal basis. */
export function fromBasis(x: Vec3, y: Vec3, z: Vec3): Quat {
  // Branching on the largest component avoids dividing by a small one.
  const trace = x[0] + y[1] + z[2];
  if (trace > 0) return normalize([y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + trace]);
  if (x[0] > y[1] && x[0] > z[2]) return normalize([1 + x[0] - y[1] - z[2], y[0] + x[1], z[0] + x[2], y[2] - z[1]]);
  if (y[1] > z[2]) return normalize([y[0] + x[1], 1 + y[1] - x[0] - z[2], z[1] + y[2], z[0] - x[2]]);
  return normalize([z[0] + x[2], z[1] + y[2], 1 + z[2] - x[0] - y[1], x[1] - y[0]]);
}
