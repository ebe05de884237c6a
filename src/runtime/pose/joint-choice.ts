import type { Clip } from '../../clip/clip.js';
import { isConstant, keyValue, type Track } from '../../clip/track.js';
import { IDENTITY_TRANSFORM } from '../../math/affine.js';
import { type Rig, SIDES, sidedRole } from '../../rig/rig.js';
import { ancestorsOf, lineageOf, NO_PARENT } from '../../rig/skeleton.js';
import { isVirtualName } from './virtual-joints.js';

/** Keys this near to the rest pose are an exporter's rounding. */
const UNMOVED = 1e-6;

/** The bones that some clip takes away from their rest transforms. */
export function movedBones({ skeleton }: Rig, clips: readonly Clip[]): Set<number> {
  const moved = new Set<number>();
  for (const { tracks, data } of clips) {
    for (const track of tracks) {
      const { bone, path } = track;
      if (path === 'other' || moved.has(bone)) continue;
      const isSum = path === 'scale' && data.additive?.convention === 'three';
      const still = isSum ? [0, 0, 0] : (data.additive ? IDENTITY_TRANSFORM : skeleton.bones[bone].rest)[path];
      if (!holds(track, still)) moved.add(bone);
    }
  }
  return moved;
}

function holds(track: Track, value: readonly number[]): boolean {
  const isNear = (part: number, i: number): boolean => Math.abs(part - value[i]) <= UNMOVED * (1 + Math.abs(part));
  return keyValue(track, 0).every(isNear) && isConstant(track, UNMOVED);
}

/**
 * The bones that become joints, parents first, each with the bone that it hangs from at run time (`NO_PARENT` for the
 * model origin). A bone counts if it has a role, or if it moves and something that is seen hangs from it.
 */
export function chooseJoints(rig: Rig, moved: ReadonlySet<number>): Map<number, number> {
  const { skeleton, roles } = rig;
  const { bones } = skeleton;
  const cast = new Set(Object.values(roles));
  if (roles.root !== undefined && roles.root !== roles.pelvis) cast.delete(roles.root);
  const seen = new Set(
    bones.flatMap(({ name, isJoint, hasMesh }, bone) =>
      hasMesh || cast.has(bone) || (isJoint && !isVirtualName(name)) ? lineageOf(skeleton, bone) : [],
    ),
  );
  // What only carries the body about is folded into the pelvis, and the model origin takes its place.
  const aboveRoot = roles.root === undefined ? [] : lineageOf(skeleton, roles.root);
  const abovePelvis = roles.pelvis === undefined ? [] : ancestorsOf(skeleton, roles.pelvis);
  const folded = new Set([...aboveRoot, ...abovePelvis.filter((bone) => !bones[bone].isJoint && !bones[bone].hasMesh)]);
  const kept = new Set(
    skeleton.order.filter((bone) => cast.has(bone) || (moved.has(bone) && seen.has(bone) && !folded.has(bone))),
  );
  const parents = new Map(
    [...kept].map((bone) => [bone, ancestorsOf(skeleton, bone).find((above) => kept.has(above)) ?? NO_PARENT]),
  );
  gatherBody(rig, parents, abovePelvis);
  return depthFirst(parents);
}

/** Hangs the legs and the trunk from the pelvis, so that moving it moves them, however the file has them. */
function gatherBody({ roles }: Rig, parents: Map<number, number>, abovePelvis: readonly number[]): void {
  const { pelvis } = roles;
  if (pelvis !== undefined) {
    parents.set(pelvis, NO_PARENT);
    for (const bone of abovePelvis) if (parents.has(bone)) parents.set(bone, pelvis);
  }
  const isUnder = (bone: number, top: number): boolean =>
    bone === top || (bone !== NO_PARENT && isUnder(parents.get(bone) as number, top));
  const chains = SIDES.flatMap((side) => [
    [pelvis, ...(['thigh', 'calf', 'foot', 'ball'] as const).map((part) => roles[sidedRole(part, side)])],
    (['upperarm', 'lowerarm', 'hand'] as const).map((part) => roles[sidedRole(part, side)]),
  ]);
  for (const chain of [...chains, [pelvis, roles.spine_01]]) {
    const links = chain.filter((bone) => bone !== undefined);
    links.slice(1).forEach((bone, i) => {
      if (!isUnder(bone, links[i]) && !isUnder(links[i], bone)) parents.set(bone, links[i]);
    });
  }
}

function depthFirst(parents: ReadonlyMap<number, number>): Map<number, number> {
  const children = new Map<number, number[]>();
  for (const [bone, parent] of parents) children.set(parent, [bone, ...(children.get(parent) ?? [])]);
  const ordered = new Map<number, number>();
  for (const stack = [...(children.get(NO_PARENT) ?? [])]; stack.length > 0; ) {
    const bone = stack.pop() as number;
    ordered.set(bone, parents.get(bone) as number);
    stack.push(...(children.get(bone) ?? []));
  }
  return ordered;
}
