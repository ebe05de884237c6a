import type { Quat } from '../math/quat.js';
import * as quat from '../math/quat.js';
import { lastIndexAtOrBefore } from '../math/series.js';
import type { Vec3 } from '../math/vec3.js';

export const BONE_PATHS = ['translation', 'rotation', 'scale'] as const;
export type BonePath = (typeof BONE_PATHS)[number];
export type Interpolation = 'STEP' | 'LINEAR' | 'CUBICSPLINE';

/** The keys of one glTF channel. Tracks are never changed in place: an edit makes a new one. */
export interface Track {
  /** The bone that it moves; −1 when the target is not a node. */
  readonly bone: number;
  /** `other` is anything but a bone's transform: morph weights, a material's colour. */
  readonly path: BonePath | 'other';
  readonly interpolation: Interpolation;
  /** Numbers in one value. */
  readonly width: number;
  /** glTF times, in seconds. */
  readonly times: Float32Array;
  /** `width` numbers a key, or for CUBICSPLINE an in-tangent, a value and an out-tangent. */
  readonly values: Float32Array;
  /** The channel that it was read from. An edited copy keeps this, so that the writer replaces that channel. */
  readonly channel?: number;
}

/** The value of one key, without its tangents. */
export function keyValue({ values, width, interpolation }: Track, key: number): number[] {
  const offset = (interpolation === 'CUBICSPLINE' ? 3 * key + 1 : key) * width;
  const value: number[] = [];
  for (let i = 0; i < width; i++) value.push(values[offset + i]);
  return value;
}

/** Key times are 32-bit, so a frame's time can fall a hair before its own key. */
function keyTimeSlackSeconds(time: number): number {
  return 1e-6 + Math.abs(time) * 1.2e-7;
}

/** The value at a glTF time, holding the end keys outside. Rotations come out at unit length. */
export function sampleTrack(track: Track, time: number): readonly number[] {
  const { times, interpolation } = track;
  const slack = keyTimeSlackSeconds(time);
  const key = lastIndexAtOrBefore(times, time + slack);
  const from = keyValue(track, Math.max(key, 0));
  const isRotation = track.path === 'rotation';
  if (key < 0 || key === times.length - 1 || interpolation === 'STEP' || time - times[key] <= slack) {
    return isRotation ? quat.normalize(asQuat(from)) : from;
  }
  const to = keyValue(track, key + 1);
  const span = times[key + 1] - times[key];
  const u = (time - times[key]) / span;
  if (interpolation === 'LINEAR') {
    return isRotation ? quat.slerp(asQuat(from), asQuat(to), u) : from.map((value, i) => value + (to[i] - value) * u);
  }
  const outTangent = (3 * key + 2) * track.width;
  const inTangent = outTangent + track.width;
  const blended = from.map(
    (value, i) =>
      value +
      (to[i] - value) * u * u * (3 - 2 * u) +
      span * u * (u - 1) * (track.values[outTangent + i] * (u - 1) + track.values[inTangent + i] * u),
  );
  return isRotation ? quat.normalize(asQuat(blended)) : blended;
}

export function asVec3(value: readonly number[]): Vec3 {
  return value as Vec3;
}

export function asQuat(value: readonly number[]): Quat {
  return value as Quat;
}

/** A linear track with one value a time. Rotations are put in one hemisphere, so that any player blends them alike. */
export function createTrack(
  bone: number,
  path: Track['path'],
  times: ArrayLike<number>,
  keys: readonly (readonly number[])[],
): Track {
  const width = keys[0].length;
  const values = new Float32Array(keys.length * width);
  let previous = keys[0];
  keys.forEach((key, i) => {
    previous = path === 'rotation' ? quat.alignTo(asQuat(key), asQuat(previous)) : key;
    values.set(previous, i * width);
  });
  const keyTimes = times instanceof Float32Array ? times : Float32Array.from(times);
  return { bone, path, interpolation: 'LINEAR', width, times: keyTimes, values };
}
