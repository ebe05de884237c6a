const SLICES = 32;

/** The integral of the kernel 1 − u³ from 0 to `u`. */
function kernelUpTo(u: number): number {
  return u >= 1 ? 0.75 : u - (u * u * u * u) / 4;
}

/**
 * The mean of a value over the last `seconds`, weighted by 1 − (age/seconds)³. The past is kept as slices of equal
 * length instead of as ticks, so that its memory and its result do not depend on the tick rate.
 */
export class SmoothingWindow {
  value = 0;
  private readonly sliceSeconds: number;
  /** The mean of each finished slice, newest first. */
  private readonly slices = new Float64Array(SLICES);
  /** How much of the newest slice has gone by, from 0 to 1, and the integral over that part. */
  private filled = 0;
  private sum = 0;
  private last = 0;
  private steadySlices = 0;
  private isStarted = false;

  constructor(seconds: number) {
    this.sliceSeconds = seconds / SLICES;
  }

  reset(): void {
    this.isStarted = false;
  }

  /** `input` has held for the last `dt`. */
  update(input: number, dt: number): void {
    const { slices } = this;
    const step = dt / this.sliceSeconds;
    this.steadySlices = (input === this.last ? this.steadySlices : 0) + step;
    this.last = input;
    if (!this.isStarted || !(this.sliceSeconds > 0) || this.steadySlices >= SLICES) {
      if (!this.isStarted || this.value !== input || this.filled > 0) slices.fill(input);
      this.value = input;
      this.filled = this.sum = 0;
      this.steadySlices = SLICES;
      this.isStarted = true;
      return;
    }
    const finished = Math.floor(this.filled + step);
    if (finished > 0) {
      slices.copyWithin(finished, 0).fill(input, 0, finished);
      slices[finished - 1] = this.sum + input * (1 - this.filled);
    }
    this.filled += step - finished;
    this.sum = finished > 0 ? input * this.filled : this.sum + input * step;

    let covered = kernelUpTo(this.filled / SLICES);
    let total = this.filled > 0 ? (covered * this.sum) / this.filled : 0;
    for (let i = 0; i < SLICES; i++) {
      const next = kernelUpTo((this.filled + i + 1) / SLICES);
      total += slices[i] * (next - covered);
      covered = next;
    }
    this.value = total / covered;
  }
}
