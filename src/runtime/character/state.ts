import type { Overlay, RotationMode, Shoulder, ViewMode } from '../input/controls.js';

export const MOVEMENT_STATES = ['Grounded', 'InAir', 'Mantling', 'Ragdoll'] as const;
export type MovementState = (typeof MOVEMENT_STATES)[number];
export const MOVEMENT_ACTIONS = ['None', 'LowMantle', 'HighMantle', 'Rolling', 'GettingUp'] as const;
export type MovementAction = (typeof MOVEMENT_ACTIONS)[number];
export type Gait = 'Walking' | 'Running' | 'Sprinting';
export type Stance = 'Standing' | 'Crouching';

/** What the animation hands back to the character. All but the root motion is from the tick before. */
export interface AnimationFeedback {
  /** The `YawOffset` curve. */
  yawOffsetDegrees: number;
  /** The `RotationAmount` curve: degrees in a thirtieth of a second. */
  rotationAmount: number;
  action: MovementAction;
  hasRootMotion: boolean;
  /** In mesh space, in m/s. With `hasRootMotion` it replaces the velocity over the ground. */
  readonly rootVelocity: Float64Array;
  rootYawDegreesPerSecond: number;
}

export function createFeedback(): AnimationFeedback {
  return {
    yawOffsetDegrees: 0,
    rotationAmount: 0,
    action: 'None',
    hasRootMotion: false,
    rootVelocity: new Float64Array(3),
    rootYawDegreesPerSecond: 0,
  };
}

/** What the animation reads of an ALS character. Vectors and yaws are in the world. */
export class CharacterState {
  movementState: MovementState = 'Grounded';
  action: MovementAction = 'None';
  /** Follows the speed, so it lags behind what is asked for. */
  gait: Gait = 'Walking';
  /** Sets the top speed. */
  allowedGait: Gait = 'Running';
  stance: Stance = 'Standing';
  rotationMode: RotationMode = 'LookingDirection';
  viewMode: ViewMode = 'ThirdPerson';
  overlay: Overlay = 'Default';
  /** Which frame an overlay holds during an action: 0 its usual ones, 1 a low mantle's, 2 a roll's, 3 a get-up's. */
  overlayOverride = 0;
  shoulder: Shoulder = 'Right';
  groundedEntryState: 'None' | 'Roll' = 'None';
  /** In a ragdoll, and in any mantle but a low one. */
  isPropHidden = false;

  /** The model origin, between the feet. */
  readonly origin = new Float64Array(3);
  yawDegrees = 0;
  readonly velocity = new Float64Array(3);
  /** The change in `velocity` that took place, whatever the input asked for. */
  readonly acceleration = new Float64Array(3);
  /** Over the ground, in m/s. */
  speed = 0;
  /** 0 at rest, and 1, 2 and 3 at the walk, run and sprint speeds. */
  mappedSpeed = 0;
  /** The most that input can speed it up, and that letting go slows it, at this speed, in m/s². */
  maxAcceleration = 0;
  maxBraking = 0;
  isMoving = false;
  /** Holds while at rest. */
  velocityYawDegrees = 0;

  /** From 0 to 1. */
  inputAmount = 0;
  hasInput = false;
  /** Holds while there is no input. */
  inputYawDegrees = 0;
  shouldMove = false;

  /** The view as the controls give it. */
  controlYawDegrees = 0;
  controlPitchDegrees = 0;
  /** The view, smoothed. */
  aimYawDegrees = 0;
  aimPitchDegrees = 0;
  /** In °/s, never negative. */
  aimYawRate = 0;

  /** True for the one tick on which it happened. */
  hasJumped = false;
  hasLanded = false;
  /** Downward, at the moment of the last landing, in m/s. */
  landingSpeed = 0;
}
