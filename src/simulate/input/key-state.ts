import { KEYS } from '../../runtime/input/keys.js';
import type { KeyChange } from '../recording/keys.js';
import { withChange } from '../recording/presses.js';

/** The value of every key on each tick. */
export class KeyState {
  /** Indexed as `KEYS` is. */
  readonly values = new Float64Array(KEYS.length);
  /** A button's or an axis's latest value, or the distance that a motion has still to go. */
  readonly #latest = new Float64Array(KEYS.length);
  /** A button's presses and releases that are still to be shown, or the ticks that a motion has left. */
  readonly #waiting = new Uint32Array(KEYS.length);
  /** The indices of the keys that have been touched. */
  readonly #inUse: number[] = [];

  /** A motion is spread over `ticks`. */
  take({ key: { index, kind }, value }: KeyChange, ticks: number): void {
    if (!this.#inUse.includes(index)) this.#inUse.push(index);
    if (kind === 'motion') {
      this.#latest[index] += value;
      this.#waiting[index] = Math.max(this.#waiting[index], ticks, 1);
      return;
    }
    if (kind === 'button' && value > 0 !== this.#latest[index] > 0)
      this.#waiting[index] = withChange(this.#waiting[index]);
    this.#latest[index] = value;
  }

  step(): void {
    const { values } = this;
    for (let i = 0; i < this.#inUse.length; i++) {
      const index = this.#inUse[i];
      const waiting = this.#waiting[index];
      const latest = this.#latest[index];
      if (KEYS[index].kind === 'motion') {
        values[index] = waiting > 0 ? latest / waiting : 0;
        this.#latest[index] -= values[index];
      } else if (waiting > 0) values[index] = values[index] > 0 ? 0 : latest || 1;
      else values[index] = latest;
      if (waiting > 0) this.#waiting[index]--;
    }
  }
}
