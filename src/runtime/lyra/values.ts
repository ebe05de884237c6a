import { TurnProgress } from './idle/turn.js';
import type { Cardinal, Stance } from './roles.js';

export const ROOT_YAW_MODES = ['BlendOut', 'Hold', 'Accumulate'] as const;
export type RootYawMode = (typeof ROOT_YAW_MODES)[number];

/** A horizontal vector in the actor's frame. */
export class LocalVector {
  right = 0;
  forward = 0;
}

/** What the base graph works out on each tick, and the layers read. Angles are positive to the right. */
export class LyraValues {
  displacementMeters = 0;
  /** m/s. */
  displacementSpeed = 0;
  /** How long that has been below `stallSpeed`. */
  secondsStalled = 0;
  yawDeltaDegrees = 0;
  leanDegrees = 0;

  /** m/s. */
  readonly localVelocity = new LocalVector();
  /** What the input asks for, in m/s², and not the change in velocity. */
  readonly localAcceleration = new LocalVector();
  hasVelocity = false;
  hasAcceleration = false;
  /** The input is against the travel. */
  isReversing = false;
  /** The input swung against the travel that this tick began with, which a slow walk can lose within the tick. */
  hasReversed = false;
  isRunningIntoWall = false;

  /** Travel against the actor, and against the root bone. */
  velocityDegrees = 0;
  velocityDegreesWithOffset = 0;
  velocityDirection: Cardinal = 'Forward';
  velocityDirectionNoOffset: Cardinal = 'Forward';
  /** The input's direction, smoothed: world x and z. */
  readonly pivotDirection = new Float64Array(2);
  /** The opposite of the input's, which names the pivot to play. */
  directionFromAcceleration: Cardinal = 'Backward';

  isOnGround = true;
  isJumping = false;
  isFalling = false;
  secondsToApex = 0;
  secondsFalling = 0;
  groundDistanceMeters = 0;

  stance: Stance = 'Jog';
  isCrouching = false;
  isAds = false;
  isFiring = false;
  isMelee = false;
  isDashing = false;
  hasCrouchChanged = false;
  hasAdsChanged = false;
  hasLayerChanged = false;
  secondsSinceFired = Number.POSITIVE_INFINITY;

  rootYawOffsetDegrees = 0;
  /** What the current state asked for on the last tick. */
  rootYawMode: RootYawMode = 'BlendOut';
  readonly turn = new TurnProgress();
  aimYawDegrees = 0;
  aimPitchDegrees = 0;
  hipFireWeight = 0;

  /** The base machine sets these two as it enters Start and Pivot. */
  startDirection: Cardinal = 'Forward';
  pivotInitialDirection: Cardinal = 'Forward';
  /** The pivot sets it and counts it down. Until it runs out, a pivot may still change its clip. */
  lastPivotSeconds = 0;

  /** Exactly one of the travel now and the travel that the pivot began with is forward or backward. */
  get isPerpendicularToPivot(): boolean {
    return isLengthwise(this.pivotInitialDirection) !== isLengthwise(this.velocityDirection);
  }
}

function isLengthwise(cardinal: Cardinal): boolean {
  return cardinal === 'Forward' || cardinal === 'Backward';
}
