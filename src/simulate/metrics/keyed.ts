import { quat, vec3 } from 'gl-matrix';
import { createRotation } from '../../runtime/pose/mesh-space.js';
import { CHANNEL_WIDTH } from './channels.js';
import type { Plays } from './plays.js';

/** A lighter clip moves no joint by as much as a degree in a tick. */
const LEAST_WEIGHT = 0.02;

/** The motion that the playing clips account for by their own keys, in the channels of `Channels`. */
export class KeyedMotion {
  /** On the last tick, and summed over the run. */
  readonly step: Float64Array;
  readonly total: Float64Array;
  /** For each channel, how far additives have moved it. Which way depends on the pose under them. */
  readonly added: Float64Array;
  readonly #from: Float64Array;
  readonly #to: Float64Array;
  readonly #turned = createRotation();

  constructor(width: number) {
    this.step = new Float64Array(width);
    this.total = new Float64Array(width);
    this.added = new Float64Array(width / CHANNEL_WIDTH);
    this.#from = new Float64Array(width);
    this.#to = new Float64Array(width);
  }

  /** `shown` is the sample of the final pose, in which the character faces by `yaw`. */
  advance(plays: Plays, shown: Float64Array, yaw: Float64Array): void {
    const { step, total, added } = this;
    const from = this.#from;
    const to = this.#to;
    step.fill(0);
    for (let index = 0; index < plays.count; index++) {
      const play = plays.at(index);
      const { record, weight } = play;
      if (play.fromSeconds === play.seconds || weight < LEAST_WEIGHT) continue;
      const { isAdditive } = record;
      record.keys.sample(from, to, play);
      this.#face(from, yaw);
      this.#face(to, yaw);
      for (let at = 0; at < step.length; at += CHANNEL_WIDTH) {
        const x = to[at];
        const y = to[at + 1];
        const z = to[at + 2];
        const w = to[at + 3];
        // The first channel is a point, and the others are the same whatever their sign.
        const sign = at > 0 && x * from[at] + y * from[at + 1] + z * from[at + 2] + w * from[at + 3] < 0 ? -1 : 1;
        const dx = x - sign * from[at];
        const dy = y - sign * from[at + 1];
        const dz = z - sign * from[at + 2];
        const dw = w - sign * from[at + 3];
        if (isAdditive) {
          added[at / CHANNEL_WIDTH] += weight * Math.sqrt(dx * dx + dy * dy + dz * dz + dw * dw);
          continue;
        }
        const isOpposed = at > 0 && x * shown[at] + y * shown[at + 1] + z * shown[at + 2] + w * shown[at + 3] < 0;
        const factor = isOpposed ? -weight : weight;
        step[at] += factor * dx;
        step[at + 1] += factor * dy;
        step[at + 2] += factor * dz;
        step[at + 3] += factor * dw;
      }
    }
    for (let i = 0; i < step.length; i++) total[i] += step[i];
  }

  #face(sample: Float64Array, yaw: Float64Array): void {
    const turned = this.#turned;
    vec3.transformQuat(sample, sample, yaw);
    for (let i = 0; i < 4; i++) turned[i] = sample[CHANNEL_WIDTH + i];
    quat.multiply(turned, yaw, turned);
    for (let i = 0; i < 4; i++) sample[CHANNEL_WIDTH + i] = turned[i];
  }
}
