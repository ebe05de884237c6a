import type { Asset } from '../../clip/asset.js';
import { type Clip, createClip } from '../../clip/clip.js';
import { tracksByBone } from '../../clip/sampling.js';
import { BONE_PATHS, createTrack } from '../../clip/track.js';
import { InputError, quote } from '../../errors.js';
import type { Skeleton } from '../../rig/skeleton.js';

/** A clip of another file, keyed for the bones of `skeleton` that have the same names. */
export function onSkeleton(clip: Clip, source: Asset, skeleton: Skeleton, warn: (message: string) => void): Clip {
  if (source.skeleton === skeleton) return clip;
  const bonesByLabel = new Map(skeleton.labels.map((label, bone) => [label, bone]));
  const matches = source.skeleton.labels.map((label) => bonesByLabel.get(label));
  if (matches.every((bone) => bone === undefined)) {
    throw new InputError('the file of the base has no bone of the same name as one here. Use a base on the same rig.');
  }
  const missing = skeleton.bones.findIndex(({ isJoint }, bone) => isJoint && !matches.includes(bone));
  if (missing >= 0)
    warn(`the file of the base has no bone ${quote(skeleton.labels[missing])}, so its base is its rest pose`);

  const keyed = clip.tracks.flatMap((track) => {
    const bone = matches[track.bone];
    return bone === undefined ? [] : [{ ...track, bone, channel: undefined }];
  });
  // What the base does not key is at its own file's rest pose.
  const resting = matches.flatMap((bone, from) =>
    BONE_PATHS.flatMap((path) => {
      if (bone === undefined || tracksByBone(clip).get(from)?.[path]) return [];
      const value = source.skeleton.bones[from].rest[path];
      const isSame = value.every((part, i) => part === skeleton.bones[bone].rest[path][i]);
      return isSame ? [] : [createTrack(bone, path, [clip.start], [value])];
    }),
  );
  return { ...createClip(clip.name, [...keyed, ...resting], clip.data), start: clip.start, duration: clip.duration };
}
