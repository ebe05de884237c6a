import { type Clip, createClip } from '../../clip/clip.js';
import { asQuat, asVec3, createTrack, isConstant, keyValue, type Track } from '../../clip/track.js';
import type { Transform } from '../../math/affine.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { tabulate } from '../../math/series.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { createSkeleton, NO_PARENT, type Skeleton } from '../../rig/skeleton.js';
import type { Joint } from './hierarchy.js';
import type { Bvh } from './parse.js';

/** One BVH file as a clip. Each track has a key for every frame. */
export interface Take {
  /** At rest in the zero pose: the offsets, with no rotation. */
  readonly skeleton: Skeleton;
  readonly clip: Clip;
  readonly frames: number;
  readonly fps: number;
}

const AXES = [vec3.X_AXIS, vec3.Y_AXIS, vec3.Z_AXIS];

export function rotationAt({ values, columns }: Bvh, { rotations }: Joint, frame: number): Quat {
  let rotation = quat.IDENTITY;
  for (const { axis, column } of rotations) {
    rotation = quat.multiply(rotation, quat.fromAxisDegrees(AXES[axis], values[frame * columns + column]));
  }
  return rotation;
}

function translationAt({ values, columns }: Bvh, joint: Joint, frame: number, isAdded: boolean): Vec3 {
  const translation = [...joint.offset];
  for (const { axis, column } of joint.positions) {
    translation[axis] = values[frame * columns + column] + (isAdded ? joint.offset[axis] : 0);
  }
  return asVec3(translation);
}

/** Position channels replace the OFFSET, except from the exporters whose skeletons would then collapse to a point. */
export function addsPositions(bvh: Bvh): boolean {
  const bones = bvh.joints.filter(
    ({ parent, positions, offset }) => parent !== NO_PARENT && positions.length > 0 && vec3.length(offset) > 0,
  );
  const collapsed = bones.filter(
    (joint) => vec3.length(translationAt(bvh, joint, bvh.frames - 1, false)) < 0.25 * vec3.length(joint.offset),
  );
  return collapsed.length > bones.length / 2;
}

/** The frames from `first` up to but not including `end`, starting at time 0. */
export function createTake(name: string, bvh: Bvh, first: number, end: number): Take {
  const frames = end - first;
  const times = Float32Array.from(tabulate(frames, (i) => i / bvh.fps));
  const isAdded = addsPositions(bvh);
  const tracks: Track[] = [];
  const bones = bvh.joints.map((joint, bone) => {
    const addTrack = (path: Track['path'], keyAt: (frame: number) => readonly number[]): Track => {
      const keys = tabulate(frames, (i) => keyAt(first + i));
      return tracks[tracks.push(createTrack(bone, path, times, keys)) - 1];
    };
    let translation = joint.offset;
    if (joint.positions.length > 0) {
      const track = addTrack('translation', (frame) => translationAt(bvh, joint, frame, isAdded));
      // Some exporters leave the OFFSET at zero and give the bone's length in its channels.
      if (isConstant(track) || vec3.length(translation) === 0) translation = asVec3(keyValue(track, 0));
    }
    if (joint.rotations.length > 0) addTrack('rotation', (frame) => rotationAt(bvh, joint, frame));
    const rest = { translation, rotation: quat.IDENTITY, scale: vec3.ONE };
    return { name: joint.name, parent: joint.parent, rest, isJoint: true };
  });
  return { skeleton: createSkeleton(bones), clip: createClip(name, tracks), frames, fps: bvh.fps };
}

export function withRest(skeleton: Skeleton, pose: readonly Transform[]): Skeleton {
  return { ...skeleton, bones: skeleton.bones.map((bone, i) => ({ ...bone, rest: pose[i] })) };
}

/** The same motion in other axes and units. Each joint's own axes turn too, so the zero pose still has no rotation. */
export function convertTake(take: Take, turn: Quat, scale: number): Take {
  const move = (v: Vec3): Vec3 => vec3.scale(quat.rotate(turn, v), scale);
  const tracks = take.clip.tracks.map((track) => {
    if (track.path === 'rotation' && turn === quat.IDENTITY) return track;
    const keys = tabulate(take.frames, (i) => {
      const key = keyValue(track, i);
      if (track.path === 'translation') return move(asVec3(key));
      return quat.difference(quat.multiply(turn, asQuat(key)), turn);
    });
    return createTrack(track.bone, track.path, track.times, keys);
  });
  const pose = take.skeleton.bones.map(({ rest }) => ({ ...rest, translation: move(rest.translation) }));
  return { ...take, skeleton: withRest(take.skeleton, pose), clip: { ...take.clip, tracks } };
}
