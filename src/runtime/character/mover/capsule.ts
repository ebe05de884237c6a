import { vec3 } from 'gl-matrix';
import { InputError } from '../../../errors.js';
import { clamp, RADIANS_PER_DEGREE, round } from '../../../math/scalar.js';
import { Hit, type World } from '../../world/world.js';
import type { MoverSettings } from './settings.js';

/** How many surfaces one move may meet. Three make a corner. */
export const MOST_HITS = 3;
const MOST_PUSHES = 8;
/** The search for room goes out to 18 radii. */
const SQUEEZE_RINGS = 24;
const SQUEEZE_WAYS = 16;

export function assertCapsuleShape(settings: MoverSettings): void {
  for (const name of ['capsuleHalfHeight', 'crouchHalfHeight'] as const) {
    if (settings[name] >= settings.capsuleRadius) continue;
    throw new InputError(
      `${name} (${round(settings[name], 3)} m) is less than capsuleRadius (${round(settings.capsuleRadius, 3)} m). ` +
        'Raise the one or lower the other in "settings".',
    );
  }
}

/** An upright capsule that goes no further than the world lets it. */
export class Capsule {
  readonly center = new Float64Array(3);
  readonly radius: number;
  halfHeight: number;
  /** What stopped the last `advance`. */
  readonly hit = new Hit();
  /** It stops this far short of a surface, so that rounding never leaves it inside. */
  readonly skinMeters: number;
  private readonly leastWalkableY: number;
  private readonly scratch = new Float64Array(3);
  private readonly pinned = new Float64Array(3);

  constructor(
    readonly settings: MoverSettings,
    readonly world: World,
  ) {
    assertCapsuleShape(settings);
    this.radius = settings.capsuleRadius;
    this.halfHeight = settings.capsuleHalfHeight;
    this.skinMeters = Math.min(0.001 * settings.size, settings.hoverHeight / 4);
    this.leastWalkableY = Math.cos(settings.walkableSlope * RADIANS_PER_DEGREE);
  }

  isWalkable(hit: Hit): boolean {
    return hit.normal[1] >= this.leastWalkableY;
  }

  /** Looks along `travel` without moving. */
  sweep(hit: Hit, travel: ArrayLike<number>, from: Float64Array = this.center): boolean {
    return this.world.sweepCapsule(hit, from, travel, this.radius, this.halfHeight);
  }

  /** Moves along `travel`, and returns the fraction covered. Under 1, `hit` says what was in the way. */
  advance(travel: Float64Array): number {
    const { hit, skinMeters, scratch } = this;
    const length = Math.sqrt(vec3.dot(travel, travel));
    if (length < 1e-12) return 1;
    // Looking one skin further keeps a slow push against a wall from creeping through the skin.
    const reach = 1 + skinMeters / length;
    let fraction = 1;
    vec3.scale(scratch, travel, reach);
    if (this.sweep(hit, scratch)) {
      const approach = Math.max(-vec3.dot(travel, hit.normal), 1e-12);
      fraction = clamp(hit.fraction * reach - skinMeters / approach, 0, 1);
    }
    vec3.scaleAndAdd(this.center, this.center, travel, fraction);
    return fraction;
  }

  /** Gets out of whatever has moved into it. False if it is hemmed in, and then it stays where it was. */
  pushOut(): boolean {
    const { center, hit, pinned } = this;
    if (!this.overlaps()) return true;
    vec3.copy(pinned, center);
    for (let i = 0; i < MOST_PUSHES; i++) {
      vec3.scaleAndAdd(center, center, hit.normal, hit.depthMeters + this.skinMeters);
      if (!this.overlaps()) return true;
    }
    return this.squeezeOut();
  }

  private overlaps(): boolean {
    return this.world.overlapCapsule(this.hit, this.center, this.radius, this.halfHeight);
  }

  /** Caught between two surfaces, as under a lift, it takes the nearest free place beside or above that no fixed wall hides. */
  private squeezeOut(): boolean {
    const { center, hit, pinned, scratch } = this;
    for (let ring = 1; ring <= SQUEEZE_RINGS; ring++) {
      const reach = (this.radius * ring * ring) / 32;
      for (let way = 0; way <= SQUEEZE_WAYS; way++) {
        const angle = (2 * Math.PI * way) / SQUEEZE_WAYS;
        if (way < SQUEEZE_WAYS) vec3.set(scratch, reach * Math.sin(angle), 0, reach * Math.cos(angle));
        else vec3.set(scratch, 0, reach, 0);
        vec3.add(center, pinned, scratch);
        if (this.overlaps()) continue;
        if (!this.world.castRay(hit, pinned, scratch) || hit.body?.canMove) return true;
      }
    }
    vec3.copy(center, pinned);
    return false;
  }

  /** Changes its height and keeps its base in place. False when there is no room to grow. */
  resize(halfHeight: number): boolean {
    const { scratch, center } = this;
    vec3.set(scratch, center[0], center[1] + halfHeight - this.halfHeight, center[2]);
    if (halfHeight > this.halfHeight && this.world.overlapCapsule(this.hit, scratch, this.radius, halfHeight))
      return false;
    center[1] = scratch[1];
    this.halfHeight = halfHeight;
    return true;
  }
}
