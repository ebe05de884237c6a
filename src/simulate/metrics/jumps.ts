import { DEGREES_PER_RADIAN, saturate } from '../../math/scalar.js';
import { CHANNEL_WIDTH, degreesOf } from './channels.js';
import type { KeyedMotion } from './keyed.js';

/** A step is judged once this many more have followed it. */
export const STEPS_LATE = 2;
/** A smaller jump is no pop. */
export const LEAST_DEGREES = 10;

const WINDOW = 2 * STEPS_LATE + 1;
/** The chord of a quaternion that turns by a small angle is half that angle. */
const LEAST_CHORD = LEAST_DEGREES / DEGREES_PER_RADIAN / 2;
/** About 2°: motion that tells nothing. */
const STILL_CHORD = 0.02;
/** The share of its clips' motion by which a joint may stray from them, and still be following. */
const CLOSELY = 0.25;

/**
 * Finds steps of evenly sampled channels that neither the playing clips nor their neighbours explain. When speed
 * changes, however sharply, each step lies between the one before and the one after. A jump lies outside them.
 */
export class JumpFinder {
  /** Of the largest jump that `push` found. */
  channel = 0;
  degrees = 0;
  readonly #sample: Float64Array;
  readonly #keyed: KeyedMotion;
  readonly #lastSample: Float64Array;
  readonly #lastKeyed: Float64Array;
  readonly #lastAdded: Float64Array;
  /** Rings of the last `WINDOW` steps: those of the pose less the clips', and the clips' own. */
  readonly #residuals: Float64Array;
  readonly #keyedSteps: Float64Array;
  /** The same for how far additives moved, with one number for a channel. */
  readonly #added: Float64Array;
  #samples = 0;

  /** It reads both on each `push`. */
  constructor(sample: Float64Array, keyed: KeyedMotion) {
    this.#sample = sample;
    this.#keyed = keyed;
    this.#lastSample = new Float64Array(sample.length);
    this.#lastKeyed = new Float64Array(sample.length);
    this.#lastAdded = new Float64Array(keyed.added.length);
    this.#residuals = new Float64Array(WINDOW * sample.length);
    this.#keyedSteps = new Float64Array(WINDOW * sample.length);
    this.#added = new Float64Array(WINDOW * keyed.added.length);
  }

  /** Takes the next sample, and tells whether the step `STEPS_LATE` before the newest was a jump. */
  push(): boolean {
    this.#takeStep();
    this.degrees = 0;
    if (this.#samples >= WINDOW) {
      const steps = this.#residuals;
      const before = this.#offset(3);
      const step = this.#offset(2);
      const after = this.#offset(1);
      for (let at = 0; at < this.#sample.length; at += CHANNEL_WIDTH) {
        const x = steps[step + at] - (steps[before + at] + steps[after + at]) / 2;
        const y = steps[step + at + 1] - (steps[before + at + 1] + steps[after + at + 1]) / 2;
        const z = steps[step + at + 2] - (steps[before + at + 2] + steps[after + at + 2]) / 2;
        const w = steps[step + at + 3] - (steps[before + at + 3] + steps[after + at + 3]) / 2;
        const squared = x * x + y * y + z * z + w * w;
        if (squared > LEAST_CHORD * LEAST_CHORD) this.#judge(at, Math.sqrt(squared));
      }
    }
    this.#samples++;
    return this.degrees > 0;
  }

  #takeStep(): void {
    const sample = this.#sample;
    const lastSample = this.#lastSample;
    const lastKeyed = this.#lastKeyed;
    const keyedSteps = this.#keyedSteps;
    const residuals = this.#residuals;
    const { total, added } = this.#keyed;
    const newest = this.#offset(0);
    for (let i = 0; i < sample.length; i++) {
      const keyed = total[i] - lastKeyed[i];
      keyedSteps[newest + i] = keyed;
      residuals[newest + i] = sample[i] - lastSample[i] - keyed;
    }
    lastSample.set(sample);
    lastKeyed.set(total);
    for (let i = 0; i < added.length; i++) {
      this.#added[newest / CHANNEL_WIDTH + i] = added[i] - this.#lastAdded[i];
      this.#lastAdded[i] = added[i];
    }
  }

  #offset(stepsAgo: number): number {
    return ((this.#samples - stepsAgo) % WINDOW) * this.#sample.length;
  }

  /**
   * A step has to stand out by more where a blend or IK is changing speed fast anyway. The same goes for a snap in
   * the clips, since a layer or IK may let only some of it through.
   */
  #judge(at: number, extra: number): void {
    const steps = this.#residuals;
    const keyed = this.#keyedSteps;
    const first = this.#offset(4) + at;
    const before = this.#offset(3) + at;
    const step = this.#offset(2) + at;
    const after = this.#offset(1) + at;
    const last = this.#offset(0) + at;
    const least = LEAST_CHORD + this.#added[step / CHANNEL_WIDTH];
    const unrestBefore = distance(steps, first, before);
    const unrest = unrestBefore + distance(steps, after, last);
    // A leg that is nearly straight magnifies its clip's changes of speed, but only while IK is moving it at all.
    const altered = length(steps, first) + length(steps, before) + length(steps, after) + length(steps, last);
    const change = Math.max(distance(keyed, step, before), distance(keyed, step, after));
    // A joint that follows its clips closely on either side is under no layer.
    const moved = length(keyed, first) + length(keyed, before) + length(keyed, after) + length(keyed, last);
    const doubt = saturate((altered + STILL_CHORD) / (CLOSELY * moved + STILL_CHORD));
    const snap = Math.max(doubt * distanceToSegment(keyed, step, before, after), Math.min(change, altered));
    if (distanceToSegment(steps, step, before, after) > least + snap + unrest) this.#found(at, extra);
    // A spike comes straight back, so the step after it is no witness, and the one after that is.
    const unrestAround = 2 * (unrestBefore + distance(steps, before, last));
    if (spikeOf(steps, before, step, after, last) > least + spikeOf(keyed, before, step, after, last) + unrestAround) {
      this.#found(at, distance(steps, step, after) / 2);
    }
  }

  #found(at: number, chord: number): void {
    const degrees = degreesOf(chord);
    if (degrees <= this.degrees) return;
    this.degrees = degrees;
    this.channel = at / CHANNEL_WIDTH;
  }
}

function spikeOf(steps: Float64Array, before: number, out: number, back: number, after: number): number {
  return Math.min(distance(steps, out, back) / 2, distance(steps, out, before), distance(steps, back, after));
}

function length(steps: Float64Array, at: number): number {
  return Math.sqrt(steps[at] ** 2 + steps[at + 1] ** 2 + steps[at + 2] ** 2 + steps[at + 3] ** 2);
}

function distance(steps: Float64Array, a: number, b: number): number {
  return distanceToSegment(steps, a, b, b);
}

function distanceToSegment(steps: Float64Array, point: number, from: number, to: number): number {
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
