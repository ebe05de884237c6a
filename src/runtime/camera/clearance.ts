import { vec3 } from 'gl-matrix';
import { Hit, type World } from '../world/world.js';

/** Three surfaces make a corner. */
const MOST_SURFACES = 3;
/** Of the radius: how far past touching a sphere is pushed, so that rounding does not leave it inside. */
const SKIN_SHARE = 0.001;
/** Higher than any level reaches. */
const SKY_METERS = 30_000;

/**
 * Keeps the camera's sphere out of the level. A mesh is hollow, so no query can tell whether a point is inside one.
 * Instead, every place that the camera takes is reached by sweeps from an anchor that is known to be in the open.
 */
export class Clearance {
  readonly anchor = new Float64Array(3);
  private readonly hit = new Hit();
  private readonly travel = new Float64Array(3);

  constructor(
    private readonly world: World,
    readonly radius: number,
  ) {}

  /** Puts the anchor at a point in the open. If a platform has crushed that, it goes to `refuge`, or else on top. */
  anchorAt(point: Float64Array, refuge: Float64Array): void {
    const { anchor } = this;
    vec3.copy(anchor, point);
    if (this.pushOut()) return;
    vec3.copy(anchor, refuge);
    if (this.pushOut()) return;
    vec3.copy(anchor, refuge);
    anchor[1] += SKY_METERS;
    this.sweep(anchor, anchor, refuge);
  }

  /** Takes the anchor toward a point that may be inside something, sliding along what it meets. */
  anchorToward(goal: Float64Array, refuge: Float64Array): void {
    const { anchor, travel, hit } = this;
    this.anchorAt(anchor, refuge);
    vec3.subtract(travel, goal, anchor);
    for (let i = 0; i < MOST_SURFACES; i++) {
      const isBlocked = this.cast(anchor);
      vec3.scaleAndAdd(anchor, anchor, travel, isBlocked ? hit.fraction : 1);
      if (!isBlocked) return;
      vec3.scale(travel, travel, 1 - hit.fraction);
      vec3.scaleAndAdd(travel, travel, hit.normal, -vec3.dot(travel, hit.normal));
    }
  }

  /**
   * Goes from the anchor toward `goal`. When blocked it stops well short, and the shorter the sooner it is blocked:
   * a line of sight that started on a ceiling would end there, as soon as the camera rose.
   */
  reachFromAnchor(out: Float64Array, goal: Float64Array): void {
    const { anchor, travel, hit } = this;
    vec3.subtract(travel, goal, anchor);
    if (this.cast(anchor)) vec3.scaleAndAdd(out, anchor, travel, hit.fraction * hit.fraction);
    else vec3.copy(out, goal);
  }

  /** Writes how far the sphere gets on its way to `goal`, and returns whether it was blocked. */
  sweep(out: Float64Array, from: Float64Array, goal: Float64Array): boolean {
    vec3.subtract(this.travel, goal, from);
    const isBlocked = this.cast(from);
    if (isBlocked) vec3.scaleAndAdd(out, from, this.travel, this.hit.fraction);
    else vec3.copy(out, goal);
    return isBlocked;
  }

  private cast(from: Float64Array): boolean {
    const { travel } = this;
    return vec3.squaredLength(travel) > 1e-18 && this.world.sweepSphere(this.hit, from, travel, this.radius);
  }

  /** False if the anchor finds no room. */
  private pushOut(): boolean {
    const { anchor, hit, radius } = this;
    for (let i = 0; this.world.overlapCapsule(hit, anchor, radius, radius); i++) {
      if (i === MOST_SURFACES) return false;
      vec3.scaleAndAdd(anchor, anchor, hit.normal, hit.depthMeters + radius * SKIN_SHARE);
    }
    return true;
  }
}
