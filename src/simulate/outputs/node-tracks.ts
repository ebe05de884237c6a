import type { BonePath, Track } from '../../clip/track.js';
import { InputError } from '../../errors.js';
import type { Transform } from '../../math/affine.js';
import { ROTATION, SCALE, TRANSLATION } from '../../runtime/pose/pose.js';

/** A GLB is built in memory, and a gigabyte of keys is far beyond what any viewer opens. */
const MOST_KEY_BYTES = 2 ** 30;
/** A change below this share of a value's size is the rounding of 32-bit floats. */
const ROUNDING = 1e-6;
const PARTS: readonly (readonly [BonePath, offset: number])[] = [
  ['translation', TRANSLATION],
  ['rotation', ROTATION],
  ['scale', SCALE],
];

/** One channel's keys. It takes no memory for them until it first moves. */
class Channel {
  readonly width: number;
  values: Float32Array | undefined;
  readonly #first: Float32Array;
  #tolerance = 0;

  constructor(
    readonly node: number,
    readonly path: BonePath,
    readonly source: Float32Array,
    readonly offset: number,
    readonly rest: readonly number[],
  ) {
    this.width = rest.length;
    this.#first = new Float32Array(this.width);
  }

  begin(): void {
    this.#first.set(this.source.subarray(this.offset, this.offset + this.width));
    this.#tolerance = ROUNDING * Math.max(1, Math.hypot(...this.#first));
  }

  hasMoved(): boolean {
    for (let i = 0; i < this.width; i++) {
      if (Math.abs(this.source[this.offset + i] - this.#first[i]) > this.#tolerance) return true;
    }
    return false;
  }

  /** `count` keys of the first value. */
  held(count: number): Float32Array {
    const values = new Float32Array(count * this.width);
    for (let i = 0; i < values.length; i++) values[i] = this.#first[i % this.width];
    return values;
  }

  get staysAtRest(): boolean {
    return !this.values && this.rest.every((value, i) => Math.abs(value - this.#first[i]) <= this.#tolerance);
  }
}

/** Of unit length, as glTF demands, and each the short way from the one before. */
function tidyRotations(values: Float32Array): Float32Array {
  for (let at = 0; at < values.length; at += 4) {
    let squared = 0;
    let dot = 0;
    for (let i = at; i < at + 4; i++) {
      squared += values[i] * values[i];
      if (at > 0) dot += values[i] * values[i - 4];
    }
    const factor = (dot < 0 ? -1 : 1) / Math.sqrt(squared);
    for (let i = at; i < at + 4; i++) values[i] *= factor;
  }
  return values;
}

/** Records the local transforms of nodes on each tick, as the tracks of one animation. */
export class NodeTracks {
  readonly #channels: Channel[] = [];
  readonly #keyCount: number;
  readonly #dt: number;
  #keyBytes = 0;

  constructor(ticks: number, dt: number) {
    this.#keyCount = ticks + 1;
    this.#dt = dt;
  }

  /** Follows a transform that its owner keeps up to date in `source`, laid out as a joint of a pose from `offset`. */
  follow(node: number, rest: Transform, source: Float32Array, offset: number): void {
    for (const [path, part] of PARTS) this.#channels.push(new Channel(node, path, source, offset + part, rest[path]));
  }

  record(tick: number): void {
    for (let c = 0; c < this.#channels.length; c++) {
      const channel = this.#channels[c];
      if (tick === 0) channel.begin();
      else if (!channel.values && channel.hasMoved()) this.#makeRoom(channel);
      const { values, width, source, offset } = channel;
      if (values) for (let i = 0; i < width; i++) values[tick * width + i] = source[offset + i];
    }
  }

  /** A channel that holds still has two keys, or none if it is at rest. The first is always there, for the length. */
  tracks(): Track[] {
    const allTimes = Float32Array.from({ length: this.#keyCount }, (_, tick) => tick * this.#dt);
    const endTimes = Float32Array.of(0, allTimes[this.#keyCount - 1]);
    return this.#channels
      .filter((channel, i) => i === 0 || !channel.staysAtRest)
      .map((channel) => {
        const { node, path, width } = channel;
        const times = channel.values ? allTimes : endTimes;
        const keys = channel.values ?? channel.held(times.length);
        const values = path === 'rotation' ? tidyRotations(keys) : keys;
        return { bone: node, path, interpolation: 'LINEAR', width, times, values };
      });
  }

  #makeRoom(channel: Channel): void {
    this.#keyBytes += this.#keyCount * channel.width * Float32Array.BYTES_PER_ELEMENT;
    if (this.#keyBytes > MOST_KEY_BYTES) {
      throw new InputError(
        `the pose of ${this.#keyCount - 1} ticks is over the limit of 1 GB. Leave it out of --outputs, or lower --fps.`,
      );
    }
    channel.values = channel.held(this.#keyCount);
  }
}
