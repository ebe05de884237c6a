import type { Asset } from '../../clip/asset.js';
import { type Clip, withTracks } from '../../clip/clip.js';
import type { Track } from '../../clip/track.js';
import type { Affine } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import { minimum } from '../../math/series.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Rig } from '../../rig/rig.js';
import { type Bone, createSkeleton, restPose, worldPose } from '../../rig/skeleton.js';
import { bodyOf } from './body.js';

/** In leg lengths: feet this near a height stand on it. */
const NEAR_FLOOR = 0.2;

/** The asset with a root bone above the body, if it lacks one. Nothing moves. */
export function withRootBone(asset: Asset, rig: Rig): Asset {
  if (rig.roles.root !== undefined) return asset;
  const { skeleton, clips } = asset;
  const { holder, tops } = bodyOf(rig, clips);
  // The user's rig file says that this one is no root, and would say so of another.
  if (tops.length === 0 || tops.some((top) => skeleton.bones[top].name === 'root')) return asset;

  const offset = offsetToFloor(rig, worldPose(skeleton, restPose(skeleton), rig.sceneToRig)[holder] ?? rig.sceneToRig);
  const root = skeleton.bones.length;
  const bones = skeleton.bones.map((bone, index): Bone => {
    if (!tops.includes(index)) return bone;
    return { ...bone, parent: root, rest: { ...bone.rest, translation: vec3.subtract(bone.rest.translation, offset) } };
  });
  const isJoint = skeleton.bones.some((bone) => bone.isJoint);
  bones.push({ name: 'root', parent: holder, rest: { ...affine.IDENTITY_TRANSFORM, translation: offset }, isJoint });
  const isShifted = (track: Track): boolean =>
    offset !== vec3.ZERO && track.path === 'translation' && tops.includes(track.bone);
  return {
    ...asset,
    skeleton: createSkeleton(bones),
    clips: clips.map((clip) =>
      clip.data.additive ? clip : mapTracks(clip, isShifted, (track) => shifted(track, offset)),
    ),
  };
}

/** In the holder's space. Some exporters put the node that holds a rig at its hips, where no root should be. */
function offsetToFloor({ roles, standing, legLengthMeters }: Rig, holder: Affine): Vec3 {
  const feet = [roles.foot_l, roles.foot_r, roles.ball_l, roles.ball_r].filter((bone) => bone !== undefined);
  const lowest = minimum(feet.map((bone) => affine.originOf(standing[bone])[1]));
  const [x, y, z] = affine.originOf(holder);
  const slack = NEAR_FLOOR * legLengthMeters;
  if (y <= lowest + slack) return vec3.ZERO;
  return affine.transformPoint(affine.invert(holder), [x, Math.abs(lowest) < slack ? 0 : lowest, z]);
}

function shifted(track: Track, offset: Vec3): Track {
  const isTangent = (i: number): boolean => track.interpolation === 'CUBICSPLINE' && Math.floor(i / 3) % 3 !== 1;
  return { ...track, values: track.values.map((value, i) => (isTangent(i) ? value : value - offset[i % 3])) };
}

/**
 * The asset with a root that can move and leave the mesh behind. Where vertices follow the root itself, a new bone
 * takes over its name, place, keys and children, and the old one hangs from that with the vertices alone.
 */
export function withBareRoot(asset: Asset, rig: Rig): Asset {
  const { skeleton, clips } = asset;
  const old = rig.roles.root;
  if (old === undefined) return withRootBone(asset, rig);
  const was = skeleton.bones[old];
  if (!was.hasMesh && !(was.isJoint && asset.weightedBones?.().has(old))) return asset;

  const root = skeleton.bones.length;
  const bones = skeleton.bones.map((bone): Bone => (bone.parent === old ? { ...bone, parent: root } : bone));
  bones[old] = { ...was, name: `${was.name}_mesh`, parent: root, rest: affine.IDENTITY_TRANSFORM };
  bones.push({ ...was, hasMesh: false });
  const movesRoot = (track: Track): boolean => track.bone === old && track.path !== 'other';
  return {
    ...asset,
    skeleton: createSkeleton(bones),
    clips: clips.map((clip) => mapTracks(clip, movesRoot, (track) => ({ ...track, bone: root }))),
  };
}

function mapTracks(clip: Clip, isChosen: (track: Track) => boolean, map: (track: Track) => Track): Clip {
  if (!clip.tracks.some(isChosen)) return clip;
  return withTracks(
    clip,
    clip.tracks.map((track) => (isChosen(track) ? map(track) : track)),
  );
}
