import { maximum } from '../../math/series.js';
import type { CompiledClip } from '../../runtime/pose/compiled-clip.js';
import { KeyPosition } from '../../runtime/pose/key-position.js';
import { CHANNEL_WIDTH, type Channels, degreesOf } from './channels.js';

/** Nobody sees less. */
const LEAST_GAP_DEGREES = 5;

/** Two poses of a clip with no time between them: its last and its first, or those of a stepped key. */
export interface Gap {
  readonly isSeam: boolean;
  readonly seconds: number;
  /** For each channel. */
  readonly chords: Float64Array;
}

/** A clip as pops are looked for in it. */
export class ClipKeys {
  readonly gaps: readonly Gap[];
  readonly channels: Channels;
  readonly #times: Float32Array;
  readonly #frames: Float32Array;
  readonly #position = new KeyPosition();
  readonly #ends = new Float64Array(2);

  constructor(clip: CompiledClip, channels: Channels) {
    const { times } = clip;
    this.channels = channels;
    this.#times = times;
    this.#frames = channels.framesOf(clip);
    const gaps = [{ isSeam: true, seconds: 0, chords: this.#chordsBetween(times.length - 1, 0) }];
    for (let key = 1; key < times.length; key++) {
      if (times[key] > times[key - 1]) continue;
      gaps.push({ isSeam: false, seconds: times[key], chords: this.#chordsBetween(key - 1, key) });
    }
    this.gaps = gaps.filter(({ chords }) => degreesOf(maximum(chords)) > LEAST_GAP_DEGREES);
  }

  /** At both ends of a span. */
  sample(from: Float64Array, to: Float64Array, span: { fromSeconds: number; seconds: number }): void {
    const ends = this.#ends;
    ends[0] = span.fromSeconds;
    ends[1] = span.seconds;
    this.#position.readAll(from, this.#times, this.#frames, ends, 0);
    this.#position.readAll(to, this.#times, this.#frames, ends, 1);
  }

  #chordsBetween(fromKey: number, toKey: number): Float64Array {
    const { width } = this.channels;
    const [from, to] = [fromKey, toKey].map((key) => this.#frames.subarray(key * width));
    return new Float64Array(width / CHANNEL_WIDTH).map((_, channel) => {
      let [apart, opposed] = [0, 0];
      for (let i = channel * CHANNEL_WIDTH; i < (channel + 1) * CHANNEL_WIDTH; i++) {
        apart += (to[i] - from[i]) ** 2;
        opposed += (to[i] + from[i]) ** 2;
      }
      return Math.sqrt(channel === 0 ? apart : Math.min(apart, opposed));
    });
  }
}
