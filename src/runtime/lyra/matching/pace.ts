import { maximum, tabulate } from '../../../math/series.js';
import type { DistanceTrack } from './distance.js';

/** The part of a start or a stop in which its speed changes. A captured take holds seconds on either side of it. */
export interface Ramp {
  /** When the body sets off, or has come to rest. */
  readonly restSeconds: number;
  /** When it is up to speed, or begins to brake. */
  readonly fullSeconds: number;
  /** In m/s, at that time. */
  readonly fullSpeed: number;
  /** From the one time to the other. */
  readonly meters: number;
}

const STEP_SECONDS = 1 / 60;
/** Speeds are taken over this much, which hides the noise of a capture. */
const SPAN_SECONDS = 0.2;
/** In leg lengths a second. Hips that are slower than this are swaying. */
const SWAY_SPEED = 0.1;
/** Of the top speed. It is low enough that the surge of a single step does not decide. */
const FULL_SHARE = 0.85;
/** A keyed clip eases from and to rest within this of its curve's zero, which is then exact. */
const EASE_SECONDS = 0.3;

export function startRamp(track: DistanceTrack, legMeters: number): Ramp {
  return findRamp(track, legMeters, 0, track.duration);
}

export function stopRamp(track: DistanceTrack, legMeters: number): Ramp {
  return findRamp(track, legMeters, track.matchTo(0), 0);
}

/** Looks from the standing end of a clip toward its moving end. */
function findRamp(track: DistanceTrack, legMeters: number, standing: number, moving: number): Ramp {
  const step = Math.sign(moving - standing) * STEP_SECONDS;
  const times = tabulate(Math.floor(Math.abs(moving - standing) / STEP_SECONDS) + 1, (i) => standing + i * step);
  const speeds = times.map((time) => {
    const [from, to] = [Math.max(0, time - SPAN_SECONDS / 2), Math.min(track.duration, time + SPAN_SECONDS / 2)];
    return to > from ? (track.metersAt(to) - track.metersAt(from)) / (to - from) : 0;
  });
  const top = maximum(speeds);
  const full = speeds.findIndex((speed) => speed >= FULL_SHARE * top);
  const rest = speeds.findLastIndex((speed, i) => i < full && speed < SWAY_SPEED * legMeters);
  const restSeconds = rest * STEP_SECONDS > EASE_SECONDS ? times[rest] : standing;
  const meters = Math.abs(track.metersAt(times[full]) - track.metersAt(restSeconds));
  return { restSeconds, fullSeconds: times[full], fullSpeed: speeds[full], meters };
}
