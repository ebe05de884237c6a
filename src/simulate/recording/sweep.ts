import type { Input } from './recording.js';

/** An angle on its way to a target. It goes by the numbers as written, so 0 to 360 is a whole turn. */
export class Sweep {
  #from: number;
  #to: number;
  #startSeconds = 0;
  #overSeconds = 0;

  constructor(degrees: number) {
    this.#from = degrees;
    this.#to = degrees;
  }

  aim(degrees: number | undefined, { timeSeconds, overSeconds }: Input): void {
    // A spreadsheet repeats the target on every row, which must not cut the sweep short.
    if (degrees === undefined || degrees === this.#to) return;
    this.#from = this.at(timeSeconds);
    this.#to = degrees;
    this.#startSeconds = timeSeconds;
    this.#overSeconds = overSeconds;
  }

  /** Turns it by more, wherever it has got to. */
  add(degrees: number): void {
    this.#from += degrees;
    this.#to += degrees;
  }

  at(seconds: number): number {
    const elapsed = Math.max(0, seconds - this.#startSeconds);
    return elapsed >= this.#overSeconds
      ? this.#to
      : this.#from + ((this.#to - this.#from) * elapsed) / this.#overSeconds;
  }
}
