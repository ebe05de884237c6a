// One frame of a blended character, in our jobs and in three.js: 65 joints, 4 clips sampled, blended, taken to model space.
import * as three from 'three';
import { createPoseArena } from '../src/runtime/pose/arena.js';
import type { CompiledClip } from '../src/runtime/pose/compiled-clip.js';
import { FLOATS_PER_JOINT, ROTATION, SCALE, TRANSLATION } from '../src/runtime/pose/pose.js';

const WEIGHTS = [0.4, 0.3, 0.2, 0.1];
const DURATION_SECONDS = 2;
const TIMES = Float32Array.from({ length: 30 * DURATION_SECONDS + 1 }, (_, key) => key / 30);
const TICK_SECONDS = 1 / 61;
/** three.js blends by a chain of slerps and we by a weighted sum, which differ a little. */
const MOST_DISAGREEMENT_METERS = 0.001;

/** Most exporters key every channel. An optimizer leaves the rotations and the hips' position, which spares three.js. */
export type Keyed = 'every channel' | 'rotations';

/** The parents in Mixamo's skeleton. */
function humanoid(): Int32Array {
  const parents: number[] = [];
  const chain = (from: number, length: number): number =>
    length === 0 ? from : chain(parents.push(from) - 1, length - 1);
  const chest = chain(-1, 4);
  chain(chest, 3);
  for (let side = 0; side < 2; side++) {
    const hand = chain(chest, 4);
    for (let finger = 0; finger < 5; finger++) chain(hand, 4);
    chain(0, 5);
  }
  return Int32Array.from(parents);
}

const PARENTS = humanoid();

function jointAt(joint: number, seconds: number, clip: number, keyed: Keyed): number[] {
  const wave = (phase: number): number => Math.sin(Math.PI * seconds + 1.7 * joint + 0.9 * clip + phase);
  const rotation = new three.Quaternion().setFromEuler(new three.Euler(0.2 * wave(0), 0.2 * wave(2), 0.2 * wave(4)));
  const shift = keyed === 'every channel' || joint === 0 ? 0.01 * wave(1) : 0;
  const size = keyed === 'every channel' ? 1 + 0.01 * wave(3) : 1;
  return [shift, 0.1, 0, 0, ...rotation, size, size, size, 0];
}

function ours(clips: readonly number[][][][]) {
  const arena = createPoseArena({ parents: PARENTS, rest: Float32Array.from(clips[0][0].flat()) });
  const samplers = clips.map((keys) => {
    const frames = Float32Array.from(keys.flat(2));
    const clip = { name: 'clip', duration: DURATION_SECONDS, times: TIMES, frames, curves: new Map() };
    return arena.createSampler(clip as unknown as CompiledClip);
  });
  const [pose, other, model] = [arena.createPose(), arena.createPose(), arena.createPose()];
  let ticks = 0;
  const step = (): void => {
    const seconds = (++ticks * TICK_SECONDS) % DURATION_SECONDS;
    samplers[0].sample(pose, seconds);
    arena.scale(pose, WEIGHTS[0]);
    for (let i = 1; i < samplers.length; i++) {
      samplers[i].sample(other, seconds);
      arena.accumulate(pose, other, WEIGHTS[i]);
    }
    arena.normalize(pose);
    arena.toModel(model, pose);
  };
  return { step, model };
}

function peer(clips: readonly number[][][][], keyed: Keyed) {
  const bones = clips[0][0].map((rest, joint) => {
    const bone = new three.Bone();
    bone.name = `joint${joint}`;
    bone.position.fromArray(rest);
    return bone;
  });
  for (const [joint, bone] of bones.entries()) bones[PARENTS[joint]]?.add(bone);
  const mixer = new three.AnimationMixer(bones[0]);
  clips.forEach((keys, i) => {
    const tracks = bones.flatMap(({ name }, joint) => {
      const values = (start: number, count: number) => keys.flatMap((key) => key[joint].slice(start, start + count));
      return [
        new three.QuaternionKeyframeTrack(`${name}.quaternion`, TIMES, values(ROTATION, 4)),
        new three.VectorKeyframeTrack(`${name}.position`, TIMES, values(TRANSLATION, 3)),
        new three.VectorKeyframeTrack(`${name}.scale`, TIMES, values(SCALE, 3)),
      ].slice(0, keyed === 'every channel' ? 3 : joint === 0 ? 2 : 1);
    });
    mixer
      .clipAction(new three.AnimationClip(`clip${i}`, DURATION_SECONDS, tracks))
      .setEffectiveWeight(WEIGHTS[i])
      .play();
  });
  const step = (): void => {
    mixer.update(TICK_SECONDS);
    bones[0].updateMatrixWorld();
  };
  return { step, bones };
}

/** A step of each, once they are seen to put every joint in the same place through a whole loop. */
export function fourClips(keyed: Keyed): { ours: () => void; peer: () => void } {
  const clips = WEIGHTS.map((_, clip) =>
    Array.from(TIMES, (seconds) => Array.from(PARENTS, (_parent, joint) => jointAt(joint, seconds, clip, keyed))),
  );
  const [mine, theirs] = [ours(clips), peer(clips, keyed)];
  for (let tick = 0; tick * TICK_SECONDS <= DURATION_SECONDS; tick++) {
    mine.step();
    theirs.step();
    theirs.bones.forEach((bone, joint) => {
      const position = new three.Vector3().fromArray(mine.model.joints, joint * FLOATS_PER_JOINT);
      const meters = position.distanceTo(new three.Vector3().setFromMatrixPosition(bone.matrixWorld));
      if (!(meters < MOST_DISAGREEMENT_METERS)) throw new Error(`Joint ${joint} is ${meters} m from that of three.js.`);
    });
  }
  return { ours: mine.step, peer: theirs.step };
}
