import type { Point } from '../world/world.js';

/** What the legs need to know of the capsule, once it has moved on this tick. It is all in the world. */
export interface Walker {
  readonly origin: Float64Array;
  readonly yawDegrees: number;
  /** Against the floor that it is on. */
  readonly velocity: Point;
  /** Anything but `Grounded` takes the feet off the ground. */
  readonly movementState: string;
}
