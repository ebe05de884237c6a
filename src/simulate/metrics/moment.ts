import { round } from '../../math/scalar.js';
import { tabulate } from '../../math/series.js';
import type { PlayingClips } from '../../runtime/graph/playing.js';
import type { CompiledClip } from '../../runtime/pose/compiled-clip.js';
import type { ClipWeight } from './metric.js';

const WEIGHT_DECIMALS = 3;

/** A time and the clips that played then. It is overwritten in place. */
export class Moment {
  timeSeconds = 0;
  #count = 0;
  readonly #clips: CompiledClip[] = [];
  readonly #weights: number[] = [];

  record(timeSeconds: number, playing: PlayingClips): void {
    this.timeSeconds = timeSeconds;
    this.#count = playing.count;
    for (let i = 0; i < playing.count; i++) {
      const { clip, weight } = playing.at(i);
      this.#clips[i] = clip;
      this.#weights[i] = weight;
    }
  }

  copy(other: Moment): void {
    this.timeSeconds = other.timeSeconds;
    this.#count = other.#count;
    for (let i = 0; i < other.#count; i++) {
      this.#clips[i] = other.#clips[i];
      this.#weights[i] = other.#weights[i];
    }
  }

  /** Additives come last: they are often at full weight and seldom the cause. A clip that plays twice is listed once. */
  clips(): ClipWeight[] {
    const sums = new Map<string, { weight: number; isAdditive: boolean }>();
    for (const [i, { name, additive }] of this.#clips.slice(0, this.#count).entries()) {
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

  record(timeSeconds: number, playing: PlayingClips): Moment {
    const moment = this.#ring[this.#next++ % this.#ring.length];
    moment.record(timeSeconds, playing);
    return moment;
  }

  ticksAgo(ticks: number): Moment {
    return this.#ring[(this.#next - 1 - ticks) % this.#ring.length];
  }
}
