import { unknownName } from '../errors.js';
import type { Affine } from '../math/affine.js';
import type { Skeleton } from './skeleton.js';

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

export function bySide<T>(make: (side: Side) => T): Record<Side, T> {
  return { left: make('left'), right: make('right') };
}

export function otherSide(side: Side): Side {
  return side === 'left' ? 'right' : 'left';
}

const CENTER_ROLES = ['root', 'pelvis', 'spine_01', 'spine_02', 'spine_03', 'neck_01', 'head'] as const;
const LIMB_PARTS = ['thigh', 'calf', 'foot', 'ball', 'clavicle', 'upperarm', 'lowerarm', 'hand'] as const;
export const FINGERS = ['thumb', 'index', 'middle', 'ring', 'pinky'] as const;

export type SidedPart = (typeof LIMB_PARTS)[number] | `${(typeof FINGERS)[number]}_0${1 | 2 | 3}`;
export type Role = (typeof CENTER_ROLES)[number] | `${SidedPart}_${'l' | 'r'}`;

export const SIDED_PARTS: readonly SidedPart[] = [
  ...LIMB_PARTS,
  ...FINGERS.flatMap((finger) => [`${finger}_01`, `${finger}_02`, `${finger}_03`] as const),
];

export function sidedRole(part: SidedPart, side: Side): Role {
  return `${part}_${side === 'left' ? 'l' : 'r'}`;
}

export const ROLES: readonly Role[] = [
  ...CENTER_ROLES,
  ...SIDED_PARTS.flatMap((part) => SIDES.map((side) => sidedRole(part, side))),
];

/** The bone that plays each role. A role that the rig lacks is absent. */
export type Roles = Partial<Record<Role, number>>;

/**
 * A skeleton as understood. All analysis happens in *rig space*: the scene turned so that the character stands
 * along +Y and faces +Z, with its left along +X, and scaled to metres.
 */
export interface Rig {
  readonly skeleton: Skeleton;
  readonly roles: Roles;
  /** From scene space to rig space: a rotation and a uniform scale, with no translation. */
  readonly sceneToRig: Affine;
  readonly metersPerUnit: number;
  /** Hip to knee to ankle. For a rig without legs, a length of its own size, so that thresholds still scale. */
  readonly legLengthMeters: number;
  /**
   * Each bone in rig space while the character stands on flat feet and faces +Z: the rest pose, unless that is
   * not standing, and then the bind pose or a frame of a clip.
   */
  readonly standing: readonly Affine[];
  /** Guesses that the user should know of, each a whole sentence with its remedy. */
  readonly notices: readonly string[];
}

/** What a rig file or flag sets in place of the measured values. */
export interface RigOverrides {
  /** A bone label for each role, or null where the rig has no such bone. */
  readonly roles?: Readonly<Partial<Record<Role, string | null>>>;
  readonly metersPerUnit?: number;
  /** In scene space. */
  readonly up?: AxisName;
  readonly forward?: AxisName;
}

export const AXIS_NAMES = ['+x', '-x', '+y', '-y', '+z', '-z'] as const;
export type AxisName = (typeof AXIS_NAMES)[number];

/** The bone that a user means by a role or a label. */
export function resolveBone(rig: Rig, name: string): number {
  const { labels } = rig.skeleton;
  const bone = Object.hasOwn(rig.roles, name) ? rig.roles[name as Role] : labels.indexOf(name);
  if (bone === undefined || bone < 0) throw unknownName('bone', name, [...labels, ...Object.keys(rig.roles)]);
  return bone;
}
