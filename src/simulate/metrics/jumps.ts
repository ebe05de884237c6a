import { DEGREES_PER_RADIAN, saturate } from '../../math/scalar.js';

/** Each channel is a quaternion, or a point that is scaled to move like one. */
export const CHANNEL_WIDTH = 4;
/** A step is judged once this many more have followed it. */
export const STEPS_LATE = 2;

const WINDOW = 2 * STEPS_LATE + 1;
const LEAST_DEGREES = 10;
/** The chord of a quaternion that turns by a small angle is half that angle. */
const LEAST_CHORD = LEAST_DEGREES / DEGREES_PER_RADIAN / 2;

/**
 * Finds steps of evenly sampled channels that their neighbours do not explain. When speed changes, however sharply,
 * each step lies between the one before and the one after. A jump lies outside them.
 */
export class JumpFinder {
  /** Of the largest jump that `push` found. */
  channel = 0;
  degrees = 0;
  readonly #length: number;
  readonly #last: Float32Array;
  /** A ring of the last `WINDOW` steps of all channels. */
  readonly #steps: Float32Array;
  #samples = 0;

  constructor(channels: number) {
    this.#length = channels * CHANNEL_WIDTH;
    this.#last = new Float32Array(this.#length);
    this.#steps = new Float32Array(WINDOW * this.#length);
  }

  /** Takes the next sample, and tells whether the step `STEPS_LATE` before the newest was a jump. */
  push(sample: Float32Array): boolean {
    const length = this.#length;
    const last = this.#last;
    const steps = this.#steps;
    const newest = this.#offset(0);
    for (let i = 0; i < length; i++) {
      steps[newest + i] = sample[i] - last[i];
      last[i] = sample[i];
    }
    this.degrees = 0;
    if (this.#samples >= WINDOW) {
      const before = this.#offset(3);
      const step = this.#offset(2);
      const after = this.#offset(1);
      for (let at = 0; at < length; at += CHANNEL_WIDTH) {
        let squared = 0;
        for (let i = at; i < at + CHANNEL_WIDTH; i++) {
          const extra = steps[step + i] - (steps[before + i] + steps[after + i]) / 2;
          squared += extra * extra;
        }
        if (squared > LEAST_CHORD * LEAST_CHORD) this.#judge(at, Math.sqrt(squared));
      }
    }
    this.#samples++;
    return this.degrees > 0;
  }

  #offset(stepsAgo: number): number {
    return ((this.#samples - stepsAgo) % WINDOW) * this.#length;
  }

  /** Where speed is changing fast anyway, as in a sprinter's knee, a step has to stand out by that much more. */
  #judge(at: number, extra: number): void {
    const first = this.#offset(4) + at;
    const before = this.#offset(3) + at;
    const step = this.#offset(2) + at;
    const after = this.#offset(1) + at;
    const last = this.#offset(0) + at;
    const unrestBefore = this.#distance(first, before);
    const outside = this.#distanceToSegment(step, before, after);
    const unrest = unrestBefore + this.#distance(after, last);
    if (outside > LEAST_CHORD + unrest) this.#found(at, extra);
    // A spike comes straight back, so the step after it is no witness, and the one after that is.
    const spike = this.#distance(step, after) / 2;
    const least = Math.min(spike, this.#distance(step, before), this.#distance(after, last));
    if (least > LEAST_CHORD + 2 * (unrestBefore + this.#distance(before, last))) this.#found(at, spike);
  }

  #found(at: number, chord: number): void {
    const degrees = 4 * Math.asin(Math.min(1, chord / 2)) * DEGREES_PER_RADIAN;
    if (degrees <= this.degrees) return;
    this.degrees = degrees;
    this.channel = at / CHANNEL_WIDTH;
  }

  #distance(a: number, b: number): number {
    return this.#distanceToSegment(a, b, b);
  }

  #distanceToSegment(point: number, from: number, to: number): number {
    const steps = this.#steps;
    let along = 0;
    let span = 0;
    let squared = 0;
    for (let i = 0; i < CHANNEL_WIDTH; i++) {
      const toPoint = steps[point + i] - steps[from + i];
      const toEnd = steps[to + i] - steps[from + i];
      along += toPoint * toEnd;
      span += toEnd * toEnd;
      squared += toPoint * toPoint;
    }
    const share = saturate(along / span || 0);
    return Math.sqrt(Math.max(0, squared - 2 * share * along + share * share * span));
  }
}
