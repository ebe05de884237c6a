import type { Motion } from '../../analysis/motion.js';
import { type Clip, withTracks } from '../../clip/clip.js';
import { mapKeys } from '../../clip/keys.js';
import { editPose } from '../../clip/pose-edit.js';
import { tracksByBone } from '../../clip/sampling.js';
import { asQuat, asVec3, BONE_PATHS, type BonePath, createTrack, type Track } from '../../clip/track.js';
import type { Affine, Transform } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import * as vec3 from '../../math/vec3.js';
import type { Rig } from '../../rig/rig.js';
import { NO_PARENT } from '../../rig/skeleton.js';
import type { Symmetry } from './symmetry.js';

type ChannelMaps = Record<BonePath, (value: readonly number[]) => readonly number[]>;

/** A channel without keys gets none for less than this: in metres, in degrees and as a share of a scale. */
const UNSEEN = { translation: 2e-5, rotation: 2e-3, scale: 1e-4 };

/**
 * The clip with each of `bones` playing the mirror image of its twin. Where twins hang from twins, that is one
 * linear map of the twin's keys, so their times and interpolation stay. Any others are placed frame by frame.
 */
export function mirrorTracks(motion: Motion, symmetry: Symmetry, bones: ReadonlySet<number>): Clip {
  const { rig, clip } = motion;
  const { twins, reflection, toTwin } = symmetry;
  const holders = holdersOf(motion, symmetry);
  const mirrored = new Set<number>();
  const placed = new Map<number, readonly Affine[]>();
  const tracks: Track[] = [];
  for (const bone of rig.skeleton.order) {
    const twin = twins.get(bone);
    if (twin === undefined || holders.has(bone) || !bones.has(bone)) continue;
    const [parent, twinParent] = [bone, twin].map((each) => rig.skeleton.bones[each].parent);
    const holder = parent === twinParent ? holders.get(parent) : undefined;
    if (!holder && twins.get(parent) !== twinParent) {
      // A bone on a limb that was paired with itself has no other side to go to, so it keeps its own keys.
      if (twin === bone) continue;
      const reflected = (m: Affine): Affine => affine.multiply(reflection, affine.multiply(m, toTwin(bone)));
      placed.set(bone, motion.frames.transformsOf(twin).map(reflected));
      continue;
    }
    const inParent = holder
      ? affine.multiply(affine.invert(holder), affine.multiply(reflection, holder))
      : toTwin(twinParent);
    const [own, other] = [bone, twin].map((each) => rig.skeleton.bones[each].rest);
    mirrored.add(bone);
    tracks.push(...mappedTracks(motion, bone, twin, channelMaps(inParent, toTwin(bone), own, other)));
  }
  const mapped = withTracks(clip, inPlaceOf(clip, mirrored, tracks));
  return placed.size > 0 ? editPose({ rig, clip: mapped }, { times: motion.frames.times, inRigSpace: placed }) : mapped;
}

/** The nodes that only hold the character, in rig space. They get no keys: what they hold is reflected inside them. */
function holdersOf({ rig, clip }: Motion, { twins }: Symmetry): Map<number, Affine> {
  const holders = new Map([[NO_PARENT, rig.sceneToRig]]);
  for (const bone of rig.skeleton.order) {
    const { parent, rest, isJoint } = rig.skeleton.bones[bone];
    const above = holders.get(parent);
    const isBody = (isJoint && bone !== rig.roles.root) || (twins.get(bone) ?? bone) !== bone;
    if (!above || isBody || tracksByBone(clip).has(bone)) continue;
    const transform = affine.multiply(above, affine.fromTransform(rest));
    if (affine.determinant(transform) !== 0) holders.set(bone, transform);
  }
  return holders;
}

/** For inParent · twin's transform · toTwin, split so that the bone keeps the signs of its own scale. */
function channelMaps(inParent: Affine, toTwin: Affine, own: Transform, twin: Transform): ChannelMaps {
  const scaling = (scale: readonly number[]): Affine => affine.compose(vec3.ZERO, quat.IDENTITY, asVec3(scale));
  const [ownScale, twinScale] = [own, twin].map(({ scale }) => scale.map((value) => value || 1));
  const axes = affine.multiply(scaling(twinScale), affine.multiply(toTwin, affine.invert(scaling(ownScale))));
  const [before, after] = [rotationIn(inParent), rotationIn(axes)];
  const twinAxes = [0, 1, 2].map((axis) => {
    const sizes = affine.axisOf(axes, axis).map(Math.abs);
    return sizes.indexOf(Math.max(...sizes));
  });
  // Of q and −q, the one that leaves the rest rotation in its own hemisphere.
  const atRest = quat.multiply(before, quat.multiply(twin.rotation, after));
  const sign = quat.dot(atRest, own.rotation) < 0 ? -1 : 1;
  return {
    translation: (value) => affine.transformPoint(inParent, asVec3(value)),
    rotation: (value) => quat.multiply(before, quat.multiply(asQuat(value), after)).map((part) => sign * part),
    scale: (value) => twinAxes.map((from, axis) => (ownScale[axis] * value[from]) / twinScale[from]),
  };
}

/** A reflection is a rotation with every axis reversed, and two such reversals cancel. */
function rotationIn(map: Affine): Quat {
  return affine.rotationOf(affine.determinant(map) < 0 ? map.map((value) => -value) : map);
}

function mappedTracks({ rig, clip }: Motion, bone: number, twin: number, maps: ChannelMaps): Track[] {
  return BONE_PATHS.flatMap((path) => {
    const track = tracksByBone(clip).get(twin)?.[path];
    if (track) return [{ ...mapKeys(track, maps[path]), bone, channel: undefined }];
    const value = maps[path](rig.skeleton.bones[twin].rest[path]);
    const times = clip.duration > 0 ? [clip.start, clip.start + clip.duration] : [clip.start];
    return isAtRest(rig, bone, path, value)
      ? []
      : [
          createTrack(
            bone,
            path,
            times,
            times.map(() => value),
          ),
        ];
  });
}

function isAtRest(
  { skeleton, standing, sceneToRig }: Rig,
  bone: number,
  path: BonePath,
  value: readonly number[],
): boolean {
  const { rest, parent } = skeleton.bones[bone];
  if (path === 'rotation') return quat.angleBetweenDegrees(asQuat(value), rest.rotation) < UNSEEN.rotation;
  const unit =
    path === 'scale' ? 1 / vec3.length(rest.scale) : vec3.length(affine.axisOf(standing[parent] ?? sceneToRig, 0));
  return !(vec3.distance(asVec3(value), rest[path]) * unit >= UNSEEN[path]);
}

/** All of the clip's tracks, with `tracks` for those of `bones`. A channel that stays keeps its place. */
function inPlaceOf(clip: Clip, bones: ReadonlySet<number>, tracks: readonly Track[]): Track[] {
  const keyOf = ({ bone, path }: Track): string => `${bone} ${path}`;
  const unplaced = new Map(tracks.map((track) => [keyOf(track), track]));
  const kept = clip.tracks.flatMap((old) => {
    if (old.path === 'other' || !bones.has(old.bone)) return [old];
    const track = unplaced.get(keyOf(old));
    unplaced.delete(keyOf(old));
    return track ? [{ ...track, channel: old.channel }] : [];
  });
  return [...kept, ...unplaced.values()];
}
