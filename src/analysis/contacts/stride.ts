import { lerp, smoothstep } from '../../math/scalar.js';
import { maximum, median, tabulate } from '../../math/series.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { integrate } from './ground.js';
import { type FootSignal, lowerJoint, type Signals } from './signals.js';

/** One foot as seen from the ground, step by step, in leg lengths. A loop is laid out three times, so that its seam is nothing special. */
export interface Stride {
  /** One more than there are steps. */
  readonly times: readonly number[];
  readonly heights: readonly number[];
  /** Of the foot's slowest point, which is the one that it rolls about. */
  readonly velocities: readonly Vec3[];
  readonly speeds: readonly number[];
  /** Horizontal. */
  readonly bodyVelocities: readonly Vec3[];
  readonly bodySpeeds: readonly number[];
  /** Under 1 where the foot lies on the floor and is not swinging forward, however it slides. */
  readonly floorScores: readonly number[];
  /** Of the ankle or the ball, whichever is lower. Unlike the heel and the toe, these are not estimates. */
  readonly jointHeights: readonly number[];
  /** Counted from the first step. */
  readonly bodyHeights: readonly number[];
  /** Whether the foot slips more than a real one would, as in clips that were keyed by eye. */
  readonly isLoose: boolean;
}

/** What kind of clip a stride is read from. */
export interface Setting {
  /** The ground's velocity, where it moves. */
  readonly ground?: readonly Vec3[];
  readonly travels: boolean;
  readonly loop: boolean;
  /** How much higher each pass of a loop begins than the one before, as on stairs. */
  readonly climb: number;
}

const LOOP_COPIES = 3;

/** Body speeds, in leg lengths a second, between which a clip comes to have a direction of travel. */
const TRAVELLING = [0.1, 0.25] as const;
/** How near its lowest a foot is on the floor: when standing about, and when travelling. */
const FLOOR_BAND = [0.004, 0.015] as const;
const BOUNCE_SPEED = 0.3;
/** A foot at this share of the body's speed keeps up with it. Under 1, so that rounding cannot plant a rigid leg. */
const KEEPING_UP = 0.999;
/** A planted foot's speed over the body's, from that of real feet to that of loosely keyed ones. */
const SLIP = [0.12, 0.3] as const;
/** Loosely keyed feet do not hold their height either: the band grows by this share of their range. */
const LOOSE_BAND = 0.1;

export function strideOf(foot: FootSignal, signals: Signals, { ground, travels, loop, climb }: Setting): Stride {
  const overGround = (velocity: Vec3, step: number): Vec3 =>
    ground ? vec3.subtract(velocity, ground[step]) : velocity;
  const velocities = foot.heights.map((_, step) => {
    let slowest = overGround(foot.ankle.velocities[step], step);
    for (const point of foot.points) {
      const velocity = overGround(point.velocities[step], step);
      if (vec3.dot(velocity, velocity) < vec3.dot(slowest, slowest)) slowest = velocity;
    }
    return slowest;
  });
  const speeds = velocities.map(vec3.length);
  const bodyVelocities = signals.bodyVelocities.map((velocity, step) => vec3.horizontal(overGround(velocity, step)));
  const bodySpeeds = bodyVelocities.map(vec3.length);

  const rises = speeds.map((_, step) => lowerJoint(foot, step).rise);
  const travelling = bodySpeeds.map((speed) => (travels ? smoothstep(...TRAVELLING, speed) : 0));
  // Over 1 where the foot overtakes the body, which a planted one never does.
  const overtaking = velocities.map(
    (velocity, step) =>
      (travelling[step] * vec3.dot(velocity, bodyVelocities[step])) / (KEEPING_UP * bodySpeeds[step] ** 2 || 1),
  );
  const scoresFor = (extraBand: number): number[] =>
    rises.map((rise, step) => {
      // A bouncing foot is never still, but it comes straight down and goes straight up.
      const isBouncing =
        !travels &&
        vec3.length(vec3.horizontal(velocities[step])) < Math.max(Math.abs(velocities[step][1]), BOUNCE_SPEED);
      const band = lerp(FLOOR_BAND[0], FLOOR_BAND[1] + extraBand, isBouncing ? 1 : travelling[step]);
      return Math.max(overtaking[step], rise / band);
    });
  const tight = scoresFor(0);
  const slips = speeds.flatMap((speed, step) =>
    tight[step] < 1 && travelling[step] > 0.5 ? [speed / bodySpeeds[step]] : [],
  );
  const slip = median(slips);
  const floorScores = scoresFor(smoothstep(...SLIP, slip) * LOOSE_BAND * maximum(rises));

  const steps = speeds.length;
  const count = loop ? LOOP_COPIES * steps : steps;
  const laidOut = <T>(values: readonly T[]): readonly T[] =>
    loop ? tabulate(count, (i) => values[i % steps]) : values;
  const stacked = (heights: readonly number[]): readonly number[] =>
    climb === 0 ? laidOut(heights) : laidOut(heights).map((height, i) => height + (Math.floor(i / steps) - 1) * climb);
  return {
    times: tabulate(count + 1, (i) => signals.times[i % steps] + Math.floor(i / steps) * signals.times[steps]),
    heights: stacked(foot.heights),
    velocities: laidOut(velocities),
    speeds: laidOut(speeds),
    bodyVelocities: laidOut(bodyVelocities),
    bodySpeeds: laidOut(bodySpeeds),
    floorScores: laidOut(floorScores),
    jointHeights: stacked(foot.ankle.heights.map((height, step) => Math.min(height, foot.ball.heights[step]))),
    bodyHeights: stacked(
      integrate(signals.bodyVelocities, signals.times)
        .slice(1)
        .map((position) => position[1]),
    ),
    isLoose: slip > SLIP[0],
  };
}
