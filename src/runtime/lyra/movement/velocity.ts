import { lengthOf, scaleLevel } from '../../../math/heading.js';
import { lerp } from '../../../math/scalar.js';
import type { VelocityRules } from '../../character/mover/mover.js';
import { type Braking, exactSpeedAfter, exactStopDistance, unrealSpeedAfter, unrealStopDistance } from './braking.js';
import type { MovementSettings } from './settings.js';
import type { LyraCharacterState } from './state.js';

/** A pivot that takes more steps than this, as on ice, is predicted to end there. */
const MOST_PIVOT_STEPS = 1000;

/** How a Lyra character speeds up, turns and brakes, and where that will take it. */
export class LyraVelocity implements VelocityRules {
  private readonly braking: Braking;
  private readonly isExact: boolean;
  private readonly ahead = new Float64Array(3);
  /** The speed at the end of the step being walked, over its mean speed. */
  private endShare = 1;

  constructor(
    private readonly settings: MovementSettings,
    private readonly state: LyraCharacterState,
  ) {
    const friction = settings.separateBrakingFriction ? settings.brakingFriction : settings.groundFriction;
    this.braking = { friction: settings.brakingFrictionFactor * friction, deceleration: settings.brakingDeceleration };
    this.isExact = settings.prediction === 'exact';
  }

  onGround(velocity: Float64Array, dt: number): void {
    const { braking } = this;
    const speed = lengthOf(velocity[0], velocity[2]);
    this.endShare = 1;
    if (this.push > 0) this.drive(velocity, dt);
    else if (speed === 0) return;
    else if (!this.isExact) scaleLevel(velocity, unrealSpeedAfter(speed, braking, dt) / speed);
    else {
      // The capsule walks at the mean speed of the step, so that it stops in the same place at any tick rate.
      const endSpeed = exactSpeedAfter(speed, braking, dt);
      const meanSpeed = (exactStopDistance(speed, braking) - exactStopDistance(endSpeed, braking)) / dt;
      this.endShare = meanSpeed > 0 ? endSpeed / meanSpeed : 0;
      scaleLevel(velocity, meanSpeed / speed);
    }
  }

  afterWalk(velocity: Float64Array): void {
    scaleLevel(velocity, this.endShare);
  }

  /** Easing off the stick must not stop a jump dead, so here the cap only keeps input from adding speed. */
  inAir(velocity: Float64Array, dt: number): void {
    const cap = Math.max(this.speedCap, lengthOf(velocity[0], velocity[2]));
    this.accelerate(velocity, this.settings.airControl * dt, cap);
  }

  onLanding(): void {
    this.state.hasLanded = true;
  }

  stopDistance(speed: number): number {
    return this.isExact ? exactStopDistance(speed, this.braking) : unrealStopDistance(speed, this.braking);
  }

  /** How far off `velocity` will cease to oppose the input, when moved in steps of `dt`. */
  pivotDistance(velocity: Float64Array, dt: number): number {
    if (this.along(velocity) >= 0) return 0;
    if (!this.isExact) return this.unrealPivotDistance(velocity);
    const { ahead } = this;
    ahead.set(velocity);
    let x = 0;
    let z = 0;
    for (let i = 0; i < MOST_PIVOT_STEPS; i++) {
      this.drive(ahead, dt);
      if (this.along(ahead) >= 0) break;
      x += ahead[0] * dt;
      z += ahead[2] * dt;
    }
    return lengthOf(x, z);
  }

  private unrealPivotDistance(velocity: Float64Array): number {
    const { push } = this;
    const { acceleration } = this.state;
    const friction = this.settings.groundFriction;
    const against = -this.along(velocity) / push;
    const seconds = against / (push + 2 * friction * against);
    const gain = 1 + (friction * lengthOf(velocity[0], velocity[2])) / push;
    const x = velocity[0] + ((acceleration[0] * gain - friction * velocity[0]) * seconds) / 2;
    const z = velocity[2] + ((acceleration[2] * gain - friction * velocity[2]) * seconds) / 2;
    return lengthOf(x, z) * seconds;
  }

  /** The size of the input acceleration. */
  private get push(): number {
    return lengthOf(this.state.acceleration[0], this.state.acceleration[2]);
  }

  private get speedCap(): number {
    const { state, settings } = this;
    const top = state.isCrouching ? settings.crouchWalkSpeed : state.isAds ? settings.aimWalkSpeed : settings.runSpeed;
    return (top * this.push) / settings.maxAcceleration;
  }

  private along(velocity: Float64Array): number {
    const { acceleration } = this.state;
    return velocity[0] * acceleration[0] + velocity[2] * acceleration[2];
  }

  private drive(velocity: Float64Array, dt: number): void {
    const { acceleration } = this.state;
    const scale = lengthOf(velocity[0], velocity[2]) / this.push;
    const share = Math.min(1, this.settings.groundFriction * dt);
    velocity[0] = lerp(velocity[0], acceleration[0] * scale, share);
    velocity[2] = lerp(velocity[2], acceleration[2] * scale, share);
    this.accelerate(velocity, dt, this.speedCap);
  }

  private accelerate(velocity: Float64Array, seconds: number, cap: number): void {
    const { acceleration } = this.state;
    velocity[0] += acceleration[0] * seconds;
    velocity[2] += acceleration[2] * seconds;
    const speed = lengthOf(velocity[0], velocity[2]);
    if (speed > cap) scaleLevel(velocity, cap / speed);
  }
}
