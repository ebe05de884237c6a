/** The top bits of a 32-bit float are its exponent and then its mantissa, so they number the bins of a log scale. */
const DROPPED_BITS = 16;
const BINS_PER_OCTAVE = 2 ** (23 - DROPPED_BITS);
/** From 2^−20 to 2^12. What lies outside joins the bin at that end. */
const FIRST_BIN = (127 - 20) * BINS_PER_OCTAVE;
const BIN_COUNT = 32 * BINS_PER_OCTAVE;

const asFloat = new Float32Array(1);
const asBits = new Int32Array(asFloat.buffer);

/** Percentiles of any number of values of 0 or more, to within 0.8%, in fixed memory. */
export class Histogram {
  count = 0;
  readonly #counts = new Uint32Array(BIN_COUNT);
  readonly #sums = new Float64Array(BIN_COUNT);

  add(value: number): void {
    asFloat[0] = value;
    const bin = Math.min(Math.max((asBits[0] >> DROPPED_BITS) - FIRST_BIN, 0), BIN_COUNT - 1);
    this.#counts[bin]++;
    this.#sums[bin] += value;
    this.count++;
  }

  /** The least value that `share` of all do not exceed, or 0 when there are none. */
  quantile(share: number): number {
    let left = Math.max(1, Math.ceil(share * this.count));
    for (let bin = 0; bin < BIN_COUNT; bin++) {
      left -= this.#counts[bin];
      if (left <= 0) return this.#sums[bin] / this.#counts[bin];
    }
    return 0;
  }
}
