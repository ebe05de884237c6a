import { quat } from 'gl-matrix';
import * as affine from '../../math/affine.js';
import { createFilePose, type FilePose } from '../../runtime/pose/file-pose.js';
import { createRotation, yawRotation } from '../../runtime/pose/mesh-space.js';
import { FLOATS_PER_JOINT, ROTATION, SCALE, TRANSLATION } from '../../runtime/pose/pose.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Character } from '../character/character.js';
import { AttachedMesh } from './extras/attached-mesh.js';
import { CameraExtra } from './extras/camera.js';
import type { PoseExtra } from './extras/scene.js';
import { SolidsExtra } from './extras/solids.js';
import { WornParts } from './extras/worn-parts.js';
import { NodeTracks } from './node-tracks.js';
import { buildPoseFile, originNodeOf } from './pose-file.js';
import type { ByteSink } from './text-stream.js';
import type { OutputWriter } from './writer.js';

/** pose.glb: the character and what is around it, with one animation, which has a key for time 0 and for each tick. */
export class PoseWriter implements OutputWriter {
  readonly #sink: ByteSink;
  readonly #character: Character;
  readonly #tracks: NodeTracks;
  readonly #filePose: FilePose;
  readonly #origin = new Float32Array(FLOATS_PER_JOINT);
  readonly #originRotation = this.#origin.subarray(ROTATION, ROTATION + 4);
  readonly #sceneToRig: Float64Array;
  readonly #extras: readonly PoseExtra[];
  readonly #yaw = createRotation();

  constructor(sink: ByteSink, character: Character, ticks: number, dt: number) {
    const { rig } = character.skeleton;
    const rest = affine.decompose(rig.sceneToRig);
    this.#sink = sink;
    this.#character = character;
    this.#filePose = createFilePose(character.skeleton);
    this.#sceneToRig = Float64Array.from(rest.rotation);
    this.#origin.set(rest.scale, SCALE);
    this.#extras = [
      ...(character.parts ? [new WornParts(character.parts.meshes, ticks, dt)] : []),
      ...character.attachments.map((attachment) => new AttachedMesh(attachment, ticks, dt)),
      new SolidsExtra(ticks, dt),
      new CameraExtra(ticks, dt),
    ];
    this.#tracks = new NodeTracks(ticks, dt);
    this.#tracks.follow(originNodeOf(rig), rest, this.#origin, 0);
    this.#filePose.bones.forEach((bone, i) => {
      this.#tracks.follow(bone, rig.skeleton.bones[bone].rest, this.#filePose.joints, i * FLOATS_PER_JOINT);
    });
  }

  observe(runtime: Runtime, _timeSeconds: number, tick: number): void {
    const { model, placement } = runtime;
    this.#filePose.update(model);
    for (let i = 0; i < 3; i++) this.#origin[TRANSLATION + i] = placement.origin[i];
    quat.multiply(this.#originRotation, yawRotation(this.#yaw, placement.yawDegrees), this.#sceneToRig);
    this.#tracks.record(tick);
    for (let i = 0; i < this.#extras.length; i++) this.#extras[i].observe(runtime, tick);
  }

  finish(): readonly string[] {
    const { body, skeleton } = this.#character;
    const { bytes, notices } = buildPoseFile(body, skeleton.rig, this.#tracks.tracks(), this.#extras);
    this.#sink.write(bytes);
    return notices;
  }
}
