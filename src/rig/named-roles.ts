import { type Figure, findNamed } from './figure.js';
import type { NamedPart } from './names.js';
import { type Role, type Roles, SIDES, type Side, type SidedPart, sidedRole } from './rig.js';

const CENTER_PARTS: readonly (readonly [Role, NamedPart])[] = [
  ['pelvis', 'pelvis'],
  ['spine_01', 'spine'],
  ['spine_02', 'spine'],
  ['spine_03', 'spine'],
  ['neck_01', 'neck'],
  ['head', 'head'],
];
const LIMB_PARTS: readonly (readonly [SidedPart, NamedPart])[] = [
  ['thigh', 'thigh'],
  ['calf', 'calf'],
  ['foot', 'foot'],
  ['foot', 'ankle'],
  ['ball', 'ball'],
  ['clavicle', 'clavicle'],
  ['upperarm', 'upperarm'],
  ['lowerarm', 'lowerarm'],
  ['lowerarm', 'elbow'],
  ['hand', 'hand'],
  ['hand', 'wrist'],
];

/** Fills the roles that are still open from names alone: for flat hierarchies, lone limbs and partial skeletons. */
export function withNamedRoles(figure: Figure, bones: readonly number[], found: Roles): Roles {
  const roles = { ...found };
  const taken = new Set(Object.values(found));
  const named = bones.filter((bone) => figure.names[bone].part !== undefined);
  const fill = (role: Role, part: NamedPart, side?: Side): void => {
    if (roles[role] !== undefined) return;
    roles[role] = findNamed(
      figure,
      named.filter((bone) => !taken.has(bone)),
      part,
      side,
    );
    taken.add(roles[role] as number);
  };
  const hasSpine = found.spine_01 !== undefined;
  for (const [role, part] of CENTER_PARTS) if (part !== 'spine' || !hasSpine) fill(role, part);
  for (const side of SIDES) for (const [role, part] of LIMB_PARTS) fill(sidedRole(role, side), part, side);
  return roles;
}
