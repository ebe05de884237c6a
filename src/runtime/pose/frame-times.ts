import type { Clip } from '../../clip/clip.js';
import { gridTimes } from '../../clip/frames.js';
import { isConstant } from '../../clip/track.js';
import { ROOT_JOINT, type RuntimeSkeleton } from './skeleton.js';

/** When a clip is sampled to be compiled. */
export interface FrameTimes {
  /** Seconds, never descending. A step is there twice. */
  readonly times: readonly number[];
  /** Where to read the clip for each: a hair early for the first of a step's two. */
  readonly reads: readonly number[];
}

/** The fewest frames a second at which straight lines between them pass for an arc, or for a spline. */
const LEAST_RATE = { LINEAR: 24, STEP: 24, CUBICSPLINE: 120 };
/** A foot that is keyed apart from its leg, and is now hung from the calf, follows its own path only on frames. */
const REHUNG_RATE = 60;
/** A key this near to a frame is on it. */
const SAME_TIME_SECONDS = 5e-4;

/** The clip's own frames, more of them where its keys call for it, and every key that lies between. */
export function frameTimesOf(
  { tracks, start, duration }: Clip,
  fps: number,
  { sources, parents }: RuntimeSkeleton,
  hasMovingBase = false,
): FrameTimes {
  const moving = tracks.filter((track) => track.path !== 'other' && !isConstant(track));
  if (moving.length === 0 && !hasMovingBase) return { times: [0], reads: [0] };
  const leastRate = moving.reduce(
    (rate, { interpolation }) => Math.max(rate, LEAST_RATE[interpolation]),
    LEAST_RATE.LINEAR,
  );
  const isRehung = sources.some((source, joint) => source.kind === 'world' && parents[joint] !== ROOT_JOINT);
  const rate = fps * Math.ceil(Math.max(leastRate, isRehung ? REHUNG_RATE : 0) / fps - 0.01);

  const moments = gridTimes(duration, rate).map((time) => ({ time, isStep: false }));
  for (const isStep of [false, true]) {
    const timelines = moving.filter(({ interpolation }) => (interpolation === 'STEP') === isStep);
    const keyTimes = new Set<number>();
    for (const keys of new Set(timelines.map(({ times }) => times))) for (const key of keys) keyTimes.add(key - start);
    for (const time of keyTimes) moments.push({ time, isStep });
  }
  moments.sort((a, b) => a.time - b.time);

  const [times, reads]: number[][] = [[], []];
  for (let i = 0; i < moments.length; ) {
    const first = i;
    while (i < moments.length && moments[i].time - moments[first].time < SAME_TIME_SECONDS) i++;
    const steps = moments.slice(first, i).filter(({ isStep }) => isStep);
    const time = first === 0 ? 0 : i === moments.length ? duration : (steps.at(-1) ?? moments[first]).time;
    if (first > 0 && steps.length > 0) {
      times.push(time);
      reads.push(steps[0].time - 1e-5 - 5e-7 * Math.abs(start + time));
    }
    times.push(time);
    reads.push(time);
  }
  return { times, reads };
}
