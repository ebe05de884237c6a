import { quat, vec3 } from 'gl-matrix';
import { readJoint } from './joint-math.js';
import { createRotation, createVector, positionOf, refreshJoint, rotationOf } from './mesh-space.js';
import { FLOATS_PER_JOINT, type Pose, ROTATION } from './pose.js';
import type { JointTree } from './skeleton.js';

/** Hip, knee and ankle, or shoulder, elbow and wrist. Other joints may lie between them. */
export interface LimbJoints {
  readonly root: number;
  readonly middle: number;
  readonly end: number;
}

export interface Limb extends LimbJoints {
  readonly tree: JointTree;
  /** From `root` down to `end`. */
  readonly path: Int32Array;
  /** The way that the middle joint bends when nothing else tells, in the root joint's space. */
  readonly restBend: Float64Array;
}

/** In mesh space. Its holder fills it in before each solve. */
export interface LimbGoal {
  readonly position: Float64Array;
  /** For the end joint. Without it the end joint keeps the mesh-space rotation that it has. */
  readonly rotation?: Float64Array;
  /** A point that the middle joint bends towards. Without it the limb keeps its own bend. */
  readonly pole?: Float64Array;
}

/** Near full length a knee's angle changes without bound for a small move of the foot. */
const MOST_EXTENSION = 0.999;
const FOLD_MARGIN_METERS = 1e-4;
/** A shorter vector is the rounding of 32-bit joints, with no direction to trust. */
const VANISHING_METERS = 1e-5;

/** `bend` is the way that the middle joint goes in the mesh-space pose `standing`: forward for a knee. */
export function createLimb(
  tree: JointTree & { readonly standing: Float32Array },
  { root, middle, end }: LimbJoints,
  bend: readonly [number, number, number] = [0, 0, 1],
): Limb {
  const path = [end];
  while (path[0] > root) path.unshift(tree.parents[path[0]]);
  if (path[0] !== root || !path.includes(middle)) throw new Error('The joints of a limb must lie under each other.');
  const restBend = createVector();
  vec3.transformQuat(restBend, bend, quat.conjugate(inverse, readJoint(tree.standing, root).rotation));
  return { tree, root, middle, end, path: Int32Array.from(path), restBend };
}

const [origin, upper, lower, toEnd, axis, bend, newUpper, newLower, scratch] = Array.from({ length: 9 }, createVector);
const [upperTurn, lowerTurn, inverse, solved, before] = Array.from({ length: 5 }, createRotation);

/**
 * Turns two bones so that the end joint comes as near to the goal as it can, and mixes that into `pose` by `alpha`.
 * `model` must be right for the limb and its parent, and afterwards is right down to the end joint. Bones never stretch.
 * Returns how far the goal lies beyond reach, in metres, whatever `alpha` is: negative if it is too near the root.
 */
