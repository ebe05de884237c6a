import { forwardPart, headingOf, lengthOf, rightPart } from '../../../math/heading.js';
import { wrapDegrees } from '../../../math/scalar.js';
import type { LyraCharacterState } from '../movement/state.js';
import type { LyraSettings } from '../settings.js';
import type { LocalVector, LyraValues } from '../values.js';
import { cardinalOf, OPPOSITE } from './cardinal.js';

const LEAST_LENGTH = 1e-5;
/** In m/s². */
const LEAST_PUSH = 1e-3;

/** Works out the per-frame values from the character, once it has moved. At time 0 no value has changed. */
export class ValuesRefresher {
  private readonly character: Readonly<LyraCharacterState>;
  private readonly settings: LyraSettings;
  private readonly values: LyraValues;
  private readonly refreshRootYaw: (dt: number) => void;
  private lastYawDegrees: number;
  private readonly lastVelocity = new Float64Array(3);

  /** The root yaw offset follows from the turn, and the directions from it, so it is refreshed between the two. */
  constructor(
    character: Readonly<LyraCharacterState>,
    settings: LyraSettings,
    values: LyraValues,
    refreshRootYaw: (dt: number) => void,
  ) {
    this.character = character;
    this.settings = settings;
    this.values = values;
    this.refreshRootYaw = refreshRootYaw;
    this.lastYawDegrees = character.yawDegrees;
  }

  refresh(dt: number): void {
    this.refreshFlags(dt);
    this.refreshDeltas(dt);
    this.refreshRootYaw(dt);
    this.refreshVelocity();
    this.refreshAcceleration();
    this.refreshAir(dt);
  }

  private refreshFlags(dt: number): void {
    const { character, values } = this;
    values.hasCrouchChanged = dt > 0 && character.isCrouching !== values.isCrouching;
    values.hasAdsChanged = dt > 0 && character.isAds !== values.isAds;
    values.isCrouching = character.isCrouching;
    values.isAds = character.isAds;
    values.isFiring = character.isFiring;
    values.isMelee = character.isMelee;
    values.isDashing = character.isDashing;
    values.stance = values.isCrouching ? 'Crouch' : values.isAds ? 'Ads' : 'Jog';
    values.secondsSinceFired = values.isFiring ? 0 : values.secondsSinceFired + dt;
    values.aimPitchDegrees = wrapDegrees(character.pitchDegrees);
  }

  private refreshDeltas(dt: number): void {
    const { character, settings, values } = this;
    if (dt === 0) return;
    values.displacementMeters = character.displacementMeters;
    values.displacementSpeed = values.displacementMeters / dt;
    values.secondsStalled = values.displacementSpeed < settings.stallSpeed ? values.secondsStalled + dt : 0;
    values.yawDeltaDegrees = wrapDegrees(character.yawDegrees - this.lastYawDegrees);
    this.lastYawDegrees = character.yawDegrees;
    const lean = values.stance === 'Jog' ? settings.leanPerYawRate : settings.slowLeanPerYawRate;
    values.leanDegrees = (values.yawDeltaDegrees / dt) * lean;
  }

  private refreshVelocity(): void {
    const { character, settings, values } = this;
    const { velocity, yawDegrees } = character;
    const wasMoving = values.hasVelocity;
    toLocal(values.localVelocity, velocity, yawDegrees);
    values.hasVelocity = character.speed > LEAST_LENGTH;
    values.velocityDegrees = values.hasVelocity ? degreesFrom(yawDegrees, velocity[0], velocity[2]) : 0;
    values.velocityDegreesWithOffset = wrapDegrees(values.velocityDegrees - values.rootYawOffsetDegrees);
    values.velocityDirection = cardinalOf(
      values.velocityDegreesWithOffset,
      settings.cardinalDeadZone,
      wasMoving ? values.velocityDirection : undefined,
    );
    values.velocityDirectionNoOffset = cardinalOf(
      values.velocityDegrees,
      settings.cardinalDeadZone,
      wasMoving ? values.velocityDirectionNoOffset : undefined,
    );
  }

  private refreshAcceleration(): void {
    const { character, settings, values } = this;
    const { localAcceleration, pivotDirection } = values;
    const { acceleration, velocity, speed, yawDegrees } = character;
    toLocal(localAcceleration, acceleration, yawDegrees);
    const push = lengthOf(acceleration[0], acceleration[2]);
    values.hasReversed = values.hasAcceleration && this.opposesLastTravel(push);
    this.lastVelocity.set(velocity);
    values.hasAcceleration = push > LEAST_LENGTH;
    const dot = velocity[0] * acceleration[0] + velocity[2] * acceleration[2];
    const cosine = values.hasAcceleration && values.hasVelocity ? dot / (push * speed) : 0;
    // Rounding must not make a reversal of a right angle.
    values.isReversing = cosine < -LEAST_LENGTH;
    values.isRunningIntoWall =
      push > LEAST_PUSH && speed < settings.wallSpeed && Math.abs(cosine) <= settings.wallAlignment;

    if (values.hasAcceleration) turnHalfway(pivotDirection, acceleration[0] / push, acceleration[2] / push);
    const hasDirection = pivotDirection[0] !== 0 || pivotDirection[1] !== 0;
    const degrees = hasDirection ? degreesFrom(yawDegrees, pivotDirection[0], pivotDirection[1]) : 0;
    values.directionFromAcceleration = OPPOSITE[cardinalOf(degrees, settings.cardinalDeadZone)];
  }

  private opposesLastTravel(push: number): boolean {
    const { lastVelocity, settings } = this;
    const { acceleration } = this.character;
    const speed = lengthOf(lastVelocity[0], lastVelocity[2]);
    const dot = lastVelocity[0] * acceleration[0] + lastVelocity[2] * acceleration[2];
    return speed > settings.stallSpeed && dot < -(settings.wallAlignment + LEAST_LENGTH) * push * speed;
  }

  private refreshAir(dt: number): void {
    const { character, settings, values } = this;
    const rise = character.velocity[1];
    values.isOnGround = character.movementState === 'Grounded';
    values.isJumping = !values.isOnGround && rise > 0;
    values.isFalling = !values.isOnGround && !values.isJumping;
    values.secondsToApex = values.isJumping ? rise / settings.gravity : 0;
    if (values.isFalling) values.secondsFalling += dt;
    else if (values.isJumping) values.secondsFalling = 0;
    values.groundDistanceMeters = character.groundDistanceMeters;
  }
}

function toLocal(out: LocalVector, world: Float64Array, yawDegrees: number): void {
  out.right = rightPart(world[0], world[2], yawDegrees);
  out.forward = forwardPart(world[0], world[2], yawDegrees);
}

function degreesFrom(yawDegrees: number, x: number, z: number): number {
  return wrapDegrees(headingOf(x, z) - yawDegrees);
}

/** Exact opposites have no direction between them, so a full reversal arrives at once. */
function turnHalfway(direction: Float64Array, x: number, z: number): void {
  const sumX = direction[0] + x;
  const sumZ = direction[1] + z;
  const length = lengthOf(sumX, sumZ);
  direction[0] = length > LEAST_LENGTH ? sumX / length : x;
  direction[1] = length > LEAST_LENGTH ? sumZ / length : z;
}
