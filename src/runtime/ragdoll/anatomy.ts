import { InputError } from '../../errors.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side, type SidedPart, sidedRole } from '../../rig/rig.js';
import { readJoint } from '../pose/joint-math.js';
import type { RuntimeSkeleton } from '../pose/skeleton.js';

/**
 * A body is unrotated while the character stands, whatever axes its bone has. So every direction here is in mesh space
 * and in the body's own space alike.
 */

/** A joint's frames have X along the bone, and Z toward where it bends. */
export interface Socket {
  readonly kind: 'socket';
  /** The middle of the range of motion, on the parent. */
  readonly middle: Quat;
  readonly frame: Quat;
  /** Either way from the middle: twist, forward and back, and side to side. */
  readonly reachDegrees: Vec3;
}

export interface Hinge {
  readonly kind: 'hinge';
  /** Bending turns the lower bone about it, by the right-hand rule. */
  readonly axis: Vec3;
  readonly mostDegrees: number;
}

export type PartName = 'pelvis' | 'chest' | 'head' | 'upperarm' | 'lowerarm' | 'thigh' | 'calf' | 'foot';

/** One rigid body, with its origin at `joint`. */
export interface Part {
  readonly name: PartName;
  readonly side?: Side;
  readonly joint: number;
  /** An index into the parts, and −1 for the pelvis, which comes first. */
  readonly parent: number;
  /** For a limb: from its joint to the next one down, while standing. */
  readonly bone: Vec3;
  readonly link?: Socket | Hinge;
}

const DOWN: Vec3 = [0, -1, 0];
const BACK: Vec3 = [0, 0, -1];
/** A limb that is straighter than this does not show which way it bends. */
export const TELLING_BEND_DEGREES = 20;

/** The bodies that a rig has bones for, parents first. */
export function partsOf(skeleton: RuntimeSkeleton): Part[] {
  const { pelvis, spine_01, spine_02, spine_03, neck_01, head } = skeleton.joints;
  if (pelvis === undefined) {
    throw new InputError('the rig has no pelvis, so it cannot be a ragdoll. If it has, name pelvis in a rig file.');
  }
  const waist = spine_03 === undefined ? (spine_01 ?? spine_02) : (spine_02 ?? spine_01 ?? spine_03);
  const upright = frameOf(vec3.Y_AXIS, vec3.Z_AXIS);
  const leaning = (lean: number): Quat => frameOf([0, 1, lean], vec3.Z_AXIS);
  const drafts: Draft[] = [
    { name: 'pelvis', joint: pelvis },
    { name: 'chest', joint: waist, link: socket(leaning(0.2), upright, [28, 32, 20]) },
    { name: 'head', joint: neck_01 ?? head, link: socket(leaning(0.05), upright, [55, 40, 28]) },
    ...SIDES.flatMap((side) => [...armOf(skeleton, side), ...legOf(skeleton, side)]),
  ];
  const found = drafts.flatMap(({ joint, ...draft }) => (joint === undefined ? [] : [{ ...draft, joint }]));
  const ordered = found.sort((a, b) => Number(b.joint === pelvis) - Number(a.joint === pelvis) || a.joint - b.joint);
  const parentOf = (joint: number): number => {
    const above = skeleton.parents[joint];
    const part = ordered.findIndex((each) => each.joint === above);
    return part >= 0 || above < 0 ? Math.max(part, 0) : parentOf(above);
  };
  return ordered.map((part, i) => ({ bone: vec3.ZERO, ...part, parent: i === 0 ? -1 : parentOf(part.joint) }));
}

type Draft = Pick<Part, 'name' | 'side' | 'link'> & { readonly joint?: number; readonly bone?: Vec3 };

function armOf(skeleton: RuntimeSkeleton, side: Side): Draft[] {
  const middle = frameOf([side === 'left' ? 0.8 : -0.8, -0.45, 0.4], [0, 0.4, 1]);
  return limbOf(skeleton, side, ['upperarm', 'lowerarm', 'hand'], vec3.Z_AXIS, middle, [65, 75, 75]);
}

function legOf(skeleton: RuntimeSkeleton, side: Side): Draft[] {
  const middle = frameOf([side === 'left' ? 0.2 : -0.2, -1, 0.7], BACK);
  const ankle = socket(frameOf([0, -1, -0.2], BACK), frameOf(DOWN, BACK), [15, 32, 15]);
  return [
    ...limbOf(skeleton, side, ['thigh', 'calf', 'foot'], BACK, middle, [30, 55, 28]),
    { name: 'foot', side, joint: skeleton.joints[sidedRole('foot', side)], link: ankle },
  ];
}

function limbOf(
  { joints, standing }: RuntimeSkeleton,
  side: Side,
  names: readonly [PartName & SidedPart, PartName & SidedPart, SidedPart],
  usualBend: Vec3,
  middle: Quat,
  reachDegrees: Vec3,
): Draft[] {
  const [top, mid, end] = names.map((name) => joints[sidedRole(name, side)]);
  const between = (from: number, to: number): Vec3 =>
    vec3.subtract(readJoint(standing, to).translation, readJoint(standing, from).translation);
  const next = mid ?? end;
  if (top === undefined || next === undefined) return [];
  const upper = between(top, next);
  if (vec3.length(upper) === 0) return [];
  const lower = mid === undefined || end === undefined ? upper : between(mid, end);
  const bend = vec3.angleBetweenDegrees(upper, lower) > TELLING_BEND_DEGREES ? lower : usualBend;
  const frame = frameOf(upper, bend);
  const axis = quat.rotate(frame, DOWN);
  return [
    { name: names[0], side, joint: top, bone: upper, link: socket(middle, frame, reachDegrees) },
    { name: names[1], side, joint: mid, bone: lower, link: { kind: 'hinge', axis, mostDegrees: 140 } },
  ];
}

function socket(middle: Quat, frame: Quat, reachDegrees: Vec3): Socket {
  return { kind: 'socket', middle, frame, reachDegrees };
}

/** Has X along `along`, and Z as near to `toward` as it can be. */
export function frameOf(along: Vec3, toward: Vec3): Quat {
  const x = vec3.normalize(along);
  const across = [toward, vec3.Y_AXIS, vec3.X_AXIS].map((each) => vec3.reject(vec3.normalize(each), x));
  const z = vec3.normalize(across.find((each) => vec3.length(each) > 0.01) as Vec3);
  return quat.fromBasis(x, vec3.cross(z, x), z);
}
