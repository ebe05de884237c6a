import type { Affine } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import * as quat from '../../math/quat.js';
import { lerp } from '../../math/scalar.js';
import { lastIndexAtOrBefore, sum, tabulate } from '../../math/series.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { RootTrajectory } from './compiled-clip.js';

/** The model origin in rig space, at each frame of a clip. */
export interface RootPath {
  readonly times: readonly number[];
  readonly positions: readonly Vec3[];
  /** Unwrapped, from the rig's forward. */
  readonly yawDegrees: readonly number[];
}

/** Longer would leave more of a stride's sway out of the path, but let it run ahead of a start. */
const SMOOTHING_SECONDS = { position: 0.2, yaw: 0.3 };

/** From rig space to mesh space at `seconds`. */
export function toModelAt({ times, positions, yawDegrees }: RootPath, seconds: number): Affine {
  const key = Math.max(0, lastIndexAtOrBefore(times, seconds));
  const next = Math.min(key + 1, times.length - 1);
  const u = next > key ? (seconds - times[key]) / (times[next] - times[key]) : 0;
  const back = quat.fromYawDegrees(-lerp(yawDegrees[key], yawDegrees[next], u));
  return affine.compose(quat.rotate(back, vec3.scale(vec3.mix(positions[key], positions[next], u), -1)), back);
}

/** The way over the ground from each frame to the next, as the character sees it. */
export function stepsOf({ positions, yawDegrees }: RootPath): Vec3[] {
  return positions.slice(1).map((position, i) => {
    const back = quat.fromYawDegrees(-(yawDegrees[i] + yawDegrees[i + 1]) / 2);
    return quat.rotate(back, vec3.horizontal(vec3.subtract(position, positions[i])));
  });
}

export function trajectoryOf(path: RootPath): RootTrajectory {
  const { times, positions, yawDegrees } = path;
  const toStart = toModelAt(path, 0);
  const keys = positions.flatMap((at, i) => [...affine.transformPoint(toStart, at), yawDegrees[i] - yawDegrees[0]]);
  return { times: Float32Array.from(times), keys: Float32Array.from(keys) };
}

/** It begins and ends where the path does, at the speed that it has there. */
export function smoothPositions({ times, positions }: RootPath): Vec3[] {
  const [x, z] = [0, 2].map((axis) => {
    const values = positions.map((position) => position[axis]);
    return blurred(times, values, SMOOTHING_SECONDS.position, (end, mirrored) => 2 * end - mirrored);
  });
  return x.map((_, i) => [x[i], 0, z[i]]);
}

/** The ends are smoothed too, since a take may begin at any point in the twist of a stride. */
export function smoothYawDegrees({ times, yawDegrees }: RootPath): number[] {
  return blurred(times, yawDegrees, SMOOTHING_SECONDS.yaw, (_, mirrored) => mirrored);
}

/** A Gaussian blur of evenly spaced values. `beyond` continues them past an end, from the value as far inside it. */
function blurred(
  times: readonly number[],
  values: readonly number[],
  seconds: number,
  beyond: (end: number, mirrored: number) => number,
): number[] {
  const last = values.length - 1;
  if (last < 2) return [...values];
  const width = seconds / (times[1] - times[0]);
  const reach = Math.min(last, Math.ceil(3 * width));
  const weights = tabulate(2 * reach + 1, (i) => Math.exp(-(((i - reach) / width) ** 2) / 2));
  const padded = tabulate(last + 1 + 2 * reach, (index) => {
    const i = index - reach;
    return i < 0 ? beyond(values[0], values[-i]) : i > last ? beyond(values[last], values[2 * last - i]) : values[i];
  });
  const total = sum(weights);
  return values.map((_, i) => weights.reduce((blur, weight, k) => blur + weight * padded[i + k], 0) / total);
}

export function meanOf(points: readonly Vec3[]): Vec3 {
  return vec3.scale(points.reduce(vec3.add), 1 / points.length);
}
