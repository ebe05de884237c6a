import * as quat from '../../../src/math/quat.js';
import { saturate, smoothstep } from '../../../src/math/scalar.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import * as vec3 from '../../../src/math/vec3.js';

/** How the root moves at one time. Between keys it eases; before the first and after the last it carries on. */
export interface PathKey {
  readonly seconds: number;
  /** Metres a second. */
  readonly speed?: number;
  /** Of travel, in degrees to the right of +Z. */
  readonly direction?: number;
  /** Of facing, in degrees to the right of +Z. */
  readonly yaw?: number;
}

/** The root over all time, at the origin at time 0. */
export interface RootPath {
  positionAt(seconds: number): Vec3;
  velocityAt(seconds: number): Vec3;
  speedAt(seconds: number): number;
  /** The mean over `reachSeconds` each side. */
  accelerationAt(seconds: number, reachSeconds: number): Vec3;
  yawAt(seconds: number): number;
  readonly startsAtRest: boolean;
  /** When it stops for good; infinite if it never does. */
  readonly restSeconds: number;
}

/** `spin` is a steady turn on top of the keys, in degrees a second. */
export function rootPath(keys: readonly PathKey[], spin = 0): RootPath {
  const velocities = keys.map(({ speed = 0, direction = 0 }) =>
    quat.rotate(quat.fromYawDegrees(direction), [0, 0, speed]),
  );
  const changes = keys.slice(1).map((key, i) => ({
    from: keys[i].seconds,
    to: key.seconds,
    velocity: vec3.subtract(velocities[i + 1], velocities[i]),
    yaw: (key.yaw ?? 0) - (keys[i].yaw ?? 0),
  }));
  const velocityAt = (seconds: number): Vec3 =>
    changes.reduce(
      (sum, { from, to, velocity }) => vec3.addScaled(sum, velocity, smoothstep(from, to, seconds)),
      velocities[0],
    );
  const travel = (seconds: number): Vec3 =>
    changes.reduce(
      (sum, { from, to, velocity }) => vec3.addScaled(sum, velocity, smoothstepIntegral(from, to, seconds)),
      vec3.scale(velocities[0], seconds),
    );
  const last = keys[keys.length - 1];
  return {
    positionAt: (seconds) => vec3.subtract(travel(seconds), travel(0)),
    velocityAt,
    accelerationAt: (seconds, reachSeconds) =>
      vec3.scale(
        vec3.subtract(velocityAt(seconds + reachSeconds), velocityAt(seconds - reachSeconds)),
        0.5 / reachSeconds,
      ),
    speedAt: (seconds) => vec3.length(velocityAt(seconds)),
    yawAt: (seconds) =>
      spin * seconds +
      changes.reduce((sum, { from, to, yaw }) => sum + yaw * smoothstep(from, to, seconds), keys[0].yaw ?? 0),
    startsAtRest: !keys[0].speed,
    restSeconds: last.speed ? Number.POSITIVE_INFINITY : last.seconds,
  };
}

function smoothstepIntegral(from: number, to: number, seconds: number): number {
  const u = saturate((seconds - from) / (to - from));
  return (to - from) * u * u * u * (1 - u / 2) + Math.max(0, seconds - to);
}

/** A world-space vector as seen by something that faces `yawDegrees`. */
export function seenFacing(yawDegrees: number, vector: Vec3): Vec3 {
  return quat.rotate(quat.fromYawDegrees(-yawDegrees), vector);
}
