/** The capsule once it has moved on this tick. Vectors are in the world. It is a `Placement` and a `Walker`. */
export class LyraCharacterState {
  movementState: 'Grounded' | 'InAir' = 'Grounded';
  /** The model origin, between the feet. */
  readonly origin = new Float64Array(3);
  /** The view's yaw, which the capsule always faces. */
  yawDegrees = 0;
  /** The view's pitch, positive upward. */
  pitchDegrees = 0;
  /** How far a moving floor turned under the character on this tick. */
  floorYawDegrees = 0;

  /** On the ground it is level, and relative to the floor. */
  readonly velocity = new Float64Array(3);
  /** Over the ground, in m/s. */
  speed = 0;
  /** What the input asks for, in m/s², whatever became of it. It is level. */
  readonly acceleration = new Float64Array(3);
  /** The level distance that it covered on this tick by itself, so not counting a floor that carried it. */
  displacementMeters = 0;
  /** From the origin straight down to the ground: 0 while grounded, and 1000 with nothing below. */
  groundDistanceMeters = 0;

  /** Where braking from now on would bring it to rest. 0 in the air. */
  stopDistanceMeters = 0;
  /** Where it will stop moving against the input. 0 unless it is doing so, on the ground. */
  pivotDistanceMeters = 0;

  isCrouching = false;
  isAds = false;
  isFiring = false;
  isMelee = false;
  isDashing = false;

  /** True for the one tick on which it happened. */
  hasJumped = false;
  hasLanded = false;
}
