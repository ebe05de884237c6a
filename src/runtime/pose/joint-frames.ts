import type { Clip } from '../../clip/clip.js';
import { SampledClip, sampleBone, tracksByBone } from '../../clip/sampling.js';
import { asQuat, asVec3, isConstant, sampleTrack } from '../../clip/track.js';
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
import type { RuntimeSkeleton } from './skeleton.js';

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
  const local = new Float32Array(times.length * count * FLOATS_PER_JOINT);
  const model = new Float32Array(local.length);
  const sampled = new SampledClip(rig.skeleton, clip, times, rig.sceneToRig);
  sources.forEach((source, joint) => {
    if (source.kind === 'local') sampleLocally(local, skeleton, joint, source, clip, times);
    for (let frame = 0; frame < times.length; frame++) {
      const own = frame * count + joint;
      const parent = frame * count + parents[joint];
      if (source.kind === 'local') composeJoint(model, own, model, parent, local, own);
      else if (source.kind === 'origin')
        for (const out of [local, model]) writeJoint(out, own, affine.IDENTITY_TRANSFORM);
      else {
        if (source.kind === 'virtual') copyJoint(model, own, model, frame * count + source.target);
        else {
          const placed = affine.multiply(toModel[frame], sampled.transformsOf(source.bone)[frame]);
          writeJoint(model, own, toJointSpace(source.link, placed));
        }
        if (source.target !== undefined)
          model.fill(1, own * FLOATS_PER_JOINT + SCALE, own * FLOATS_PER_JOINT + SCALE + 3);
        relateJoint(local, own, model, parent, model, own);
      }
    }
  });
  return { local, model };
}

/** Most of the time goes here, so only the channels that change are read on each frame. */
function sampleLocally(
  out: Float32Array,
  { rig, rest }: RuntimeSkeleton,
  joint: number,
  { bone, link }: { bone: number; link: BoneLink },
  clip: Clip,
  times: readonly number[],
): void {
  const count = rest.length / FLOATS_PER_JOINT;
  writeJoint(out, joint, toAnchorSpace(link, sampleBone(rig.skeleton, clip, bone, times[0])));
  for (let frame = 1; frame < times.length; frame++) copyJoint(out, frame * count + joint, out, joint);
  for (const track of Object.values(tracksByBone(clip).get(bone) ?? {})) {
    if (isConstant(track)) continue;
    const { path } = track;
    const part = path === 'rotation' ? ROTATION : path === 'scale' ? SCALE : TRANSLATION;
    for (let frame = 1; frame < times.length; frame++) {
      const key = sampleTrack(track, clip.start + times[frame]);
      const value =
        path === 'rotation'
          ? rotationInAnchor(link, asQuat(key))
          : path === 'scale'
            ? overEach(asVec3(key), link.restScale)
            : translationInAnchor(link, asVec3(key));
      const at = (frame * count + joint) * FLOATS_PER_JOINT + part;
      for (let i = 0; i < value.length; i++) out[at + i] = value[i];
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
