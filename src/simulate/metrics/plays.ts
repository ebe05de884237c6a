import type { CompiledClip } from '../../runtime/pose/compiled-clip.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Channels } from './channels.js';
import { ClipKeys, type Gap } from './clip-keys.js';
import { Histogram } from './histogram.js';
import { METRIC_NAMES } from './metric.js';

/** A clip whose time moves faster than this has skipped, and not played. */
const FASTEST_RATE = 4;
/** Additives and held poses are often at full weight, and are to blame only when nothing else plays. */
const BYSTANDER = 1e-3;
/** In steady play one clip has this much of the blame, and the character's speed has held for a while. */
const STEADY = { share: 0.9, seconds: 0.25, speedChangePerSecond: 0.1 };

/** What a run has seen of one clip. */
export class ClipRecord {
  readonly isAdditive: boolean;
  readonly isPose: boolean;
  readonly duration: number = 0;
  /** Its part of the sum of each metric's samples, in the order of `METRIC_NAMES`. */
  readonly charges = new Float64Array(METRIC_NAMES.length);
  /** By weight, while it moved. */
  seconds = 0;
  isLooped: boolean;
  popDegrees = 0;
  steadySlide: Histogram | undefined = undefined;
  /** The character's speed, in m/s. */
  fastestSteady = 0;
  readonly #channels: Channels;
  #keys: ClipKeys | undefined;

  constructor(
    readonly clip: CompiledClip,
    channels: Channels,
  ) {
    this.isAdditive = clip.additive !== undefined;
    this.isPose = clip.times.length === 1;
    this.duration = clip.duration;
    this.isLooped = clip.loop;
    this.#channels = channels;
  }

  get keys(): ClipKeys {
    this.#keys ??= new ClipKeys(this.clip, this.#channels);
    return this.#keys;
  }

  /** Takes over what was seen of a copy that the graph played in its place. */
  adopt(copy: ClipRecord): void {
    this.popDegrees = Math.max(this.popDegrees, copy.popDegrees);
    this.isLooped ||= copy.isLooped && copy.seconds > 0;
    if (copy.clip.name !== this.clip.name || (copy.steadySlide?.count ?? 0) <= (this.steadySlide?.count ?? 0)) return;
    this.steadySlide = copy.steadySlide;
    this.fastestSteady = copy.fastestSteady;
  }

  addSteadySlide(share: number, metersPerSecond: number): void {
    this.fastestSteady = Math.max(this.fastestSteady, metersPerSecond);
    this.steadySlide ??= new Histogram();
    this.steadySlide.add(share);
  }
}

/** One clip on one tick. */
class Play {
  /** The same as `seconds` for a clip that holds, has just begun, or has skipped. */
  fromSeconds = 0.5;
  seconds = 0.5;
  /** It got from one to the other over its seam. */
  wraps = false;
  weight = 0.5;
  /** Of the blame for this tick. They add up to 1. */
  share = 0.5;

  constructor(public record: ClipRecord) {}

  crosses(gap: Gap): boolean {
    if (gap.isSeam) return this.wraps;
    return (this.fromSeconds < gap.seconds !== this.seconds < gap.seconds) !== this.wraps;
  }
}

/** The clips that play, followed from one tick to the next. */
export class Plays {
  count = 0;
  /** The clip that is in steady play, if one is. */
  steady: ClipRecord | undefined = undefined;
  readonly #records = new Map<CompiledClip, ClipRecord>();
  readonly #channels: Channels;
  readonly #dt: number;
  #plays: Play[] = [];
  #lastPlays: Play[] = [];
  #lastCount = 0;
  #lastSpeed = 0;
  #leader: ClipRecord | undefined;
  #steadySeconds = 0;

  constructor(channels: Channels, dt: number) {
    this.#channels = channels;
    this.#dt = dt;
  }

  at(index: number): Readonly<Play> {
    return this.#plays[index];
  }

  recordOf(clip: CompiledClip): ClipRecord {
    let record = this.#records.get(clip);
    if (!record) {
      record = new ClipRecord(clip, this.#channels);
      this.#records.set(clip, record);
    }
    return record;
  }

  follow({ graph: { playing }, placement }: Runtime): void {
    const plays = this.#lastPlays;
    this.#lastPlays = this.#plays;
    this.#lastCount = this.count;
    this.#plays = plays;
    this.count = playing.count;
    let total = Number.MIN_VALUE;
    for (let i = 0; i < playing.count; i++) {
      const { clip, seconds, weight, loop } = playing.at(i);
      const record = this.recordOf(clip);
      plays[i] ??= new Play(record);
      const play = plays[i];
      play.record = record;
      play.seconds = seconds;
      play.weight = weight;
      this.#trace(play, loop);
      const isMoving = play.fromSeconds !== seconds;
      if (isMoving) record.seconds += weight * this.#dt;
      if (isMoving && loop) record.isLooped = true;
      play.share = isMoving && !record.isAdditive ? weight : BYSTANDER * weight;
      total += play.share;
    }
    for (let i = 0; i < this.count; i++) plays[i].share /= total;

    const leader = this.#findLeader();
    const isEven =
      Math.abs(placement.speed - this.#lastSpeed) <= STEADY.speedChangePerSecond * this.#dt * placement.speed;
    this.#steadySeconds = isEven && leader === this.#leader ? this.#steadySeconds + this.#dt : 0;
    this.steady = this.#steadySeconds >= STEADY.seconds ? leader : undefined;
    this.#leader = leader;
    this.#lastSpeed = placement.speed;
  }

  /** Several nodes may play one clip, so it is taken to come from the nearest of its times on the tick before. */
  #trace(play: Play, loop: boolean): void {
    let nearest = FASTEST_RATE * this.#dt;
    play.fromSeconds = play.seconds;
    play.wraps = false;
    if (play.record.isPose) return;
    for (let i = 0; i < this.#lastCount; i++) {
      const last = this.#lastPlays[i];
      if (last.record !== play.record) continue;
      const direct = Math.abs(play.seconds - last.seconds);
      const way = loop ? Math.min(direct, play.record.duration - direct) : direct;
      if (way > nearest) continue;
      nearest = way;
      play.fromSeconds = last.seconds;
      play.wraps = way < direct;
    }
  }

  #findLeader(): ClipRecord | undefined {
    const plays = this.#plays;
    for (let i = 0; i < this.count; i++) {
      if (plays[i].fromSeconds === plays[i].seconds) continue;
      let share = 0;
      for (let j = i; j < this.count; j++) if (plays[j].record === plays[i].record) share += plays[j].share;
      if (share >= STEADY.share) return plays[i].record;
    }
    return undefined;
  }
}
