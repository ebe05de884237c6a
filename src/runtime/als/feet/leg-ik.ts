import { vec3 } from 'gl-matrix';
import * as tuple from '../../../math/vec3.js';
import type { Side } from '../../../rig/rig.js';
import { readJoint } from '../../pose/joint-math.js';
import { createLimb, type Limb, type LimbJoints, solveLimb } from '../../pose/limb-ik.js';
import { createRotation, createVector, positionOf, refreshJoint, rotationOf } from '../../pose/mesh-space.js';
import type { Pose } from '../../pose/pose.js';
import type { RuntimeSkeleton } from '../../pose/skeleton.js';

export interface Leg {
  readonly limb: Limb;
  /** The two children of the foot's goal: where the ankle goes, and where the knee was against the foot. */
  readonly effector: number;
  readonly kneeTarget: number;
}

/** As a share of the way from hip to ankle: a knee that is less far off that line hardly shows which way it bends. */
const NEARLY_STRAIGHT = 0.03;

/** As a share of the leg's length. Past it, a knee snaps straight for the last few millimetres. */
const EASY_REACH = 0.99;

const goal = { position: createVector(), rotation: createRotation(), pole: createVector() };
const [hip, axis, bend, forward] = Array.from({ length: 4 }, createVector);
const thigh = createRotation();

/** Undefined for a leg without a hip and a knee, which is left as it is animated. */
export function createLeg(skeleton: RuntimeSkeleton, side: Side): Leg | undefined {
  const { joints } = skeleton;
  const s = side === 'left' ? 'l' : 'r';
  const [root, middle, end] = [joints[`thigh_${s}`], joints[`calf_${s}`], joints[`foot_${s}`]];
  if (root === undefined || middle === undefined || end === undefined) return undefined;
  return {
    limb: createLimb(skeleton, { root, middle, end }, standingBend(skeleton, { root, middle, end })),
    effector: joints[`VB ik_foot_${s}_Offset`] as number,
    kneeTarget: joints[`VB ik_knee_target_${s}`] as number,
  };
}

/** Forward, unless the rig stands with its knees plainly the other way, as a bird does. */
function standingBend({ standing }: RuntimeSkeleton, { root, middle, end }: LimbJoints): tuple.Vec3 {
  const [top, knee, ankle] = [root, middle, end].map((joint) => readJoint(standing, joint).translation);
  const line = tuple.subtract(ankle, top);
  const ahead = tuple.reject(tuple.subtract(knee, top), tuple.normalize(line))[2];
  return [0, 0, ahead < -2 * NEARLY_STRAIGHT * tuple.length(line) ? -1 : 1];
}

/** Takes the foot to its effector by `weight`. Returns how far it fell short, in metres. */
export function solveLeg(leg: Leg, pose: Pose, model: Pose, weight: number, poleMeters: number): number {
  const { limb, effector, kneeTarget } = leg;
  refreshJoint(limb.tree, pose, model, effector);
  refreshJoint(limb.tree, pose, model, kneeTarget);
  positionOf(goal.position, model, effector);
  rotationOf(goal.rotation, model, effector);

  positionOf(hip, model, limb.root);
  vec3.subtract(axis, positionOf(axis, model, limb.end), hip);
  vec3.subtract(bend, positionOf(bend, model, limb.middle), hip);
  const length = Math.sqrt(vec3.squaredLength(axis));
  vec3.normalize(axis, axis);
  vec3.scaleAndAdd(bend, bend, axis, -vec3.dot(bend, axis));
  const doubt = NEARLY_STRAIGHT * length - Math.sqrt(vec3.squaredLength(bend));
  if (doubt > 0) {
    vec3.transformQuat(forward, limb.restBend, rotationOf(thigh, model, limb.root));
    vec3.scaleAndAdd(bend, bend, forward, 2 * doubt);
  }
  vec3.scaleAndAdd(goal.pole, positionOf(goal.pole, model, kneeTarget), vec3.normalize(bend, bend), poleMeters);
  return Math.abs(solveLimb(limb, pose, model, goal, weight)) * weight;
}

/** How far the hip has to sink for the leg to reach its effector without straightening more than it is, or nearly. */
export function sinkToReach({ limb, effector }: Leg, pose: Pose, model: Pose): number {
  refreshJoint(limb.tree, pose, model, effector);
  positionOf(hip, model, limb.root);
  positionOf(bend, model, limb.middle);
  positionOf(axis, model, limb.end);
  // Written out, because a number that comes back from a call is boxed on the heap.
  let upperSquared = 0;
  let lowerSquared = 0;
  let spanSquared = 0;
  for (let i = 0; i < 3; i++) {
    upperSquared += (bend[i] - hip[i]) ** 2;
    lowerSquared += (axis[i] - bend[i]) ** 2;
    spanSquared += (axis[i] - hip[i]) ** 2;
  }
  const reachSquared = Math.max((EASY_REACH * (Math.sqrt(upperSquared) + Math.sqrt(lowerSquared))) ** 2, spanSquared);
  vec3.subtract(axis, hip, positionOf(axis, model, effector));
  return Math.max(0, axis[1] - Math.sqrt(Math.max(0, reachSquared - axis[0] * axis[0] - axis[2] * axis[2])));
}
