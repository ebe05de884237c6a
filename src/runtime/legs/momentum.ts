import { clamp } from '../../math/scalar.js';

/** In 1/s, of a critically damped spring. */
const RECOVERY_RATE = 25;

/** Gives one coordinate some weight. What its goal does too abruptly is left undone, and made up for over the next ticks. */
export class Momentum {
  /** From the goal to the coordinate. */
  lagMeters = 0;
  #lagSpeed = 0;
  #goalMeters = 0;
  #goalSpeed = 0;
  #ticks = 0;

  /** Up to `mostAcceleration`, in m/s², the goal is followed exactly. */
  constructor(private readonly mostAcceleration: number) {}

  reset(): void {
    this.lagMeters = this.#lagSpeed = this.#ticks = 0;
  }

  /** Returns the lag, kept from `leastMeters` to `mostMeters`. */
  follow(goalMeters: number, leastMeters: number, mostMeters: number, dt: number): number {
    if (dt > 0) {
      const speed = (goalMeters - this.#goalMeters) / dt;
      // It takes two ticks to learn the goal's speed.
      const change = this.#ticks++ < 2 ? 0 : speed - this.#goalSpeed;
      const excess = change - clamp(change, -this.mostAcceleration * dt, this.mostAcceleration * dt);
      const kept = Math.exp(-RECOVERY_RATE * dt);
      const last = this.lagMeters;
      const step = kept * kept * this.#lagSpeed * dt - (1 - kept) ** 2 * last - excess * dt;
      this.lagMeters = clamp(last + step, leastMeters, mostMeters);
      this.#lagSpeed = (this.lagMeters - last) / dt;
      this.#goalSpeed = speed;
    }
    this.#goalMeters = goalMeters;
    return this.lagMeters;
  }
}
