import { quat, vec3 } from 'gl-matrix';
import { lerp } from '../../../math/scalar.js';
import type { Side } from '../../../rig/rig.js';
import { type FootPlace, fixedToAnkle } from '../../legs/footprint.js';
import { createRotation, createVector } from '../../pose/mesh-space.js';
import type { JointPoint, RuntimeSkeleton } from '../../pose/skeleton.js';

interface SolePoint {
  /** In the foot's own space. */
  readonly offset: Float64Array;
  readonly standingHeightMeters: number;
}

const [before, after] = [createVector(), createVector()];
const goal = createRotation();

/** A foot's heel and ball, taken as rigid. */
export class Sole {
  readonly #heel: SolePoint;
  readonly #ball: SolePoint;

  constructor(skeleton: RuntimeSkeleton, side: Side) {
    const solePoint = (point: JointPoint): SolePoint => ({
      offset: fixedToAnkle(skeleton, side, point),
      standingHeightMeters: point.standingHeightMeters,
    });
    this.#heel = solePoint(skeleton.soles[side].heel);
    this.#ball = solePoint(skeleton.soles[side].ball);
  }

  /** How far apart two places have the ankle or the ball, whichever is further, so that a twist counts too. */
  distanceBetween(a: FootPlace, b: FootPlace): number {
    const balls = vec3.squaredDistance(locate(before, a, this.#ball), locate(after, b, this.#ball));
    return Math.sqrt(Math.max(balls, vec3.squaredDistance(a.position, b.position)));
  }

  /**
   * Gives `held` that `share` of the height and tilt of `animated`, if that stands flatter on the floor. It rolls about
   * its lower end, which therefore does not slide. True if it moved.
   */
  settle(held: FootPlace, animated: FootPlace, share: number): boolean {
    const heel = heightOf(held, this.#heel);
    const ball = heightOf(held, this.#ball);
    const animatedGap = Math.abs(heightOf(animated, this.#heel)) + Math.abs(heightOf(animated, this.#ball));
    if (animatedGap >= Math.abs(heel) + Math.abs(ball)) return false;

    const pivot = heel < ball ? this.#heel : this.#ball;
    locate(before, held, pivot);
    // The animated rotation, turned about the vertical to point as the held foot does.
    quat.multiply(goal, held.rotation, quat.conjugate(goal, animated.rotation));
    goal[0] = goal[2] = 0;
    quat.multiply(goal, quat.normalize(goal, goal), animated.rotation);
    quat.normalize(held.rotation, quat.slerp(held.rotation, held.rotation, goal, share));
    before[1] = lerp(before[1], locate(after, animated, pivot)[1], share);
    vec3.subtract(held.position, before, vec3.transformQuat(after, pivot.offset, held.rotation));
    return true;
  }
}

function locate(out: Float64Array, { position, rotation }: FootPlace, { offset }: SolePoint): Float64Array {
  vec3.add(out, vec3.transformQuat(out, offset, rotation), position);
  return out;
}

function heightOf(place: FootPlace, point: SolePoint): number {
  return locate(after, place, point)[1] - point.standingHeightMeters;
}
