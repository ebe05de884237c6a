import { asQuat, asVec3, keyValue, type Track } from '../../../clip/track.js';
import * as quat from '../../../math/quat.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { dotAt, offsetOf, strideOf } from './scan.js';

/** A place where a track leaves its course. */
export interface Break {
  /** The first key that is off the course. */
  readonly key: number;
  /** Radians, or units of translation. */
  readonly size: number;
  /** It is back on course at the next key. */
  readonly isSpike: boolean;
}

/** How many times a break exceeds the changes of speed around it. Fast motion gathers and loses speed, and so does not. */
const LEAST_CONTRAST = { jump: 4, spike: 2.5 };
/** A spike this far beyond the steps beside it and the limit shows even in a run. A heel strike's jolt is smaller. */
const LONE_SPIKE = { steps: 4, limits: 2 };
/** The first and last steps have a neighbour on one side only, so they must also be this many times as long as it. */
const LEAST_LEAD_AT_END = 3;

/** The greatest spike or jump over `least` that happens within `frameSeconds`. */
export function worstBreak(track: Track, least: number, frameSeconds: number): Break | undefined {
  const { times, values: v, width } = track;
  const stride = strideOf(track);
  const isRotation = width === 4;
  // Most steps are too short to be part of a break, and this tells so without allocating.
  const mostDot = Math.cos(Math.min(least / 4, Math.PI / 2));
  let worst: Break | undefined;
  for (let step = 0, a = offsetOf(track), b = a + stride; b < v.length; step++, a = b, b += stride) {
    const isShort = isRotation
      ? Math.abs(dotAt(v, a, b)) > mostDot
      : (v[a] - v[b]) ** 2 + (v[a + 1] - v[b + 1]) ** 2 + (v[a + 2] - v[b + 2]) ** 2 < (least * least) / 4;
    if (isShort || times[step + 1] - times[step] > frameSeconds || !standsOut(track, step, least)) continue;
    const found =
      breakAt(track, step, 2, frameSeconds, least) ??
      breakAt(track, step - 1, 2, frameSeconds, least) ??
      breakAt(track, step, 1, frameSeconds, least);
    if (found && found.size > (worst?.size ?? least)) worst = found;
  }
  return worst;
}

/** Whether the track bends sharply at both ends of a step, and less beyond: a quick test that errs towards yes. */
function standsOut(track: Track, step: number, least: number): boolean {
  const before = bendAt(track, step);
  const after = bendAt(track, step + 1);
  // A bend that is unknown is NaN, which rules nothing out.
  if (before < least / 2 || after < least / 2) return false;
  return !(before < 2 * bendAt(track, step - 1) && after < 2 * bendAt(track, step + 2));
}

/** About how much the step after a key differs from the one before it; NaN at the ends and between uneven gaps. */
function bendAt(track: Track, key: number): number {
  const { times, values: v, width } = track;
  if (key < 1 || key > times.length - 2) return Number.NaN;
  const gap = times[key] - times[key - 1];
  if (Math.abs(times[key + 1] - times[key] - gap) > 0.1 * gap) return Number.NaN;
  const stride = strideOf(track);
  const at = offsetOf(track) + key * stride;
  const lastSign = width === 4 && dotAt(v, at, at - stride) < 0 ? -1 : 1;
  const nextSign = width === 4 && dotAt(v, at, at + stride) < 0 ? -1 : 1;
  let squared = 0;
  for (let i = at; i < at + width; i++) {
    const bend = lastSign * v[i - stride] - 2 * v[i] + nextSign * v[i + stride];
    squared += bend * bend;
  }
  // A quaternion moves half as far as its bone turns.
  return Math.sqrt(squared) * (width === 4 ? 2 : 1);
}

/** Judges `count` steps from key `first` against the course that the steps on either side of them set. */
function breakAt(track: Track, first: number, count: 1 | 2, frameSeconds: number, least: number): Break | undefined {
  const { times } = track;
  const span = (times[first + count] - times[first]) / count;
  if (!(span <= frameSeconds)) return undefined;
  const [before, after] = [stepOf(track, first - 1, span), stepOf(track, first + count, span)];
  const [from, to] = [before ?? after, after ?? before];
  if (!from || !to) return undefined;
  const course = (i: number): Vec3 => vec3.mix(from, to, (i + 1) / (count + 1));
  const out = vec3.subtract(moveOf(track, first), course(0));
  const back = count === 2 ? vec3.subtract(moveOf(track, first + 1), course(1)) : undefined;
  const size = back ? vec3.distance(out, back) / 2 : vec3.length(out);
  const isReal = back
    ? vec3.length(vec3.add(out, back)) < size / 2
    : vec3.length(moveOf(track, first)) > (before && after ? 1 : LEAST_LEAD_AT_END) * vec3.length(course(0));
  if (!isReal) return undefined;
  const unrest = Math.max(
    vec3.distance(from, to) / count,
    vec3.distance(from, stepOf(track, first - 2, span) ?? from),
    vec3.distance(to, stepOf(track, first + count + 1, span) ?? to),
  );
  const beside = back && before && after ? Math.max(vec3.length(before), vec3.length(after)) : Number.POSITIVE_INFINITY;
  const isLone = size > Math.max(LONE_SPIKE.steps * beside, LONE_SPIKE.limits * least);
  if (size <= (isLone ? 1 : LEAST_CONTRAST[back ? 'spike' : 'jump']) * unrest) return undefined;
  return { key: before || back ? first + 1 : first, size, isSpike: back !== undefined };
}

/** The move from a key to the next, as it would be over `seconds`. */
function stepOf(track: Track, key: number, seconds: number): Vec3 | undefined {
  const gap = track.times[key + 1] - track.times[key];
  return gap > 0 ? vec3.scale(moveOf(track, key), seconds / gap) : undefined;
}

/** A translation, or the axis of a rotation times its angle. */
function moveOf(track: Track, key: number): Vec3 {
  const [from, to] = [keyValue(track, key), keyValue(track, key + 1)];
  if (track.width === 3) return vec3.subtract(asVec3(to), asVec3(from));
  const turn = quat.alignTo(quat.difference(asQuat(to), asQuat(from)), quat.IDENTITY);
  const axis: Vec3 = [turn[0], turn[1], turn[2]];
  const sine = vec3.length(axis);
  return sine === 0 ? axis : vec3.scale(axis, (2 * Math.atan2(sine, turn[3])) / sine);
}
