import { InputError, quote, unknownName } from '../errors.js';
import type { BoneName } from './names.js';
import { readName } from './names.js';
import { FINGERS, type RigOverrides, ROLES, type Role, type Roles, SIDES, type SidedPart, sidedRole } from './rig.js';
import type { Skeleton } from './skeleton.js';

/** Roles that need no detecting. Null stands for a role that the user removed. */
export type GivenRoles = ReadonlyMap<Role, number | null>;

type Humanoid = Readonly<Record<string, number>>;

const VRM_TRUNK = {
  pelvis: 'hips',
  spine_01: 'spine',
  spine_02: 'chest',
  spine_03: 'upperChest',
  neck_01: 'neck',
  head: 'head',
};
const VRM_LIMBS = {
  thigh: 'UpperLeg',
  calf: 'LowerLeg',
  foot: 'Foot',
  ball: 'Toes',
  clavicle: 'Shoulder',
  upperarm: 'UpperArm',
  lowerarm: 'LowerArm',
  hand: 'Hand',
};
const VRM_FINGERS = { thumb: 'Thumb', index: 'Index', middle: 'Middle', ring: 'Ring', pinky: 'Little' };

function humanoidRoles(humanoid: Humanoid): [Role, number][] {
  const keys = Object.entries(VRM_TRUNK) as [Role, string][];
  for (const side of SIDES) {
    for (const [part, key] of Object.entries(VRM_LIMBS)) keys.push([sidedRole(part as SidedPart, side), side + key]);
    for (const finger of FINGERS) {
      const stem = side + VRM_FINGERS[finger];
      // VRM 1.0 renamed the joints of the thumb.
      const joints = `${stem}Metacarpal` in humanoid ? ['Metacarpal', 'Proximal'] : ['Proximal', 'Intermediate'];
      keys.push(
        [sidedRole(`${finger}_01`, side), stem + joints[0]],
        [sidedRole(`${finger}_02`, side), stem + joints[1]],
        [sidedRole(`${finger}_03`, side), `${stem}Distal`],
      );
    }
  }
  return keys.filter(([, key]) => key in humanoid).map(([role, key]) => [role, humanoid[key]]);
}

export function givenRoles({ labels }: Skeleton, humanoid: Humanoid = {}, { roles = {} }: RigOverrides): GivenRoles {
  const given = new Map<Role, number | null>();
  const owners = new Map<number, Role>();
  for (const [role, label] of Object.entries(roles) as [Role, string | null | undefined][]) {
    if (!ROLES.includes(role)) throw unknownName('role', role, ROLES);
    if (label === null) given.set(role, null);
    if (label === null || label === undefined) continue;
    const bone = labels.indexOf(label);
    if (bone < 0) throw unknownName('bone', label, labels);
    const owner = owners.get(bone);
    // One bone may well be both root and pelvis, but two limbs cannot share one.
    if (owner && owner !== 'root' && role !== 'root') {
      throw new InputError(`bone ${quote(label)} is given as both ${owner} and ${role}. Give it one role.`);
    }
    owners.set(bone, role);
    given.set(role, bone);
  }
  for (const [role, bone] of humanoidRoles(humanoid)) if (!given.has(role) && !owners.has(bone)) given.set(role, bone);
  return given;
}

/** A given bone reads as if it were named after its role, which guides the search for the rest. */
export function withGivenNames(names: readonly BoneName[], given: GivenRoles): BoneName[] {
  const renamed = [...names];
  for (const [role, bone] of given) if (bone !== null) renamed[bone] = { ...readName(role), isGiven: true };
  return renamed;
}

/** The given roles over the found ones, in their usual order. A given bone has no second role. */
export function settle(found: Roles, given: GivenRoles): Roles {
  const reserved = new Set<number | null | undefined>(given.values());
  const roles: Roles = {};
  for (const role of ROLES) {
    const bone = given.has(role) ? given.get(role) : reserved.has(found[role]) ? undefined : found[role];
    if (bone !== undefined && bone !== null) roles[role] = bone;
  }
  return roles;
}
