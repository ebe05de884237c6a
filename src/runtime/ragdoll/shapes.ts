import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Side, sidedRole } from '../../rig/rig.js';
import { readJoint } from '../pose/joint-math.js';
import type { JointPoint, RuntimeSkeleton } from '../pose/skeleton.js';
import type { Part, PartName } from './anatomy.js';
import type { Posture } from './posture.js';
import type { BodySettings } from './settings.js';

/** In its body's space. */
export interface Capsule {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly radius: number;
}

/** Of a person of 75 kg. A lower arm includes the hand. */
export const KILOGRAMS: Readonly<Record<PartName, number>> = {
  pelvis: 16,
  chest: 17,
  head: 5.2,
  upperarm: 2.1,
  lowerarm: 1.7,
  thigh: 10,
  calf: 3.4,
  foot: 1.2,
};

/** In metres, for a person 1.8 m tall. */
const RADII: Readonly<Record<PartName, number>> = {
  pelvis: 0.11,
  chest: 0.115,
  head: 0.105,
  upperarm: 0.05,
  lowerarm: 0.042,
  thigh: 0.078,
  calf: 0.056,
  foot: 0.04,
};
const HEAD_JOINT_HEIGHT = 1.6;
const PELVIS_HEIGHT = 0.97;
const HAND_LENGTH = 0.13;

/** The rig's size against a person 1.8 m tall. */
export function statureOf({ joints, standing, rig }: RuntimeSkeleton): number {
  const heightOf = (joint?: number): number => (joint === undefined ? 0 : readJoint(standing, joint).translation[1]);
  return Math.max(heightOf(joints.head) / HEAD_JOINT_HEIGHT, rig.legLengthMeters / PELVIS_HEIGHT);
}

/** What a part collides with. The joints between bodies keep the posture that they have now, so it is fitted to that. */
export function capsulesOf(part: Part, posture: Posture, settings: BodySettings): Capsule[] {
  const { skeleton } = posture;
  const { name, joint, side = 'left' } = part;
  const stature = statureOf(skeleton);
  const usual = RADII[name] * stature;
  if (name === 'pelvis' || name === 'chest')
    return trunkCapsules(part, posture, settings.ragdollTrunkRadius ?? usual, usual);
  if (name === 'head') return [headCapsule(part, posture, settings.ragdollHeadRadius ?? usual)];
  const radius = usual * settings.ragdollLimbThickness;
  if (name === 'foot') return [footCapsule(skeleton, side, radius)];
  const hand = skeleton.joints[sidedRole('hand', side)];
  if (name !== 'lowerarm' || hand === undefined) return [{ from: vec3.ZERO, to: part.bone, radius }];
  const wrist = posture.seenFrom(joint, hand);
  const handTurn = quat.multiply(quat.invert(posture.turn(joint)), posture.turn(hand));
  const fingers = vec3.addScaled(wrist, quat.rotate(handTurn, vec3.normalize(part.bone)), HAND_LENGTH * stature);
  return [
    { from: vec3.ZERO, to: wrist, radius },
    { from: wrist, to: fingers, radius },
  ];
}

/** Rungs across the trunk: wider than it is deep, it comes to rest on its front or back instead of rolling on. */
function trunkCapsules({ name, joint }: Part, posture: Posture, radius: number, usual: number): Capsule[] {
  const { thigh_l, thigh_r, upperarm_l, upperarm_r, neck_01, head } = posture.skeleton.joints;
  const middleOf = (a = joint, b = a): Vec3 => vec3.mix(posture.seenFrom(joint, a), posture.seenFrom(joint, b), 0.5);
  const rung = (center: Vec3): Capsule => ({
    from: vec3.addScaled(center, vec3.X_AXIS, -0.55 * usual),
    to: vec3.addScaled(center, vec3.X_AXIS, 0.55 * usual),
    radius,
  });
  if (name === 'pelvis') {
    // A stout trunk is wider, but hangs no lower.
    const hips = vec3.addScaled(middleOf(thigh_l, thigh_r), vec3.Y_AXIS, Math.max(0, radius - usual));
    return [rung(hips), rung(vec3.addScaled(hips, vec3.Y_AXIS, usual))];
  }
  const shoulders = middleOf(upperarm_l ?? neck_01 ?? head, upperarm_r);
  return [rung(vec3.scale(shoulders, 0.25)), rung(vec3.scale(shoulders, 0.85))];
}

function headCapsule({ joint }: Part, posture: Posture, radius: number): Capsule {
  const head = posture.skeleton.joints.head ?? joint;
  const turn = quat.multiply(quat.invert(posture.turn(joint)), posture.turn(head));
  const at = (up: number): Vec3 =>
    vec3.addScaled(posture.seenFrom(joint, head), quat.rotate(turn, [0, up, 0.1]), radius);
  return { from: at(0.6), to: at(0.95), radius };
}

/** From heel to toe, with its underside on the sole. */
function footCapsule({ soles, standing }: RuntimeSkeleton, side: Side, radius: number): Capsule {
  const placed = ({ joint, offset }: JointPoint): Vec3 => {
    const { translation, rotation } = readJoint(standing, joint);
    return vec3.add(translation, quat.rotate(rotation, offset));
  };
  const ankle = placed(soles[side].ankle);
  const [heel, toe] = [soles[side].heel, soles[side].toe].map((point): Vec3 => {
    const [x, , z] = placed(point);
    return vec3.subtract([x, radius, z], ankle);
  });
  const inset = Math.min(0.5, (0.5 * radius) / vec3.distance(heel, toe));
  return { from: vec3.mix(heel, toe, inset), to: vec3.mix(toe, heel, inset), radius };
}
