import type { Clip } from '../../clip/clip.js';
import { SampledClip, sampleBone, tracksByBone } from '../../clip/sampling.js';
import { asQuat, asVec3, isConstant, keyValue, sampleTrack, type Track } from '../../clip/track.js';
import type { Affine } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import * as quat from '../../math/quat.js';
import {
  type BoneLink,
  overEach,
  rotationInAnchor,
  toAnchorSpace,
  toJointSpace,
  translationInAnchor,
} from './bone-link.js';
import { composeJoint, copyJoint, relateJoint, writeJoint } from './joint-math.js';
import { type AdditiveSpace, FLOATS_PER_JOINT, ROTATION, SCALE, TRANSLATION } from './pose.js';
import { ROOT_JOINT, type RuntimeSkeleton } from './skeleton.js';

/** One `Pose.joints` for each frame, in both spaces. */
export interface JointFrames {
  readonly local: Float32Array;
  readonly model: Float32Array;
}

/** The clip at each of `times`, with `toModel` taking each frame from rig space to mesh space. */
export function sampleJoints(
  skeleton: RuntimeSkeleton,
  clip: Clip,
  times: readonly number[],
  toModel: readonly Affine[],
): JointFrames {
  const { rig, sources, parents } = skeleton;
  const count = sources.length;
  const size = count * FLOATS_PER_JOINT;
  const local = new Float32Array(times.length * size);
  const model = new Float32Array(local.length);

  // Most channels never change, so the first frame is copied to the others and only the rest are read again.
  writeJoint(local, ROOT_JOINT, affine.IDENTITY_TRANSFORM);
  const locals = sources.flatMap((source, joint) => (source.kind === 'local' ? [{ ...source, joint }] : []));
  for (const { joint, bone, link } of locals) {
    writeJoint(local, joint, toAnchorSpace(link, sampleBone(rig.skeleton, clip, bone, times[0])));
  }
  for (let at = size; at < local.length; at += size) local.copyWithin(at, 0, size);
  const clipTimes = times.map((time) => clip.start + time);
  for (const { joint, bone, link } of times.length > 1 ? locals : []) {
    for (const track of Object.values(tracksByBone(clip).get(bone) ?? {})) {
      if (!isConstant(track)) writeChannel(local.subarray(joint * FLOATS_PER_JOINT), size, track, link, clipTimes);
    }
  }

  const sampled = new SampledClip(rig.skeleton, clip, times, rig.sceneToRig);
  sources.forEach((source, joint) => {
    if (source.kind === 'origin') {
      for (let frame = 0; frame < times.length; frame++) copyJoint(model, frame * count, local, joint);
    } else if (source.kind === 'local') composeFrames(local, model, count, joint, parents[joint]);
    else {
      for (let frame = 0; frame < times.length; frame++) {
        const own = frame * count + joint;
        if (source.kind === 'virtual') copyJoint(model, own, model, frame * count + source.target);
        else {
          const placed = affine.multiply(toModel[frame], sampled.transformsOf(source.bone)[frame]);
          writeJoint(model, own, toJointSpace(source.link, placed));
        }
        if (source.target !== undefined) for (let i = 0; i < 3; i++) model[own * FLOATS_PER_JOINT + SCALE + i] = 1;
        relateJoint(local, own, model, frame * count + parents[joint], model, own);
      }
    }
  });
  return { local, model };
}

function composeFrames(local: Float32Array, model: Float32Array, count: number, joint: number, parent: number): void {
  for (let first = 0; first * FLOATS_PER_JOINT < local.length; first += count) {
    composeJoint(model, first + joint, model, first + parent, local, first + joint);
  }
}

/** One track at each of its glTF `times`, into frames that are `stride` floats apart. */
function writeChannel(out: Float32Array, stride: number, track: Track, link: BoneLink, times: readonly number[]): void {
  const isBaked = track.times.length === times.length && track.interpolation === 'LINEAR';
  for (let frame = 1; frame < times.length; frame++) {
    const isOnKey = isBaked && Math.abs(track.times[frame] - times[frame]) < 1e-6;
    const key = isOnKey ? keyValue(track, frame) : sampleTrack(track, times[frame]);
    if (track.path === 'rotation') {
      const rotation = rotationInAnchor(link, asQuat(key));
      const size = Math.sqrt(quat.dot(rotation, rotation));
      for (let i = 0; i < 4; i++) out[frame * stride + ROTATION + i] = size > 0 ? rotation[i] / size : quat.IDENTITY[i];
    } else {
      const isScale = track.path === 'scale';
      const value = isScale ? overEach(asVec3(key), link.restScale) : translationInAnchor(link, asVec3(key));
      for (let i = 0; i < 3; i++) out[frame * stride + (isScale ? SCALE : TRANSLATION) + i] = value[i];
    }
  }
}

/** `source` less `base`, which has as many frames or only one. */
export function subtractFrames(source: JointFrames, base: JointFrames, space: AdditiveSpace): Float32Array {
  const out = new Float32Array(source.local.length);
  const [a, b] = space === 'mesh' ? [source.model, base.model] : [source.local, base.local];
  for (let at = 0; at < out.length; at += FLOATS_PER_JOINT) {
    const from = at % b.length;
    for (let i = 0; i < 3; i++) {
      out[at + i] = source.local[at + i] - base.local[from + i];
      const scale = base.local[from + SCALE + i];
      out[at + SCALE + i] = scale === 0 ? 0 : source.local[at + SCALE + i] / scale - 1;
    }
    const r = at + ROTATION;
    const s = from + ROTATION;
    const turn = quat.difference([a[r], a[r + 1], a[r + 2], a[r + 3]], [b[s], b[s + 1], b[s + 2], b[s + 3]]);
    for (let i = 0; i < 4; i++) out[r + i] = turn[i];
  }
  return out;
}

/** Puts each rotation in the hemisphere of the frame before, and the first frame's in that of the identity. */
export function alignRotations(frames: Float32Array, floatsPerFrame: number): Float32Array {
  for (let at = ROTATION; at < frames.length; at += FLOATS_PER_JOINT) {
    let agreement = 0;
    if (at < floatsPerFrame) agreement = frames[at + 3];
    else for (let i = at; i < at + 4; i++) agreement += frames[i] * frames[i - floatsPerFrame];
    if (agreement < 0) for (let i = at; i < at + 4; i++) frames[i] = 0 - frames[i];
  }
  return frames;
}
