import type { Affine } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import * as quat from '../../math/quat.js';
import { lerp } from '../../math/scalar.js';
import { lastIndexAtOrBefore } from '../../math/series.js';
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
const SMOOTHING_SECONDS = 0.2;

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

/** A Gaussian blur of evenly spaced values. Each end is continued by its mirror image, so ends and straight lines stay. */
export function smoothed(times: readonly number[], values: readonly number[]): number[] {
  const last = values.length - 1;
  if (last < 2) return [...values];
  const width = SMOOTHING_SECONDS / (times[1] - times[0]);
  const reach = Math.min(last, Math.ceil(3 * width));
  const weights = Array.from({ length: reach + 1 }, (_, i) => Math.exp(-((i / width) ** 2) / 2));
  const at = (i: number): number =>
    i < 0 ? 2 * values[0] - values[-i] : i > last ? 2 * values[last] - values[2 * last - i] : values[i];
  return values.map((_, i) => {
    let [total, weight] = [0, 0];
    for (let k = -reach; k <= reach; k++) {
      total += weights[Math.abs(k)] * at(i + k);
      weight += weights[Math.abs(k)];
    }
    return total / weight;
  });
}
