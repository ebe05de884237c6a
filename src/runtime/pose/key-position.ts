/**
 * A time among a clip's keys, for reading them during a tick. The searches in `math/series` take every kind of array,
 * which makes V8 box each number that they read.
 */
export class KeyPosition {
  private key = 0;
  private next = 0;
  private fraction = 0;

  /** `times` never descend. Outside them the end key holds. */
  seek(times: Float32Array, seconds: number): void {
    let key = 0;
    for (let end = times.length; end - key > 1; ) {
      const middle = (key + end) >> 1;
      if (times[middle] <= seconds) key = middle;
      else end = middle;
    }
    const next = Math.min(key + 1, times.length - 1);
    this.key = key;
    this.next = next;
    this.fraction = times[next] > times[key] ? Math.max(0, seconds - times[key]) / (times[next] - times[key]) : 0;
  }

  /** Interpolates one of the `stride` numbers that each key has. */
  read(values: Float32Array, stride = 1, part = 0): number {
    const from = values[this.key * stride + part];
    return from + (values[this.next * stride + part] - from) * this.fraction;
  }

  /**
   * Seeks `at[index]` and interpolates all the numbers of a key, which has as many as `out`. The time comes in an
   * array, since V8 boxes a fractional argument unless it inlines the call.
   */
  readAll(out: Float64Array, times: Float32Array, values: Float32Array, at: Float64Array, index: number): void {
    this.seek(times, at[index]);
    const { fraction } = this;
    const from = this.key * out.length;
    const to = this.next * out.length;
    for (let i = 0; i < out.length; i++) out[i] = values[from + i] + (values[to + i] - values[from + i]) * fraction;
  }
}
