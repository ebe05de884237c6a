import { quat, vec3 } from 'gl-matrix';
import { clamp, lerp } from '../../math/scalar.js';
import type { PoseArena } from '../pose/jobs.js';
import { type Limb, solveLimb } from '../pose/limb-ik.js';
import { createRotation, createVector, positionOf, rotationOf } from '../pose/mesh-space.js';
import { FLOATS_PER_JOINT, type Pose, ROTATION } from '../pose/pose.js';
import type { RuntimeSkeleton } from '../pose/skeleton.js';
import { limbsOf } from './limbs.js';

const goal = { position: createVector(), rotation: createRotation() };
const [start, end] = [createRotation(), createRotation()];

/**
 * A blend between two poses that both rest on the ground. Blending joint angles swings a hand or a foot along an arc,
 * which may lead through the floor, so each is held no lower than the straight line between its two places.
 */
export class GroundedBlend {
  private readonly limbs: readonly Limb[];
  /** For each joint and then each limb's end: the last rotation between the two poses. */
  private readonly gaps: readonly Float64Array[];

  constructor(
    private readonly arena: PoseArena,
    skeleton: RuntimeSkeleton,
  ) {
    this.limbs = limbsOf(skeleton);
    this.gaps = Array.from({ length: arena.jointCount + this.limbs.length }, createRotation);
  }

  /** Call it as a blend begins. */
  reset(): void {
    for (let i = 0; i < this.gaps.length; i++) quat.identity(this.gaps[i]);
  }

  /** Mixes `other` into `pose` by `weight`. Both are local. */
  apply(pose: Pose, other: Pose, weight: number): void {
    const { arena, limbs, gaps } = this;
    const from = arena.borrow();
    const to = arena.borrow();
    const model = arena.borrow();
    arena.copy(from, pose);
    arena.mix(pose, pose, other, weight);
    for (let joint = 0; joint < arena.jointCount; joint++) {
      turnToward(rotationOf(start, from, joint), rotationOf(end, other, joint), weight, gaps[joint]);
      pose.joints.set(start, joint * FLOATS_PER_JOINT + ROTATION);
    }
    arena.copy(model, from);
    arena.toModel(from, model);
    arena.toModel(to, other);
    arena.toModel(model, pose);
    for (let i = 0; i < limbs.length; i++) {
      const joint = limbs[i].end;
      const height = joint * FLOATS_PER_JOINT + 1;
      positionOf(goal.position, model, joint);
      goal.position[1] = Math.max(goal.position[1], lerp(from.joints[height], to.joints[height], weight));
      turnToward(
        rotationOf(goal.rotation, from, joint),
        rotationOf(end, to, joint),
        weight,
        gaps[arena.jointCount + i],
      );
      solveLimb(limbs[i], pose, model, goal, 1);
    }
    for (let i = 0; i < 3; i++) arena.giveBack();
  }
}

/**
 * Turns `out` part of the way to `to`, which is used up. It keeps to the way round that `gap` last took: the shortest
 * way would change sides, with a pop, as the two drift through half a turn apart.
 */
function turnToward(out: Float64Array, to: Float64Array, share: number, gap: Float64Array): void {
  quat.multiply(to, quat.conjugate(out, out), to);
  quat.scale(gap, to, quat.dot(to, gap) < 0 ? -1 : 1);
  const half = Math.acos(clamp(gap[3], -1, 1));
  vec3.scale(to, vec3.normalize(to, gap), Math.sin(share * half));
  to[3] = Math.cos(share * half);
  quat.normalize(out, quat.multiply(out, quat.conjugate(out, out), to));
}
