import { maximum, minimum } from '../math/series.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';

/** The moments of a path that distance matching counts from. Each function returns a sample's index. */

export interface Path {
  readonly times: readonly number[];
  readonly positions: readonly Vec3[];
}

/** The speed over each step, one fewer than the samples. */
export function stepSpeeds({ times, positions }: Path): number[] {
  return positions.slice(1).map((position, i) => vec3.distance(position, positions[i]) / (times[i + 1] - times[i]));
}

const SPEED_TIE = 1e-4;

/** The start of the slowest step, the earliest of equals, if it is slower than `stopSpeed`; else the first sample. */
export function slowestMoment(path: Path, stopSpeed: number): number {
  const speeds = stepSpeeds(path);
  const slowest = minimum(speeds);
  return slowest < stopSpeed ? speeds.findIndex((speed) => speed <= slowest + SPEED_TIE) : 0;
}

const LONGEST_EASE_SECONDS = 0.25;

/** From when on the path is never faster than `restSpeed`, or if it is still slowing down then, where that ends. */
export function stopMoment(path: Path, restSpeed: number): number {
  const speeds = stepSpeeds(path);
  const slow = speeds.findLastIndex((speed) => speed > restSpeed) + 1;
  // The last few millimetres of an eased stop belong to it. Steps between two keys are equally fast.
  let moment = slow;
  for (let i = slow; i > 0 && path.times[i] < path.times[slow] + LONGEST_EASE_SECONDS; i++) {
    if (!(speeds[i] <= speeds[i - 1] + 1e-3)) break;
    if (speeds[i + 1] < speeds[i] - SPEED_TIE) moment = i + 1;
  }
  return moment;
}

/** Where the path has got furthest in the direction in which it set out. */
export function pivotMoment({ positions }: Path): number {
  const offsets = positions.map((position) => vec3.subtract(position, positions[0]));
  const reach = maximum(offsets.map(vec3.length));
  // The very first step is mostly sway.
  const direction = offsets.find((offset) => vec3.length(offset) >= 0.02 * reach) ?? vec3.ZERO;
  const advances = offsets.map((offset) => vec3.dot(offset, vec3.normalize(direction)));
  const furthest = maximum(advances);
  return advances.findIndex((advance) => advance >= furthest - 1e-6);
}

const FLOOR_METERS = 1e-3;

/** When the path first comes down to its lowest height. A jump that starts there lands after its top. */
export function landingMoment({ positions }: Path): number {
  const heights = positions.map((position) => position[1]);
  const top = heights.indexOf(maximum(heights));
  const floor = minimum(heights.slice(top));
  return heights.findIndex((height, i) => i >= top && height <= floor + FLOOR_METERS);
}
