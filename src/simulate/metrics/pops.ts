import type { Runtime } from '../../runtime/runtime.js';
import { CHANNEL_WIDTH, type Channels, degreesOf } from './channels.js';
import { type Gauge, isLimp } from './gauge.js';
import { JumpFinder, LEAST_DEGREES, STEPS_LATE } from './jumps.js';
import { KeyedMotion } from './keyed.js';
import { Moment, type RecentMoments } from './moment.js';
import type { Plays } from './plays.js';
import { Episode, type Tallies } from './tally.js';

/** Besides each tick, steps of this length are judged: a jump between two keys of a clip spans several short ticks. */
const FRAME_SECONDS = 1 / 30;
/** Jumps that are found this close together are one pop. */
const ONE_POP_SECONDS = 0.11;
/** The share of its clips' step that a joint must take, for a gap in them to be seen. */
const LEAST_SHOWN = 0.25;

function ticksPerFrame(dt: number): number {
  return Math.max(1, Math.round(FRAME_SECONDS / dt));
}

/** How many moments `PopGauge` needs to have at hand. */
export function hindsightTicks(dt: number): number {
  return STEPS_LATE * ticksPerFrame(dt) + 1;
}

/**
 * Pose pops. Those in a clip's own keys are known beforehand, and count when the clip plays through them. Any other
 * is a jump in what the pose does beyond its clips.
 */
export class PopGauge implements Gauge {
  readonly #channels: Channels;
  readonly #plays: Plays;
  readonly #moments: RecentMoments;
  readonly #pop: Episode;
  readonly #ticksPerFrame: number;
  readonly #sample: Float64Array;
  readonly #lastSample: Float64Array;
  readonly #keyed: KeyedMotion;
  readonly #byTick: JumpFinder;
  readonly #byFrame: JumpFinder;
  readonly #blamed = new Moment();
  #tick = 0;
  #limpTicks = 0;
  /** The latest run of ticks that both began and ended in a ragdoll. */
  #firstLimpTick = 0;
  #lastLimpTick = -1;
  #lastFoundSeconds = 0;

  constructor(tallies: Tallies, channels: Channels, plays: Plays, moments: RecentMoments, dt: number) {
    this.#channels = channels;
    this.#plays = plays;
    this.#moments = moments;
    this.#pop = new Episode(tallies.posePop);
    this.#ticksPerFrame = ticksPerFrame(dt);
    this.#sample = new Float64Array(channels.width);
    this.#lastSample = new Float64Array(channels.width);
    this.#keyed = new KeyedMotion(channels.width);
    this.#byTick = new JumpFinder(this.#sample, this.#keyed);
    this.#byFrame = new JumpFinder(this.#sample, this.#keyed);
  }

  measure(runtime: Runtime, now: Moment): void {
    this.#limpTicks = isLimp(runtime) ? this.#limpTicks + 1 : 0;
    if (this.#limpTicks > 1) this.#lastLimpTick = this.#tick;
    if (this.#limpTicks === 2) this.#firstLimpTick = this.#tick;
    this.#lastSample.set(this.#sample);
    this.#channels.sample(this.#sample, runtime);
    this.#keyed.advance(this.#plays, this.#sample, this.#channels.yaw);
    if (now.timeSeconds - this.#lastFoundSeconds > ONE_POP_SECONDS) this.#pop.close();
    if (this.#limpTicks === 0) for (let i = 0; i < this.#plays.count; i++) this.#crossGaps(i, now);
    this.#search(this.#byTick, 1, now);
    if (this.#ticksPerFrame > 1 && this.#tick % this.#ticksPerFrame === 0) {
      this.#search(this.#byFrame, this.#ticksPerFrame, now);
    }
    this.#tick++;
  }

  finish(): void {
    this.#pop.close();
  }

  #crossGaps(index: number, now: Moment): void {
    const plays = this.#plays;
    const play = plays.at(index);
    const { gaps } = play.record.keys;
    for (let i = 0; i < gaps.length; i++) {
      const gap = gaps[i];
      if (!play.crosses(gap)) continue;
      let weight = 0;
      for (let other = 0; other < plays.count; other++) {
        if (plays.at(other).record === play.record && plays.at(other).crosses(gap)) weight += plays.at(other).weight;
      }
      for (let channel = 0; channel < gap.chords.length; channel++) {
        const degrees = degreesOf(gap.chords[channel]) * Math.min(weight, 1);
        if (degrees <= LEAST_DEGREES || !this.#showsClips(channel)) continue;
        play.record.popDegrees = Math.max(play.record.popDegrees, degrees);
        this.#blamed.copy(now);
        this.#blamed.blameOn(play.record);
        this.#pop.raise(degrees, this.#channels.names[channel], this.#blamed);
        this.#lastFoundSeconds = now.timeSeconds;
      }
    }
  }

  /** False for a joint that a layer holds still, whatever the clips under it do. */
  #showsClips(channel: number): boolean {
    const { step } = this.#keyed;
    let shown = 0;
    let keyed = 0;
    for (let i = channel * CHANNEL_WIDTH; i < (channel + 1) * CHANNEL_WIDTH; i++) {
      shown += (this.#sample[i] - this.#lastSample[i]) ** 2;
      keyed += step[i] ** 2;
    }
    return shown >= LEAST_SHOWN ** 2 * keyed;
  }

  #search(finder: JumpFinder, ticksPerStep: number, now: Moment): void {
    if (!finder.push()) return;
    // A ragdoll's impacts are real. The steps into it and out of it are judged.
    const end = this.#tick - STEPS_LATE * ticksPerStep;
    if (end - ticksPerStep + 1 >= this.#firstLimpTick && end <= this.#lastLimpTick) return;
    const moment = this.#moments.ticksAgo(STEPS_LATE * ticksPerStep);
    this.#pop.raise(finder.degrees, this.#channels.names[finder.channel], moment);
    this.#lastFoundSeconds = now.timeSeconds;
  }
}
