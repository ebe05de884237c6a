import { lengthOf, scaleLevel, setFromParts } from '../../math/heading.js';
import { lerp } from '../../math/scalar.js';
import { type MovementModel, mappedSpeedOf } from './movement-model.js';
import type { VelocityRules } from './mover/mover.js';
import type { CharacterSettings } from './settings.js';
import type { AnimationFeedback, CharacterState } from './state.js';

/** Of the squared speed. Without it, rounding at top speed would count as too fast and switch steering off. */
const OVER_CAP = 1.01;
/** Friction in longer slices would brake differently at low frame rates. */
const BRAKING_SLICE_SECONDS = 1 / 33;

/** The velocity rules of Unreal's character movement, with the curves of an ALS movement model. */
export class AlsVelocity implements VelocityRules {
  /** The move input in the world, no longer than 1. */
  readonly input = new Float64Array(3);
  private landingFriction = 0;
  private landingSecondsLeft = 0;

  constructor(
    private readonly settings: CharacterSettings,
    private readonly model: MovementModel,
    private readonly state: CharacterState,
    private readonly feedback: AnimationFeedback,
  ) {}

  onGround(velocity: Float64Array, dt: number): void {
    const { state } = this;
    const brakingFriction = this.landingSecondsLeft > 1e-9 ? this.landingFriction : this.settings.brakingFriction;
    this.landingSecondsLeft -= dt;
    if (this.followRootMotion(velocity)) return;

    const movement = this.model[state.stance][state.rotationMode];
    const speed = lengthOf(velocity[0], velocity[2]);
    const mappedSpeed = mappedSpeedOf(movement, speed);
    const friction = movement.friction(mappedSpeed);
    const cap = this.speedCap();
    if (state.hasInput && !isOver(speed, cap)) this.steer(velocity, speed, Math.min(friction * dt, 1));
    else if (speed > 0) {
      const isPressingOn = this.input[0] * velocity[0] + this.input[2] * velocity[2] > 0;
      const braked = this.brake(speed, brakingFriction * friction, movement.braking(mappedSpeed), dt);
      scaleLevel(velocity, Math.max(braked, isPressingOn ? cap : 0) / speed);
    }
    this.accelerate(velocity, movement.acceleration(mappedSpeed) * dt, cap);
  }

  inAir(velocity: Float64Array, dt: number): void {
    const { airAcceleration, airControl, airControlBoost, airControlBoostSpeed } = this.settings;
    this.landingSecondsLeft -= dt;
    if (this.followRootMotion(velocity)) return;
    const boost = lengthOf(velocity[0], velocity[2]) < airControlBoostSpeed ? airControlBoost : 1;
    this.accelerate(velocity, airAcceleration * Math.min(airControl * boost, 1) * dt, this.speedCap());
  }

  onLanding(speed: number): void {
    const { state, settings } = this;
    state.hasLanded = true;
    state.landingSpeed = speed;
    this.landingFriction = state.hasInput ? settings.landingFrictionWithInput : settings.landingFriction;
    this.landingSecondsLeft = settings.landingFrictionTime;
  }

  private followRootMotion(velocity: Float64Array): boolean {
    const { hasRootMotion, rootVelocity } = this.feedback;
    if (hasRootMotion) setFromParts(velocity, rootVelocity[2], -rootVelocity[0], this.state.yawDegrees);
    return hasRootMotion;
  }

  private speedCap(): number {
    const { stance, rotationMode, allowedGait, inputAmount } = this.state;
    return Math.max(this.model[stance][rotationMode].speeds[allowedGait] * inputAmount, this.settings.minAnalogSpeed);
  }

  private brake(speed: number, friction: number, deceleration: number, dt: number): number {
    if (friction === 0 && deceleration === 0) return speed;
    const longest = friction > 0 ? BRAKING_SLICE_SECONDS : dt;
    let braked = speed;
    for (let left = dt; left > 0 && braked > 0; left -= longest)
      braked -= (friction * braked + deceleration) * Math.min(left, longest);
    return braked > this.settings.stopSpeed ? braked : 0;
  }

  private steer(velocity: Float64Array, speed: number, share: number): void {
    const scale = speed / this.state.inputAmount;
    velocity[0] = lerp(velocity[0], this.input[0] * scale, share);
    velocity[2] = lerp(velocity[2], this.input[2] * scale, share);
  }

  /** Over the cap, input can still turn the velocity, but adds nothing to it. */
  private accelerate(velocity: Float64Array, gain: number, cap: number): void {
    if (!this.state.hasInput) return;
    const before = lengthOf(velocity[0], velocity[2]);
    const limit = isOver(before, cap) ? before : cap;
    velocity[0] += this.input[0] * gain;
    velocity[2] += this.input[2] * gain;
    const after = lengthOf(velocity[0], velocity[2]);
    if (after > limit) scaleLevel(velocity, limit / after);
  }
}

function isOver(speed: number, cap: number): boolean {
  return speed * speed > OVER_CAP * cap * cap;
}
