import { hasFeet, soleOf, standingFloorMeters } from '../../analysis/contacts/soles.js';
import type { Clip } from '../../clip/clip.js';
import { InputError } from '../../errors.js';
import type { Affine } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, type Rig, type Role } from '../../rig/rig.js';
import { ancestorsOf, NO_PARENT } from '../../rig/skeleton.js';
import { linkBones, timesEach, toJointSpace } from './bone-link.js';
import { chooseJoints, movedBones } from './joint-choice.js';
import { relateJoint, writeJoint } from './joint-math.js';
import { FLOATS_PER_JOINT } from './pose.js';
import { type JointPoint, type JointSource, ROOT_JOINT, type RuntimeSkeleton } from './skeleton.js';
import { AUTHORABLE_JOINTS, VIRTUAL_JOINTS } from './virtual-joints.js';

export interface SkeletonOptions {
  /** Follow the file's own `ik_foot_l`, `ik_foot_r` and `ik_hand_gun` bones, where it has them. */
  readonly authoredIk?: boolean;
}

/** In leg lengths: a point on the floor this near to the hips is where the character stands. */
export const STANDING_RADIUS = 0.15;

/** The joints that it takes to play `clips`, which must be all that will be compiled for it. */
export function compileSkeleton(rig: Rig, clips: readonly Clip[], options: SkeletonOptions = {}): RuntimeSkeleton {
  if (!hasFeet(rig)) {
    throw new InputError('the rig has no feet, so it cannot walk. If it has, name foot_l and foot_r in a rig file.');
  }
  const { labels } = rig.skeleton;
  const moved = movedBones(rig, clips);
  const chosen = chooseJoints(rig, moved);
  const jointOf = new Map([...chosen.keys()].map((bone, i) => [bone, i + 1]));
  const links = linkBones(rig, jointOf);

  const joints: { -readonly [K in keyof RuntimeSkeleton['joints']]: number } = {};
  for (const [role, bone] of Object.entries(rig.roles)) joints[role as Role] = jointOf.get(bone);
  joints.root = ROOT_JOINT;
  const reserved = new Set<string>(['root', ...VIRTUAL_JOINTS.map(([name]) => name)]);
  const names = ['root'];
  const parents = [-1];
  const sources: JointSource[] = [{ kind: 'origin' }];
  for (const [bone, parent] of chosen) {
    const above = ancestorsOf(rig.skeleton, bone).find((node) => chosen.has(node) || moved.has(node));
    const kind = parent !== NO_PARENT && parent === above ? 'local' : 'world';
    names.push(reserved.has(labels[bone]) ? `${labels[bone]}#${bone}` : labels[bone]);
    parents.push(jointOf.get(parent) ?? ROOT_JOINT);
    sources.push({ kind, bone, link: links[bone] });
  }
  for (const [name, parentName, targetName] of VIRTUAL_JOINTS) {
    const [parent, target] = [joints[parentName], joints[targetName]];
    if (parent === undefined || target === undefined) continue;
    const bone = options.authoredIk && AUTHORABLE_JOINTS.includes(name) ? labels.indexOf(name) : -1;
    joints[name] = names.length;
    names.push(name);
    parents.push(parent);
    sources.push(bone < 0 ? { kind: 'virtual', target } : { kind: 'world', bone, link: links[bone], target });
  }

  const origin = standingOrigin(rig);
  const standing = standingPose(rig.standing, sources, origin);
  const rest = standing.slice();
  for (let joint = 1; joint < parents.length; joint++)
    relateJoint(rest, joint, standing, parents[joint], standing, joint);
  const soles = bySide((side) => {
    const sole = soleOf(rig, side);
    const pointAt = (name: keyof typeof sole): JointPoint => {
      const { bone, offset, standingHeightMeters } = sole[name];
      return { joint: jointOf.get(bone) as number, offset: timesEach(offset, links[bone].unit), standingHeightMeters };
    };
    return { ankle: pointAt('ankle'), heel: pointAt('heel'), ball: pointAt('ball'), toe: pointAt('toe') };
  });
  const driven = [...chosen.keys()];
  const bones = Int32Array.from(parents, (_, joint) => driven[joint - 1] ?? -1);
  return { rig, names, parents: Int32Array.from(parents), rest, bones, joints, standing, soles, sources, origin };
}

/** The root bone or the scene's origin, where the character stands on one of them, and else the spot under its hips. */
function standingOrigin(rig: Rig): Vec3 {
  const { roles, standing } = rig;
  const under = (bone: number): Vec3 => vec3.horizontal(affine.originOf(standing[bone]));
  const feet = vec3.mix(under(roles.foot_l as number), under(roles.foot_r as number), 0.5);
  const hips = roles.pelvis === undefined ? feet : under(roles.pelvis);
  const spots = [...(roles.root === undefined ? [] : [under(roles.root)]), vec3.ZERO];
  const [x, , z] = spots.find((spot) => vec3.distance(spot, hips) < STANDING_RADIUS * rig.legLengthMeters) ?? hips;
  return [x, standingFloorMeters(rig), z];
}

function standingPose(bones: readonly Affine[], sources: readonly JointSource[], origin: Vec3): Float32Array {
  const pose = new Float32Array(sources.length * FLOATS_PER_JOINT);
  const placed: affine.Transform[] = [];
  sources.forEach((source, joint) => {
    if (source.kind === 'origin') placed.push(affine.IDENTITY_TRANSFORM);
    else if (source.kind === 'virtual') placed.push({ ...placed[source.target], scale: vec3.ONE });
    else {
      const transform = toJointSpace(source.link, bones[source.bone]);
      placed.push({ ...transform, translation: vec3.subtract(transform.translation, origin) });
    }
    writeJoint(pose, joint, placed[joint]);
  });
  return pose;
}
