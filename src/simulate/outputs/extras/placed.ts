import { IDENTITY_TRANSFORM, type Transform } from '../../../math/affine.js';
import { readJoint, writeJoint } from '../../../runtime/pose/joint-math.js';
import { FLOATS_PER_JOINT, ROTATION } from '../../../runtime/pose/pose.js';
import { NodeTracks } from '../node-tracks.js';
import type { PoseScene } from './scene.js';

/** Something rigid in the world, whose fields change in place. */
export interface Placed {
  readonly position: ArrayLike<number>;
  readonly rotation: ArrayLike<number>;
}

/** Records where things are on each tick. Make it at time 0. */
export class PlacedTracks {
  /** Where each of them was at time 0. */
  readonly starts: readonly Transform[];
  readonly #things: readonly Placed[];
  readonly #joints: Float32Array;
  readonly #tracks: NodeTracks;

  constructor(things: readonly Placed[], ticks: number, dt: number) {
    this.#things = things;
    this.#joints = new Float32Array(things.length * FLOATS_PER_JOINT);
    this.#tracks = new NodeTracks(ticks, dt);
    for (const i of things.keys()) writeJoint(this.#joints, i, IDENTITY_TRANSFORM);
    this.#read();
    this.starts = things.map((_, i) => readJoint(this.#joints, i));
    for (const [i, start] of this.starts.entries()) this.#tracks.follow(i, start, this.#joints, i * FLOATS_PER_JOINT);
  }

  record(tick: number): void {
    this.#read();
    this.#tracks.record(tick);
  }

  /** `nodes` has one for each thing, which rests at its start. */
  animate(scene: PoseScene, nodes: readonly number[]): void {
    for (const track of this.#tracks.tracks()) scene.animate({ ...track, bone: nodes[track.bone] });
  }

  #read(): void {
    for (let n = 0; n < this.#things.length; n++) {
      const { position, rotation } = this.#things[n];
      for (let i = 0; i < 3; i++) this.#joints[n * FLOATS_PER_JOINT + i] = position[i];
      for (let i = 0; i < 4; i++) this.#joints[n * FLOATS_PER_JOINT + ROTATION + i] = rotation[i];
    }
  }
}
