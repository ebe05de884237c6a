import type { Heading } from '../roles.js';

export type Direction = 'Forward' | 'Backward' | 'Left' | 'Right';

/** Seconds for which `jumped` and `pivot` stay set. */
export const PULSE_SECONDS = 0.1;

/** What the graph's nodes and rules read. Each value holds while its situation does not apply. */
export class AlsValues {
  /** The view against the facing. */
  aimYawDegrees = 0;
  aimPitchDegrees = 0;

  // Moving on the ground.
  /** Shares of the travel against the facing. They sum to 1. */
  readonly velocityBlend = { forward: 1, backward: 0, left: 0, right: 0 };
  /** 0 along an axis, 1 midway between two. */
  diagonal = 0;
  /** Against the facing, as a share of the most that the capsule can do. */
  readonly relativeAcceleration = { forward: 0, right: 0 };
  /** Shared with the air, so that a take-off or landing carries it over. */
  readonly lean = { forward: 0, right: 0 };
  walkRun = 0;
  stride = 0;
  standRate = 1;
  crouchRate = 1;
  direction: Direction = 'Forward';
  directionSeconds = 0;
  /** For how long Feet_Crossing has been off. It is negative while the feet are crossed. */
  uncrossedSeconds = 0;
  hipsDirection: Heading = 'F';
  readonly yawOffsetDegrees = { forward: 0, backward: 0, left: 0, right: 0 };
  pivotSecondsLeft = 0;

  // At rest on the ground.
  rotateLeft = false;
  rotateRight = false;
  rotateRate = 1;
  turnDelaySeconds = 0;
  /** What a turn clip's RotationAmount is multiplied by. */
  rotationScale = 1;

  /** The weight of the movement state Grounded, which is under 1 during a landing. */
  groundedWeight = 1;

  // In the air.
  /** In m/s, negative downward. After a landing it is the speed of the impact. */
  fallSpeed = 0;
  landPrediction = 0;
  jumpRate = 1.2;
  jumpedSecondsLeft = 0;
  landedSeconds = 0;

  get pivot(): boolean {
    return this.pivotSecondsLeft > 0;
  }

  get jumped(): boolean {
    return this.jumpedSecondsLeft > 0;
  }

  get isRotating(): boolean {
    return this.rotateLeft || this.rotateRight;
  }
}
