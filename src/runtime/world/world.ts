import type { Geometry } from './geometry.js';

/** Three numbers in world space, in metres. */
export type Point = ArrayLike<number>;

/** Something solid. Its fields change in place as the world advances. */
export interface Body {
  readonly position: Float64Array;
  /** A quaternion: x, y, z, w. */
  readonly rotation: Float64Array;
  /** Of `position`, in m/s. */
  readonly velocity: Float64Array;
  /** False for one that never moves, so that nothing needs to follow it. */
  readonly canMove: boolean;
}

/** Where a sweep ended. The caller owns it, and a sweep that meets nothing leaves it as it was. */
export class Hit {
  /** How much of the travel was free, from 0 to 1. */
  fraction = 1;
  /** Of the swept shape, as it touches. */
  readonly center = new Float64Array(3);
  readonly point = new Float64Array(3);
  /** Of unit length, from `point` toward the shape. On an edge it is the shape's own, and not that of either face. */
  readonly normal = new Float64Array(3);
  /** How far the shape already was inside the body when it set out. `fraction` is then 0. */
  depthMeters = 0;
  body: Body | undefined = undefined;
}

/** Where a character is at time 0. */
export interface Start {
  /** Of the model origin. Above the floor, the character begins by falling. */
  readonly position: Point;
  readonly yawDegrees: number;
}

export const AT_ORIGIN: Start = { position: [0, 0, 0], yawDegrees: 0 };

/**
 * What characters and cameras collide with. A sweep moves a shape's centre from `from` by `travel`, and returns whether
 * it met anything. A surface that the shape is leaving or moving along is not met, even if they touch. Capsules are
 * upright, and `halfHeight` includes the cap. No query allocates.
 */
export interface World {
  readonly start: Start;
  readonly geometry: Geometry;
  /** Where each of `geometry.solids` is now. */
  readonly bodies: readonly Body[];
  /** Moves the bodies. The runtime calls it once a tick, before the character moves. */
  advance(dt: number): void;
  castRay(hit: Hit, from: Point, travel: Point): boolean;
  sweepSphere(hit: Hit, from: Point, travel: Point, radius: number): boolean;
  sweepCapsule(hit: Hit, from: Point, travel: Point, radius: number, halfHeight: number): boolean;
  /** On an overlap `hit` holds the deepest one: moving `depthMeters` along `normal` ends it. */
  overlapCapsule(hit: Hit, center: Point, radius: number, halfHeight: number): boolean;
}

export function fixedBody(): Body {
  return {
    position: new Float64Array(3),
    rotation: Float64Array.of(0, 0, 0, 1),
    velocity: new Float64Array(3),
    canMove: false,
  };
}
