import type { Asset } from '../../clip/asset.js';
import { createClip } from '../../clip/clip.js';
import { sampleBone, tracksByBone } from '../../clip/sampling.js';
import { createTrack, isConstant, type Track } from '../../clip/track.js';
import { InputError, quote } from '../../errors.js';
import * as affine from '../../math/affine.js';
import * as quat from '../../math/quat.js';
import * as vec3 from '../../math/vec3.js';
import { createSkeleton, NO_PARENT, type Skeleton } from '../../rig/skeleton.js';
import type { Joint } from './hierarchy.js';
import type { Take } from './take.js';

const SAME_METERS = 1e-6;
const SAME_DEGREES = 1e-4;

/** Throws unless `joints` has the names and the tree of `expected`, which is from the file `source`. */
export function assertSameJoints(joints: readonly Joint[], expected: readonly Joint[], source: string): void {
  const describe = (list: readonly Joint[], i: number): string => {
    if (i >= list.length) return 'no more joints';
    const { name, parent } = list[i];
    return parent === NO_PARENT ? `the root ${quote(name)}` : `${quote(name)} under ${quote(list[parent].name)}`;
  };
  for (let i = 0; i < Math.max(joints.length, expected.length); i++) {
    if (joints[i]?.name === expected[i]?.name && joints[i].parent === expected[i].parent) continue;
    throw new InputError(
      `it has ${describe(joints, i)} where ${source} has ${describe(expected, i)}. Takes in one file must share a skeleton: use --out-dir for a file each.`,
    );
  }
}

/** Whether two takes have the same bone lengths, which is to say one actor. */
export function hasSameOffsets(a: Take, b: Take): boolean {
  return a.skeleton.bones.every(
    ({ rest }, bone) =>
      tracksByBone(a.clip).get(bone)?.translation ||
      vec3.distance(rest.translation, b.skeleton.bones[bone].rest.translation) < SAME_METERS,
  );
}

/**
 * The takes as clips of `skeleton`. What any take needs keyed is keyed in all, because some players leave an
 * unkeyed bone as the last clip had it.
 */
export function mergeTakes(skeleton: Skeleton, takes: readonly Take[]): Asset {
  const channels = skeleton.bones.flatMap((_, bone) =>
    (['translation', 'rotation'] as const)
      .filter((path) => takes.some((take) => needsKeys(skeleton, take, bone, path)))
      .map((path) => ({ bone, path })),
  );
  const clips = takes.map((take) => {
    const ends = Float32Array.from(take.frames > 1 ? [0, take.clip.duration] : [0]);
    const tracks = channels.map(({ bone, path }): Track => {
      const track = tracksByBone(take.clip).get(bone)?.[path];
      // The first track stays whole, so that even a still take shows its frame rate.
      if (track && (bone === channels[0].bone || !isConstant(track))) return track;
      const value = sampleBone(take.skeleton, take.clip, bone, 0)[path];
      return createTrack(bone, path, ends, Array(ends.length).fill(value));
    });
    return createClip(take.clip.name, tracks);
  });
  return { skeleton: withOneRoot(skeleton), clips };
}

function needsKeys(skeleton: Skeleton, take: Take, bone: number, path: 'translation' | 'rotation'): boolean {
  const { rest, parent } = skeleton.bones[bone];
  const track = tracksByBone(take.clip).get(bone)?.[path];
  if (track && (path === 'rotation' || parent === NO_PARENT || track === take.clip.tracks[0] || !isConstant(track))) {
    return true;
  }
  const { translation, rotation } = sampleBone(take.skeleton, take.clip, bone, 0);
  return path === 'translation'
    ? vec3.distance(translation, rest.translation) > SAME_METERS
    : quat.angleBetweenDegrees(rotation, rest.rotation) > SAME_DEGREES;
}

/** BVH allows several roots, but the joints of a glTF skin need a common one. */
function withOneRoot(skeleton: Skeleton): Skeleton {
  const { bones } = skeleton;
  if (bones.filter(({ parent }) => parent === NO_PARENT).length === 1) return skeleton;
  return createSkeleton([
    ...bones.map((bone) => (bone.parent === NO_PARENT ? { ...bone, parent: bones.length } : bone)),
    { name: 'Armature', parent: NO_PARENT, rest: affine.IDENTITY_TRANSFORM },
  ]);
}