export function solveLimb(limb: Limb, pose: Pose, model: Pose, goal: LimbGoal, alpha: number): number {
  positionOf(origin, model, limb.root);
  vec3.subtract(upper, positionOf(upper, model, limb.middle), origin);
  vec3.subtract(toEnd, positionOf(toEnd, model, limb.end), origin);
  vec3.subtract(lower, toEnd, upper);
  vec3.subtract(axis, goal.position, origin);
  // Written out, because a number that comes back from a call which was not inlined is boxed on the heap.
  const a = Math.sqrt(upper[0] ** 2 + upper[1] ** 2 + upper[2] ** 2);
  const b = Math.sqrt(lower[0] ** 2 + lower[1] ** 2 + lower[2] ** 2);
  const span = Math.sqrt(toEnd[0] ** 2 + toEnd[1] ** 2 + toEnd[2] ** 2);
  const distance = Math.sqrt(axis[0] ** 2 + axis[1] ** 2 + axis[2] ** 2);
  // A limb that was authored straight may stay straight.
  const longest = Math.max(MOST_EXTENSION * (a + b), span);
  const reach = Math.min(Math.max(distance, Math.abs(a - b) + FOLD_MARGIN_METERS), longest);
  if (!(alpha > 0 && a > 0 && b > 0)) return distance - reach;

  if (distance <= VANISHING_METERS) vec3.copy(axis, span > VANISHING_METERS ? toEnd : upper);
  vec3.normalize(axis, axis);
  findBend(limb, model, goal);
  const along = (a * a - b * b + reach * reach) / (2 * reach);
  const across = Math.sqrt(Math.max(0, a * a - along * along));
  for (let i = 0; i < 3; i++) {
    newUpper[i] = axis[i] * along + bend[i] * across;
    newLower[i] = axis[i] * reach - newUpper[i];
  }

  // The lower bone is carried by the upper before it turns, so that a hinge stays a hinge.
  shortestArc(upperTurn, upper, newUpper);
  vec3.transformQuat(lower, lower, upperTurn);
  shortestArc(lowerTurn, lower, newLower);
  quat.multiply(lowerTurn, lowerTurn, upperTurn);

  quat.multiply(solved, upperTurn, rotationOf(solved, model, limb.root));
  mixIn(limb.tree, pose, model, limb.root, undefined, alpha);
  quat.multiply(solved, lowerTurn, rotationOf(solved, model, limb.middle));
  mixIn(limb.tree, pose, model, limb.middle, upperTurn, alpha);
  if (goal.rotation) quat.copy(solved, goal.rotation);
  else rotationOf(solved, model, limb.end);
  mixIn(limb.tree, pose, model, limb.end, lowerTurn, alpha);
  for (let i = 0; i < limb.path.length; i++) refreshJoint(limb.tree, pose, model, limb.path[i]);
  return distance - reach;
}

/** Sets `bend` to the unit vector at right angles to `axis` along which the middle joint leaves the straight line. */
function findBend(limb: Limb, model: Pose, { pole }: LimbGoal): void {
  if (pole) vec3.subtract(bend, pole, origin);
  if (!pole || !keepAcross(axis)) {
    vec3.copy(bend, upper);
    vec3.normalize(scratch, toEnd);
    keepAcross(scratch);
    if (!keepAcross(axis)) {
      vec3.transformQuat(bend, limb.restBend, rotationOf(solved, model, limb.root));
      if (!keepAcross(axis)) anyRightAngle(bend, axis);
    }
  }
  vec3.normalize(bend, bend);
}

/** Takes the part along a unit vector out of `bend`. False if that leaves nothing. */
function keepAcross(unit: Float64Array): boolean {
  const along = bend[0] * unit[0] + bend[1] * unit[1] + bend[2] * unit[2];
  for (let i = 0; i < 3; i++) bend[i] -= unit[i] * along;
  return bend[0] ** 2 + bend[1] ** 2 + bend[2] ** 2 > VANISHING_METERS ** 2;
}

function anyRightAngle(out: Float64Array, v: Float64Array): void {
  if (Math.abs(v[0]) > Math.abs(v[2])) vec3.set(out, -v[1], v[0], 0);
  else vec3.set(out, 0, -v[2], v[1]);
}

/** It normalizes its inputs. gl-matrix's `rotationTo` passes over the smallest turns, which makes a foot jitter. */
export function shortestArc(out: Float64Array, from: Float64Array, to: Float64Array): void {
  vec3.normalize(from, from);
  vec3.normalize(to, to);
  out[3] = 1 + from[0] * to[0] + from[1] * to[1] + from[2] * to[2];
  if (out[3] > 1e-12) vec3.cross(out, from, to);
  else anyRightAngle(out, from);
  quat.normalize(out, out);
}

/** Moves the joint's local rotation towards the mesh-space `solved`, under a parent that has turned by `parentTurn`. */
function mixIn(
  { parents }: JointTree,
  pose: Pose,
  model: Pose,
  joint: number,
  parentTurn: Float64Array | undefined,
  alpha: number,
): void {
  if (parents[joint] >= 0) {
    rotationOf(inverse, model, parents[joint]);
    if (parentTurn) quat.multiply(inverse, parentTurn, inverse);
    quat.multiply(solved, quat.conjugate(inverse, inverse), solved);
  }
  if (alpha < 1) quat.slerp(solved, rotationOf(before, pose, joint), solved, alpha);
  quat.normalize(solved, solved);
  for (let i = 0; i < 4; i++) pose.joints[joint * FLOATS_PER_JOINT + ROTATION + i] = solved[i];
}
