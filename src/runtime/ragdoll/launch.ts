import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Part } from './anatomy.js';
import type { Posture } from './posture.js';

/** The character as the ragdoll takes over. */
export interface Handover {
  readonly posture: Posture;
  /** The posture `secondsBetween` earlier. */
  readonly earlier: Posture;
  /** 0 when there was no earlier one. */
  readonly secondsBetween: number;
  /** The model origin and its velocity, in the world. */
  readonly origin: Vec3;
  readonly velocity: Vec3;
  readonly yaw: Quat;
}

/** How a body sets out, in the world's axes. Its position counts from the model origin. */
export interface Launch {
  readonly position: Vec3;
  readonly rotation: Quat;
  /** Of the body's origin. */
  readonly velocity: Vec3;
  /** In rad/s. */
  readonly spin: Vec3;
}

/** A pose that changed faster than this was cut, not moved: in rad/s, and in leg lengths a second. */
const MOST_SPIN = 15;
const MOST_PELVIS_SPEED = 4;

/** Velocities are handed down the limbs, so that every joint starts out satisfied. */
export function launchesOf(parts: readonly Part[], handover: Handover): Launch[] {
  const { posture, earlier, secondsBetween, yaw } = handover;
  const rateOf = (change: Vec3, most: number): Vec3 =>
    quat.rotate(yaw, vec3.scale(change, secondsBetween && Math.min(1 / secondsBetween, most / vec3.length(change))));
  const launches: Launch[] = [];
  for (const { joint, parent } of parts) {
    const position = quat.rotate(yaw, posture.position(joint));
    const turned = quat.multiply(posture.turn(joint), quat.invert(earlier.turn(joint)));
    const [x, y, z] = quat.alignTo(turned, quat.IDENTITY);
    const moved = vec3.subtract(posture.position(joint), earlier.position(joint));
    const above = launches[parent];
    const velocity = above
      ? vec3.add(above.velocity, vec3.cross(above.spin, vec3.subtract(position, above.position)))
      : vec3.add(handover.velocity, rateOf(moved, MOST_PELVIS_SPEED * posture.skeleton.rig.legLengthMeters));
    const spin = rateOf([2 * x, 2 * y, 2 * z], MOST_SPIN);
    launches.push({ position, rotation: quat.multiply(yaw, posture.turn(joint)), velocity, spin });
  }
  return launches;
}
