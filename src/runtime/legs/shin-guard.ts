import { quat, vec3 } from 'gl-matrix';
import { ease } from '../../math/ease.js';
import { lengthOf } from '../../math/heading.js';
import { saturate } from '../../math/scalar.js';
import type { Limb } from '../pose/limb-ik.js';
import { createRotation, createVector, positionOf } from '../pose/mesh-space.js';
import type { Pose } from '../pose/pose.js';
import type { Point } from '../world/world.js';
import type { FloorMotion } from './floor-motion.js';

/** A second, as shares of the overlap and of the push. */
const PUSH_RATE = 60;
const RETURN_RATE = 10;
/** In gaps. */
const MOST_PUSH = 2;
/** A change of velocity is felt for about a second, and in full when it is a gap in this time. */
const CALMING_RATE = 2;
const UNREST_SECONDS = 1;
const REFINEMENTS = 4;

const [leftKnee, leftShin, rightKnee, rightShin, onLeft, onRight, scratch] = Array.from({ length: 7 }, createVector);
const inverse = createRotation();

/**
 * Takes a swinging foot round the other leg. A blend between two poses goes in a straight line, and from crossed feet
 * that is through the other shin. A foot that is down is never moved, so this makes none slide.
 */
export class ShinGuard {
  /** Level and in the world, for the left foot and the right. */
  readonly #pushes = [createVector(), createVector()];
  /** In mesh space: how far the left shin had to go, on the last tick, to be clear. */
  readonly #overlap = createVector();
  readonly #calmVelocity = createVector();

  constructor(
    private readonly left: Limb | undefined,
    private readonly right: Limb | undefined,
    private readonly gapMeters: number,
  ) {}

  reset(): void {
    vec3.zero(this.#pushes[0]);
    vec3.zero(this.#pushes[1]);
    vec3.zero(this.#overlap);
  }

  /** Moves the goal of the left foot, for a `side` of 0, or of the right. `facing` turns mesh space into the world. */
  push(
    side: number,
    goal: { readonly position: Float64Array; readonly pole: Float64Array },
    facing: Float64Array,
    floor: FloorMotion,
    isDown: boolean,
    weight: number,
    dt: number,
  ): void {
    const push = this.#pushes[side];
    floor.carryDirection(push);
    push[1] = 0;
    if (!isDown) {
      push[0] = ease(push[0], 0, RETURN_RATE, dt);
      push[2] = ease(push[2], 0, RETURN_RATE, dt);
      vec3.transformQuat(scratch, this.#overlap, facing);
      vec3.scaleAndAdd(push, push, scratch, (side === 0 ? weight : -weight) * saturate(PUSH_RATE * dt));
      const length = lengthOf(push[0], push[2]);
      if (length > MOST_PUSH * this.gapMeters) vec3.scale(push, push, (MOST_PUSH * this.gapMeters) / length);
    }
    vec3.transformQuat(scratch, push, quat.conjugate(inverse, facing));
    vec3.add(goal.position, goal.position, scratch);
    vec3.add(goal.pole, goal.pole, scratch);
  }

  /** Call it with the legs as they were solved. Steady travel is left as it was animated, however narrow. */
  measure(model: Pose, velocity: Point, dt: number): void {
    const { left, right } = this;
    const calm = this.#calmVelocity;
    calm[0] = ease(calm[0], velocity[0], CALMING_RATE, dt);
    calm[2] = ease(calm[2], velocity[2], CALMING_RATE, dt);
    if (!left || !right || this.gapMeters === 0) return;
    const gap = Math.min(this.gapMeters, lengthOf(velocity[0] - calm[0], velocity[2] - calm[2]) * UNREST_SECONDS);
    vec3.subtract(leftShin, positionOf(leftShin, model, left.end), positionOf(leftKnee, model, left.middle));
    vec3.subtract(rightShin, positionOf(rightShin, model, right.end), positionOf(rightKnee, model, right.middle));
    vec3.scaleAndAdd(onRight, rightKnee, rightShin, 0.5);
    for (let i = 0; i < REFINEMENTS; i++) {
      nearestOn(onLeft, leftKnee, leftShin, onRight);
      nearestOn(onRight, rightKnee, rightShin, onLeft);
    }
    const overlap = this.#overlap;
    vec3.subtract(overlap, onLeft, onRight);
    const meters = Math.max(0, gap - Math.sqrt(vec3.squaredLength(overlap)));
    overlap[1] = 0;
    vec3.scale(overlap, vec3.normalize(overlap, overlap), meters);
  }
}

function nearestOn(out: Float64Array, start: Float64Array, span: Float64Array, point: Float64Array): void {
  vec3.subtract(out, point, start);
  vec3.scaleAndAdd(out, start, span, saturate(vec3.dot(out, span) / vec3.squaredLength(span) || 0));
}
