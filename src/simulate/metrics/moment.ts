import { round } from '../../math/scalar.js';
import { tabulate } from '../../math/series.js';
import type { ClipWeight } from './metric.js';
import type { ClipRecord, Plays } from './plays.js';

const WEIGHT_DECIMALS = 3;

/** A time and the clips that played then. It is overwritten in place. */
export class Moment {
  timeSeconds = 0;
  #count = 0;
  readonly #records: ClipRecord[] = [];
  readonly #weights: number[] = [];
  readonly #shares: number[] = [];

  record(timeSeconds: number, plays: Plays): void {
    this.timeSeconds = timeSeconds;
    this.#count = plays.count;
    for (let i = 0; i < plays.count; i++) {
      const play = plays.at(i);
      this.#records[i] = play.record;
      this.#weights[i] = play.weight;
      this.#shares[i] = play.share;
    }
  }

  copy(other: Moment): void {
    this.timeSeconds = other.timeSeconds;
    this.#count = other.#count;
    for (let i = 0; i < other.#count; i++) {
      this.#records[i] = other.#records[i];
      this.#shares[i] = other.#shares[i];
      this.#weights[i] = other.#weights[i];
    }
  }

  /** For a fault that is known to be one clip's. */
  blameOn(record: ClipRecord): void {
    const first = this.#records.indexOf(record);
    for (let i = 0; i < this.#count; i++) this.#shares[i] = i === first ? 1 : 0;
  }

  /** Shares a sample out among the clips. `metric` is an index of `METRIC_NAMES`. */
  charge(metric: number, value: number): void {
    for (let i = 0; i < this.#count; i++) this.#records[i].charges[metric] += value * this.#shares[i];
  }

  /** Additives come last: they are often at full weight and seldom the cause. A clip that plays twice is listed once. */
  playing(): ClipWeight[] {
    const sums = new Map<string, { weight: number; isAdditive: boolean }>();
    for (const [i, { clip }] of this.#records.slice(0, this.#count).entries()) {
      const { name, additive } = clip;
      sums.set(name, { weight: (sums.get(name)?.weight ?? 0) + this.#weights[i], isAdditive: additive !== undefined });
    }
    return [...sums]
      .sort(([, a], [, b]) => Number(a.isAdditive) - Number(b.isAdditive) || b.weight - a.weight)
      .map(([name, { weight }]) => ({ name, weight: round(weight, WEIGHT_DECIMALS) }))
      .filter(({ weight }) => weight > 0);
  }
}

/** The last few moments, for a fault that shows only in hindsight. */
export class RecentMoments {
  readonly #ring: Moment[];
  #next = 0;

  constructor(length: number) {
    this.#ring = tabulate(length, () => new Moment());
  }

  record(timeSeconds: number, plays: Plays): Moment {
    const moment = this.#ring[this.#next++ % this.#ring.length];
    moment.record(timeSeconds, plays);
    return moment;
  }

  ticksAgo(ticks: number): Moment {
    return this.#ring[(this.#next - 1 - ticks) % this.#ring.length];
  }
}
