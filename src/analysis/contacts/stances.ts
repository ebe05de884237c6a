import { maximum, median, minimum } from '../../math/series.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Stride } from './stride.js';

/** Steps `first` to `last` of a stride, in which the foot is certainly at rest or on the floor. Lengths are leg lengths. */
export interface Stance {
  readonly first: number;
  readonly last: number;
  /** The height of what it stands on. */
  readonly level: number;
}

/** A foot is certainly still under this speed plus this share of the body's. */
const STILL = { speed: 0.15, bodyShare: 0.2 };
/** A foot that creeps up this far has left its support, however slowly. */
const CREEP = 0.08;
/** A foot that rises or travels less between two stances has only slipped. */
const LEAST_SWING = { rise: 0.025, length: 0.06, seconds: 0.05 };
/** While the body passes over it, a foot may bounce this high and still be in the same stance. */
const HIGHEST_BOUNCE = 0.1;
const KEYED_STILL_SPEED = 0.01;

/** Where the foot is still or on the floor, below `ceiling`. Some of these may be in mid-air: see `supportedStances`. */
export function findStances(stride: Stride, ceiling: number): Stance[] {
  const { speeds, bodySpeeds, floorScores, heights } = stride;
  const isDown = (i: number): boolean =>
    heights[i] < ceiling && (floorScores[i] < 1 || speeds[i] < STILL.speed + STILL.bodyShare * bodySpeeds[i]);
  return runsOf(0, speeds.length - 1, isDown).flatMap(([first, last]) => {
    const limit = minimum(heights.slice(first, last + 1)) + CREEP;
    return runsOf(first, last, (i) => heights[i] < limit || floorScores[i] < 1).map((run) =>
      stanceOver(stride, ...run),
    );
  });
}

function runsOf(from: number, to: number, test: (step: number) => boolean): [number, number][] {
  const runs: [number, number][] = [];
  for (let i = from; i <= to; i++) {
    if (!test(i)) continue;
    const run = runs.at(-1);
    if (run?.[1] === i - 1) run[1] = i;
    else runs.push([i, i]);
  }
  return runs;
}

function stanceOver({ heights }: Stride, first: number, last: number): Stance {
  return { first, last, level: median(heights.slice(first, last + 1)) };
}

/** Joins stances that no swing lies between: a foot cannot strike again without having left. */
export function joinStances(stride: Stride, stances: readonly Stance[]): Stance[] {
  const joined: [number, number][] = [];
  stances.forEach((stance, i) => {
    if (i > 0 && !isSwing(stride, stances[i - 1], stance)) joined[joined.length - 1][1] = stance.last;
    else joined.push([stance.first, stance.last]);
  });
  return joined.map((run) => stanceOver(stride, ...run));
}

/** Whether the foot was keyed to stay put, and so is stiller than any real one. */
export function isKeyedStill({ speeds }: Stride, { first, last }: Stance): boolean {
  return median(speeds.slice(first, last + 1)) <= KEYED_STILL_SPEED;
}

function isSwing(stride: Stride, before: Stance, after: Stance): boolean {
  const { times, heights, velocities, bodyVelocities } = stride;
  const [from, to] = [before.last, after.first];
  const seconds = times[to] - times[from + 1];
  if (seconds < LEAST_SWING.seconds) return false;
  const covered = (of: readonly Vec3[]): Vec3 =>
    vec3.horizontal(
      of
        .slice(from + 1, to)
        .reduce(
          (way, velocity, i) => vec3.addScaled(way, velocity, times[from + i + 2] - times[from + i + 1]),
          vec3.ZERO,
        ),
    );
  const foot = covered(velocities);
  const body = covered(bodyVelocities);
  const rise = maximum(heights.slice(from, to + 1)) - Math.min(heights[from], heights[to]);
  const isPassedOver = vec3.length(body) > 0.25 * seconds && vec3.dot(foot, body) < 0.6 * vec3.dot(body, body);
  // A foot that was pinned on both sides did not bounce: it was moved on purpose.
  if (isPassedOver && !(isKeyedStill(stride, before) && isKeyedStill(stride, after))) return rise > HIGHEST_BOUNCE;
  return rise > LEAST_SWING.rise || vec3.length(foot) > LEAST_SWING.length;
}
