import { lengthOf } from '../../../math/heading.js';
import { keyedCurve } from '../../../math/keyed-curve.js';
import { saturate } from '../../../math/scalar.js';
import { tabulate } from '../../../math/series.js';
import type { CompiledClip, RootTrajectory } from '../../pose/compiled-clip.js';
import { FLOATS_PER_JOINT, TRANSLATION } from '../../pose/pose.js';
import { ROOT_JOINT } from '../../pose/skeleton.js';
import { createRootMotion, type RootMotion, trajectoryAt } from '../../pose/trajectory.js';
import type { AlsContext } from '../context.js';
import { heightsOf } from './heights.js';

/** In leg lengths. A clip that rises or travels less plays in place. */
const LEAST_RISE = 0.25;
const LEAST_ROLL = 1;
const ROLL_PROGRESS = keyedCurve('cub 0:0/2, 0.75:1');
const PATH_KEYS = 121;

/** The share of a path that is covered, by the share of the clip's length. */
type Progress = (share: number) => number;

export function endOf({ trajectory, duration }: CompiledClip): RootMotion {
  return trajectoryAt(createRootMotion(), trajectory, duration);
}

function straightPath(seconds: number, ahead: number, up: number, progress: Progress): RootTrajectory {
  const shares = tabulate(PATH_KEYS, (key) => key / (PATH_KEYS - 1));
  return {
    times: Float32Array.from(shares, (share) => share * seconds),
    keys: Float32Array.from(shares.flatMap((share) => [0, up * progress(share), ahead * progress(share), 0])),
  };
}

/** A roll that plays in place is given a way to go. */
export function travelingRoll({ skeleton, settings }: AlsContext, clip: CompiledClip): CompiledClip {
  const { x, z } = endOf(clip);
  if (lengthOf(x, z) >= LEAST_ROLL * skeleton.rig.legLengthMeters) return clip;
  return { ...clip, trajectory: straightPath(clip.duration, settings.rollDistance, 0, ROLL_PROGRESS) };
}

/** A mantle with its whole climb in its trajectory, be that keyed on the root, on the hips or not at all. */
export function climbingMantle(
  context: AlsContext,
  clip: CompiledClip,
  inPlace: { readonly riseMeters: number; readonly progress: Progress },
): CompiledClip {
  const least = LEAST_RISE * context.skeleton.rig.legLengthMeters;
  if (endOf(clip).y >= least) return clip;
  const { hips, feet } = heightsOf(context, clip);
  const rise = feet[feet.length - 1] - feet[0];
  if (rise < least) {
    const { mantleStartDistance } = context.settings;
    return {
      ...clip,
      trajectory: straightPath(clip.duration, mantleStartDistance, inPlace.riseMeters, inPlace.progress),
    };
  }
  let highest = 0;
  const lifts = hips.map((height, frame) => {
    highest = frame === hips.length - 1 ? 1 : Math.max(highest, saturate((height - hips[0]) / rise));
    return highest * rise;
  });
  return withLiftTakenOut(context, clip, lifts);
}

/** Moves each frame's lift from the pose to the trajectory. */
function withLiftTakenOut({ skeleton }: AlsContext, clip: CompiledClip, lifts: readonly number[]): CompiledClip {
  const frames = clip.frames.slice();
  const keys = lifts.flatMap((lift, frame) => {
    skeleton.parents.forEach((parent, joint) => {
      if (parent === ROOT_JOINT)
        frames[frame * skeleton.rest.length + joint * FLOATS_PER_JOINT + TRANSLATION + 1] -= lift;
    });
    const { x, y, z, yawDegrees } = trajectoryAt(createRootMotion(), clip.trajectory, clip.times[frame]);
    return [x, y + lift, z, yawDegrees];
  });
  return { ...clip, frames, trajectory: { times: clip.times, keys: Float32Array.from(keys) } };
}
