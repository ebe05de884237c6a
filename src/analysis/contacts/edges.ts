import { lerp, saturate } from '../../math/scalar.js';
import { maximum } from '../../math/series.js';
import type { Contact } from './contact.js';
import { isKeyedStill, type Stance } from './stances.js';
import type { Stride } from './stride.js';

/** When a stance's foot touches and leaves. Lengths are leg lengths, speeds leg lengths a second. */

/**
 * A foot bears weight while it still moves: heel pad and shoe give way at the strike, and the toes bend at the
 * lift. It is down while its speed, against that of the swing next to it, and its height are small together.
 */
const EDGE = {
  // A runner's foot lands at a larger share of the body's speed than a walker's. A sprinter pulls it back
  // before it lands, so that it comes down no faster than a runner's.
  strike: { swingShare: 0.22, bodyShare: 0.4, topSpeed: 3, rise: 0.1 },
  lift: { swingShare: 0.3, bodyShare: 0, topSpeed: Number.POSITIVE_INFINITY, rise: 0.04 },
};
/** However fast the swing, as in a kick: this speed plus this share of the body's. */
const FASTEST_EDGE = { speed: 0.6, bodyShare: 0.5 };
/** A walker's foot leaves forward, but a runner's leaves upward, and is clear well before it has its swing's speed. */
const FASTEST_CLIMB = { speed: 1, bodyShare: 0.3 };
/** A foot that was keyed to stay put is stiller than any real one, and its edge is where that begins or ends. */
const KEYED_STILL = { swingShare: 0.06, withinSeconds: 0.07 };

type Direction = -1 | 1;

/** The time at which each stance begins and ends, between samples. */
export function timeStances(stride: Stride, stances: readonly Stance[]): Contact[] {
  const end = stride.speeds.length - 1;
  return stances.map((stance, i) => ({
    strike: findEdge(stride, stance, -1, i > 0 ? stances[i - 1].last + 1 : 0),
    lift: findEdge(stride, stance, 1, i + 1 < stances.length ? stances[i + 1].first - 1 : end),
  }));
}

/** Walks out of the stance in `direction`, at most to the step `bound`, where the swing on that side ends. */
function findEdge(stride: Stride, stance: Stance, direction: Direction, bound: number): number {
  const { times, speeds, velocities, heights, bodySpeeds, floorScores } = stride;
  const start = direction < 0 ? stance.first : stance.last;
  const swing = speeds.slice(Math.min(start, bound), Math.max(start, bound) + 1);
  const isCutShort = bound === 0 || bound === speeds.length - 1;
  // Of a swing that the clip cuts short, the fastest part may be missing. A foot swings at over twice the body's speed.
  const peak = Math.max(maximum(swing), isCutShort ? 2.5 * bodySpeeds[start] : 0, 2 * speeds[start], 0.5);
  const { swingShare, bodyShare, topSpeed, rise } = direction < 0 ? EDGE.strike : EDGE.lift;
  const score = (i: number): number => {
    const usual = Math.max(swingShare * peak, bodyShare * bodySpeeds[i]);
    const speedLimit = Math.min(usual, topSpeed, FASTEST_EDGE.speed + FASTEST_EDGE.bodyShare * bodySpeeds[i]);
    const away = Math.hypot(speeds[i] / speedLimit, Math.max(0, heights[i] - stance.level) / rise);
    const climbLimit = Math.max(FASTEST_CLIMB.speed, FASTEST_CLIMB.bodyShare * bodySpeeds[i]);
    const climb = direction > 0 ? velocities[i][1] / climbLimit : 0;
    return Math.min(floorScores[i], Math.max(away, climb));
  };
  let inside = start;
  while (inside !== bound && score(inside + direction) < 1) inside += direction;
  const outside = inside + direction;
  if (outside < 0 || outside >= speeds.length) return times[Math.max(outside, 0)];

  const middleOf = (step: number): number => (times[step] + times[step + 1]) / 2;
  const crossing = saturate((1 - score(inside)) / (score(outside) - score(inside))) || 0;
  const time = lerp(middleOf(inside), middleOf(outside), crossing);
  if (!isKeyedStill(stride, stance)) return time;
  for (let i = inside; direction > 0 ? i >= stance.first : i <= stance.last; i -= direction) {
    const boundary = times[direction < 0 ? i : i + 1];
    if (Math.abs(boundary - time) > KEYED_STILL.withinSeconds) break;
    if (speeds[i] < KEYED_STILL.swingShare * peak) return boundary;
  }
  return time;
}
