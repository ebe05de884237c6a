import { quat, vec3 } from 'gl-matrix';
import { clamp, RADIANS_PER_DEGREE, wrapDegrees } from '../../math/scalar.js';
import { SIDES } from '../../rig/rig.js';
import type { CompiledClip, RootTrajectory } from '../pose/compiled-clip.js';
import {
  createRotation,
  createVector,
  moveJoint,
  positionOf,
  setJoint,
  turnJoint,
  yawRotation,
} from '../pose/mesh-space.js';
import type { Pose } from '../pose/pose.js';
import type { RuntimeSkeleton } from '../pose/skeleton.js';
import { spineOf } from '../pose/spine.js';
import { FootGoal } from './foot-goal.js';
import { OrientationWarp } from './orientation.js';
import { Reposer } from './reposer.js';
import { StrideWarp } from './stride.js';

export interface Restride {
  /** How far its line of travel is turned, to the right. The chest faces as it did. */
  readonly degrees: number;
  /** The new length of a stride, against the old. */
  readonly scale: number;
  /** How far it crouches. */
  readonly crouchMeters: number;
}

/** The hips take all of a turn. With less, the shins of a narrow run brush each other. */
const HIPS_SHARE = 1;
/** Feet that pointed along the travel would be half a turn apart going left and going right, and flip in a blend. */
const MOST_TOE_DEGREES = 75;
/** For a crouch of one leg length: how far the trunk bows, and how many leg lengths the hips go back to balance it. */
const BOW_DEGREES = 110;
const SIT_BACK = 0.35;

/** The clip warped once and for all, so that playing it costs no more than playing any other. */
export function restrided(skeleton: RuntimeSkeleton, clip: CompiledClip, change: Restride): CompiledClip {
  const { degrees, scale, crouchMeters } = change;
  if (degrees === 0 && scale === 1 && crouchMeters === 0) return clip;
  const reposer = new Reposer(skeleton);
  const stride = new StrideWarp(skeleton);
  const orientation = new OrientationWarp(skeleton);
  const { path, count } = spineOf(skeleton);
  const { pelvis } = skeleton.joints;
  const spine = [...path.slice(path.length - count)].filter((joint) => joint !== pelvis);
  const toeBackDegrees = clamp(degrees, -MOST_TOE_DEGREES, MOST_TOE_DEGREES) - degrees;
  const feet = toeBackDegrees === 0 ? [] : SIDES.map((side) => new FootGoal(skeleton, side));
  const edit = (pose: Pose): void => {
    if (crouchMeters > 0) bow(skeleton, reposer, pose, spine, crouchMeters);
    stride.apply(pose, scale, clip.directionDegrees);
    orientation.apply(pose, degrees, HIPS_SHARE);
    for (const foot of feet) turnOnPrint(skeleton, pose, reposer.modelOf(pose), foot, toeBackDegrees);
    // With no spine to turn back, the whole body has to go round.
    if (spine.length === 0 && pelvis !== undefined) swingAbout(skeleton, pose, reposer.modelOf(pose), pelvis, degrees);
  };
  const speed = clip.speed * scale;
  const directionDegrees = wrapDegrees(clip.directionDegrees + degrees);
  return {
    ...clip,
    frames: reposer.repose(clip.frames, edit, crouchMeters),
    trajectory: straightTrajectory(clip.duration, speed, directionDegrees),
    speed,
    directionDegrees,
  };
}

export function straightTrajectory(duration: number, speed: number, directionDegrees: number): RootTrajectory {
  const [meters, radians] = [duration * speed, directionDegrees * RADIANS_PER_DEGREE];
  const keys = Float32Array.of(0, 0, 0, 0, -Math.sin(radians) * meters, 0, Math.cos(radians) * meters, 0);
  return { times: Float32Array.of(0, duration), keys };
}

/** Bends the spine forward, and keeps the head looking where it did. */
function bow(skeleton: RuntimeSkeleton, reposer: Reposer, pose: Pose, spine: number[], crouchMeters: number): void {
  const { pelvis, head } = skeleton.joints;
  if (pelvis === undefined || spine.length === 0) return;
  const radians = (BOW_DEGREES * RADIANS_PER_DEGREE * crouchMeters) / skeleton.rig.legLengthMeters;
  const pitch = (joint: number, share: number): void => {
    const turn = createRotation();
    quat.setAxisAngle(turn, [1, 0, 0], radians * share);
    turnJoint(skeleton, pose, reposer.modelOf(pose), joint, turn);
  };
  moveJoint(skeleton, pose, reposer.modelOf(pose), pelvis, Float64Array.of(0, 0, -SIT_BACK * crouchMeters));
  pitch(spine[0], 1);
  if (head !== undefined && !spine.includes(head)) pitch(head, -1);
}

/** The print stays put through a contact, so a foot that is turned about it does not slide. */
function turnOnPrint(skeleton: RuntimeSkeleton, pose: Pose, model: Pose, foot: FootGoal, degrees: number): void {
  foot.read(pose);
  swingAbout(skeleton, pose, model, foot.joint, degrees, foot.print);
  // The knee still bends along the travel. Turned with the foot, it would swing through the other leg.
  for (const knee of [skeleton.joints['VB ik_knee_target_l'], skeleton.joints['VB ik_knee_target_r']] as number[]) {
    if (skeleton.parents[knee] === foot.joint) setJoint(skeleton, pose, model, knee, undefined);
  }
}

/** Takes a joint round the upright line through `center`. */
function swingAbout(
  skeleton: RuntimeSkeleton,
  pose: Pose,
  model: Pose,
  joint: number,
  degrees: number,
  center = createVector(),
): void {
  const turn = yawRotation(createRotation(), degrees);
  const [from, offset] = [createVector(), createVector()];
  vec3.subtract(from, positionOf(from, model, joint), center);
  vec3.subtract(offset, vec3.transformQuat(offset, from, turn), from);
  moveJoint(skeleton, pose, model, joint, offset);
  turnJoint(skeleton, pose, model, joint, turn);
}
