import type { Quat } from '../../../src/math/quat.js';
import * as quat from '../../../src/math/quat.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import * as vec3 from '../../../src/math/vec3.js';
import type { Side } from '../../../src/rig/rig.js';
import { type Bone, createSkeleton, NO_PARENT, type Skeleton } from '../../../src/rig/skeleton.js';
import type { Proportions } from './proportions.js';

/** The sign of X on each side. */
export const SIGN = { left: 1, right: -1 } as const;

export interface Body {
  readonly proportions: Proportions;
  readonly skeleton: Skeleton;
}

/** Knuckle positions front to back and lengths, as shares of the hand's length. */
export const FINGERS = {
  index: { z: 0.165, length: 0.45 },
  middle: { z: 0.055, length: 0.49 },
  ring: { z: -0.055, length: 0.45 },
  pinky: { z: -0.16, length: 0.37 },
  thumb: { z: 0.17, length: 0.54 },
} as const;
export const PHALANX_SHARES = [0.42, 0.31, 0.27];
export const PALM_SHARE = 0.51;
export const PELVIS_ABOVE_HIPS = 0.04;

/** Enough for an IK solver to tell which way the knee bends. */
const KNEE_AHEAD = 0.012;
const A_POSE_DEGREES = 45;
/** The rest pose has relaxed fingers, so that most clips need no keys for them. */
const RELAXED_CURL_DEGREES = 17;

export function sided(name: string, side: Side): string {
  return `${name}_${side[0]}`;
}

/** The name of the bone across the body; its own for one on the midline. */
export function twinName(name: string): string {
  return name.replace(/_[lr]$/, (suffix) => (suffix === '_l' ? '_r' : '_l'));
}

export function mirrorPoint([x, y, z]: Vec3): Vec3 {
  return [-x, y, z];
}

export function mirrorRotation([x, y, z, w]: Quat): Quat {
  return [x, -y, -z, w];
}

export function boneOf({ skeleton }: Body, name: string): number {
  const bone = skeleton.labels.indexOf(name);
  if (bone < 0) throw new Error(`the body has no bone "${name}"`);
  return bone;
}

type Row = readonly [name: string, parent: string, translation: Vec3, rotation?: Quat];

/** With no rotation anywhere the body stands with its arms hanging, palms in, and every bone's axes are the world's. */
export function createBody(proportions: Proportions): Body {
  const left = [...leftArm(proportions), ...leftFingers(proportions), ...leftLeg(proportions)];
  const right = left.map(
    ([name, parent, translation, rotation]): Row => [
      twinName(name),
      twinName(parent),
      mirrorPoint(translation),
      rotation && mirrorRotation(rotation),
    ],
  );
  const rows = [...trunk(proportions), ...left, ...right];
  const bones = rows.map(
    ([name, parent, translation, rotation = quat.IDENTITY]): Bone => ({
      name,
      parent: parent === '' ? NO_PARENT : rows.findIndex((row) => row[0] === parent),
      rest: { translation, rotation, scale: vec3.ONE },
      isJoint: true,
    }),
  );
  return { proportions, skeleton: createSkeleton(bones) };
}

function trunk({ ankleHeight, calf, thigh, torso, neck }: Proportions): Row[] {
  const spine = torso - PELVIS_ABOVE_HIPS;
  return [
    ['root', '', vec3.ZERO],
    ['pelvis', 'root', [0, ankleHeight + calf + thigh + PELVIS_ABOVE_HIPS, 0]],
    ['spine_01', 'pelvis', [0, 0.15 * spine, 0]],
    ['spine_02', 'spine_01', [0, 0.22 * spine, 0]],
    ['spine_03', 'spine_02', [0, 0.24 * spine, 0]],
    ['neck_01', 'spine_03', [0, 0.39 * spine, -0.012]],
    ['head', 'neck_01', [0, neck, 0.016]],
  ];
}

function leftArm({ torso, shoulderWidth, upperArm, lowerArm }: Proportions): Row[] {
  return [
    ['clavicle_l', 'spine_03', [0.03, 0.28 * torso, 0]],
    ['upperarm_l', 'clavicle_l', [shoulderWidth / 2 - 0.03, -0.022, -0.01], aboutZ(A_POSE_DEGREES)],
    ['lowerarm_l', 'upperarm_l', [0, -upperArm, 0], quat.fromAxisDegrees(vec3.X_AXIS, -10)],
    ['hand_l', 'lowerarm_l', [0, -lowerArm, 0]],
  ];
}

function leftFingers({ hand }: Proportions): Row[] {
  const curl = aboutZ(-RELAXED_CURL_DEGREES);
  // The thumb points forward and is turned to face the fingers, so that it curls about its own Z as they do.
  const opposed = quat.multiply(quat.fromAxisDegrees(vec3.X_AXIS, -32), quat.fromAxisDegrees(vec3.Y_AXIS, -45));
  return Object.entries(FINGERS).flatMap(([name, { z, length }]): Row[] => [
    name === 'thumb'
      ? ['thumb_01_l', 'hand_l', [-0.05 * hand, -0.14 * hand, z * hand], opposed]
      : [`${name}_01_l`, 'hand_l', [0, -PALM_SHARE * hand, z * hand], curl],
    [`${name}_02_l`, `${name}_01_l`, [0, -PHALANX_SHARES[0] * length * hand, 0], curl],
    [`${name}_03_l`, `${name}_02_l`, [0, -PHALANX_SHARES[1] * length * hand, 0], curl],
  ]);
}

function leftLeg({ hipWidth, thigh, calf, ankleHeight, ball, ballHeight }: Proportions): Row[] {
  return [
    ['thigh_l', 'pelvis', [hipWidth / 2, -PELVIS_ABOVE_HIPS, 0]],
    ['calf_l', 'thigh_l', [0, -thigh, KNEE_AHEAD]],
    ['foot_l', 'calf_l', [0, -calf, -KNEE_AHEAD]],
    ['ball_l', 'foot_l', [0, ballHeight - ankleHeight, ball]],
  ];
}

function aboutZ(degrees: number): Quat {
  return quat.fromAxisDegrees(vec3.Z_AXIS, degrees);
}
