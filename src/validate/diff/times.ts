import type { Clip } from '../../clip/clip.js';
import { isConstant, type Track } from '../../clip/track.js';
import { lerp } from '../../math/scalar.js';

/** Keys this near each other are one key, rounded twice. */
export const SAME_KEY_SECONDS = 1e-4;
/** Far-apart keys can hide a wide arc between them. */
const LEAST_RATE = 60;

/**
 * Where two keyed things can differ most, up to `end`: on each key of either, and between them. Of keys within
 * `slackSeconds` of each other the last counts, so that both have stepped by then.
 */
export function probeTimes(keys: Iterable<number>, end: number, slackSeconds: number, hasSteps: boolean): number[] {
  const sorted = Float64Array.from(new Set([0, end, ...keys]))
    .filter((time) => time >= 0 && time <= end + slackSeconds)
    .sort();
  const times: number[] = [];
  for (let i = 0; i < sorted.length; ) {
    const first = sorted[i];
    while (sorted[i] <= first + slackSeconds) i++;
    const previous = times.at(-1);
    if (previous !== undefined) {
      const pieces = Math.max(2, Math.round((first - previous) * LEAST_RATE));
      for (let piece = 1; piece < pieces; piece++) times.push(lerp(previous, first, piece / pieces));
      // A step is furthest from a ramp just before it is taken.
      if (hasSteps) times.push(lerp(previous, first, 1 - 0.02 / pieces));
    }
    times.push(sorted[i - 1]);
  }
  return times;
}

/** For some tracks of each of two clips, in seconds from each one's first key, over the length that both have. */
export function trackProbeTimes(clips: readonly Clip[], isWanted: (track: Track) => boolean): number[] {
  const moving = clips.map(({ tracks }) => tracks.filter((track) => isWanted(track) && !isConstant(track)));
  const keys = clips.flatMap(({ start }, i) =>
    [...new Set(moving[i].map(({ times }) => times))].flatMap((times) => Array.from(times, (time) => time - start)),
  );
  const hasSteps = moving.flat().some(({ interpolation }) => interpolation === 'STEP');
  return probeTimes(keys, Math.min(...clips.map(({ duration }) => duration)), SAME_KEY_SECONDS, hasSteps);
}
