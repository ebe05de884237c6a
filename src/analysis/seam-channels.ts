import { SampledClip } from '../clip/sampling.js';
import { asQuat, asVec3, sampleTrack, type Track } from '../clip/track.js';
import * as affine from '../math/affine.js';
import * as quat from '../math/quat.js';
import { DEGREES_PER_RADIAN } from '../math/scalar.js';
import { maximum, tabulate } from '../math/series.js';
import * as vec3 from '../math/vec3.js';
import { type Rig, SIDED_PARTS, sidedRole } from '../rig/rig.js';
import { type CycleTravel, travelAt } from './cycle-travel.js';
import type { Motion } from './motion.js';

export type Value = readonly number[];

/** One thing that a loop animates, at each frame. In a perfect loop its last value is its first. */
export interface LoopChannel {
  readonly bone: number;
  readonly path: Track['path'];
  /** Absent for a bone that is followed in rig space, with the steady travel taken out. */
  readonly track?: Track;
  readonly values: readonly Value[];
  /** Turns the size of a change into metres or degrees; 1 for what is neither. */
  readonly unit: number;
}

/** A loop's frames, evenly spaced even when it does not last a whole number of them. */
export function loopFrames({ rig, clip, fps, duration }: Motion): SampledClip {
  const steps = Math.max(1, Math.round(duration * fps));
  return new SampledClip(
    rig.skeleton,
    clip,
    tabulate(steps + 1, (i) => (duration * i) / steps),
    rig.sceneToRig,
  );
}

export function loopChannels(rig: Rig, frames: SampledClip, travel: CycleTravel): LoopChannel[] {
  const { clip, times } = frames;
  const local = clip.tracks
    .filter(({ bone, path }) => !travel.bones.includes(bone) || path === 'scale' || path === 'other')
    .map((track): LoopChannel => {
      const { bone, path } = track;
      const parent = path === 'translation' && (rig.standing[rig.skeleton.bones[bone].parent] ?? rig.sceneToRig);
      const values = times.map((seconds) => sampleTrack(track, clip.start + seconds));
      return { bone, path, track, values, unit: parent ? vec3.length(affine.axisOf(parent, 0)) : 1 };
    });
  return [...travel.bones.flatMap((bone) => channelsInPlace(frames, bone, travel)), ...local];
}

/** A bone's position and its rotation in rig space, with the steady travel taken out. */
export function channelsInPlace(frames: SampledClip, bone: number, travel: CycleTravel): [LoopChannel, LoopChannel] {
  const last = frames.times.length - 1;
  const inPlace = frames
    .transformsOf(bone)
    .map((m, i) => affine.multiply(affine.invert(travelAt(travel, i / last)), m));
  return [
    { bone, path: 'translation', values: inPlace.map(affine.originOf), unit: 1 },
    { bone, path: 'rotation', values: inPlace.map(affine.rotationOf), unit: 1 },
  ];
}

/** What takes `from` to `to`. For a rotation it is the axis, as long as the angle in degrees. */
export function changeBetween(path: Track['path'], from: Value, to: Value): Value {
  if (path !== 'rotation') return to.map((part, i) => part - from[i]);
  const [x, y, z, w] = quat.alignTo(quat.difference(asQuat(to), asQuat(from)), quat.IDENTITY);
  return vec3.scale(vec3.normalize([x, y, z]), 2 * Math.atan2(vec3.length([x, y, z]), w) * DEGREES_PER_RADIAN);
}

export function changedBy(path: Track['path'], value: Value, change: Value): Value {
  if (path !== 'rotation') return value.map((part, i) => part + change[i]);
  return quat.multiply(quat.fromAxisDegrees(vec3.normalize(asVec3(change)), sizeOf(change)), asQuat(value));
}

export function sizeOf(change: Value): number {
  return Math.sqrt(change.reduce((total, part) => total + part * part, 0));
}

/** The change that would take the last value to the first. */
export function gapOf({ path, values }: LoopChannel): Value {
  return changeBetween(path, values[values.length - 1], values[0]);
}

/** By how much the step after each frame differs from the step before it. The first of them is the seam's. */
function bendsOf({ path, values }: LoopChannel): Value[] {
  const steps = values.slice(1).map((value, i) => changeBetween(path, values[i], value));
  return steps.map((step, i) => step.map((part, k) => part - (steps.at(i - 1) as Value)[k]));
}

/** The jump in velocity at the seam, a frame, beyond the acceleration on either side of it. */
export function kinkOf(channel: LoopChannel): Value {
  const bends = bendsOf(channel);
  const [after, before] = [bends[1] ?? bends[0], bends[bends.length - 1]];
  return bends[0].map((part, k) => part - (after[k] + before[k]) / 2);
}

/** A seam counts as a kink when it is this many times as abrupt as any other frame. */
const ABRUPTNESS = 2;
/** In metres or degrees, and for a kink in those a frame. Less is rounding. */
const NEGLIGIBLE = { translation: 5e-5, rotation: 0.01, scale: 1e-4, other: 1e-4 };

export function hasGap(channel: LoopChannel): boolean {
  return sizeOf(gapOf(channel)) * channel.unit > NEGLIGIBLE[channel.path];
}

/**
 * The channels whose velocity jumps at the seam. A loop often begins on a footfall, which is abrupt by nature, so
 * a limb is also compared with its twin, whose footfall comes mid-cycle.
 */
export function kinkedChannels({ roles }: Rig, channels: readonly LoopChannel[]): LoopChannel[] {
  const twins = new Map<number | undefined, number | undefined>();
  for (const part of SIDED_PARTS) {
    const [left, right] = [roles[sidedRole(part, 'left')], roles[sidedRole(part, 'right')]];
    twins.set(left, right).set(right, left);
  }
  const sizes = channels.map((channel) => bendsOf(channel).map((bend) => sizeOf(bend) * channel.unit));
  return channels.filter(({ bone, path, track }, i) => {
    if (track?.interpolation === 'STEP' || sizes[i].length < 4) return false;
    const twin = channels.findIndex((other) => other.bone === twins.get(bone) && other.path === path);
    const elsewhere = maximum([...sizes[i].slice(1), ...(sizes[twin]?.slice(1) ?? [])]);
    return sizes[i][0] > ABRUPTNESS * elsewhere + 4 * NEGLIGIBLE[path];
  });
}
