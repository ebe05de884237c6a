import { quote } from '../../errors.js';
import { round } from '../../math/scalar.js';
import { maximum, sum, tabulate } from '../../math/series.js';
import type { CompiledClip } from '../../runtime/pose/compiled-clip.js';
import type { RuntimeSkeleton } from '../../runtime/pose/skeleton.js';
import { SMALL_SEAM } from '../../validate/rules/loops/seam.js';
import { degreesOf } from './channels.js';
import { sizeOf } from './gauge.js';
import { LEAST_DEGREES } from './jumps.js';
import type { MetricName, Suspect } from './metric.js';
import type { ClipRecord } from './plays.js';
import { findSwappedMarkers } from './swapped-markers.js';

/** What is wrong with a clip, with every metric that it could raise. */
export interface Fault extends Omit<Suspect, 'clip'> {
  /** How many times its limit it is. */
  readonly severity: number;
}

const SLIDE: readonly MetricName[] = ['footSlide', 'footSlideShare', 'footSlideDistance'];
const LEGS: readonly MetricName[] = [...SLIDE, 'floorPenetration', 'ikShortfall', 'legCrossing'];

/** How far a stored speed may be from the measured one, as a share of it. */
const SPEED_TOLERANCE = 0.1;
/** For a human. A slower clip shows no speed to compare with. */
const LEAST_METERS_PER_SECOND = 0.1;
/** The median share of slide in steady play that no cycle is made with, and the samples needed to tell. */
const SKATING = { share: 0.25, samples: 10 };
/** A clip that stands in at more than this much of its own speed is not to blame for sliding. */
const OVERDRIVEN = 1.35;
/** Markers are swapped or not, and blend a leg with the other one if they are. */
const SWAPPED_SEVERITY = 3;

export function findFaults(records: readonly ClipRecord[], skeleton: RuntimeSkeleton): Map<ClipRecord, Fault[]> {
  const swapped = findSwappedMarkers(records.map(({ clip }) => clip));
  // The character's speeds follow from its clips', so one wrong speed can make any of them slide.
  const hasWrongSpeed = records.some((record) => speedFault(record, skeleton));
  const faultsOf = (record: ClipRecord): Fault[] =>
    [
      seamFault(record, skeleton),
      hasWrongSpeed ? speedFault(record, skeleton) : slideFault(record),
      swapped.has(record.clip) ? markersFault(record.clip) : undefined,
    ].filter((fault) => fault !== undefined);
  return new Map(records.map((record) => [record, faultsOf(record)]));
}

/** A cycle that the loader cut from a take is known to the file by the take's name. */
const commandFor = (command: string, { name }: CompiledClip, flags = ''): string =>
  `locobake ${command} FILE --clips ${quote(name.replace(/ \((cycle|idle)\)$/, ''))} ${flags}--write`;

function seamFault(record: ClipRecord, { parents, joints }: RuntimeSkeleton): Fault | undefined {
  const seam = record.isLooped ? record.keys.gaps.find(({ isSeam }) => isSeam) : undefined;
  const degrees = seam ? degreesOf(maximum(seam.chords)) : 0;
  if (!seam || degrees <= LEAST_DEGREES) return undefined;
  const { channels } = record.keys;
  const channel = seam.chords.indexOf(maximum(seam.chords));
  const carries = (joint: number, below: number): boolean =>
    below >= 0 && (below === joint || carries(joint, parents[below]));
  const movesFeet = seam.chords.some(
    (chord, i) =>
      degreesOf(chord) > LEAST_DEGREES &&
      [joints.foot_l, joints.foot_r].some((foot) => carries(channels.joints[i], foot ?? -1)),
  );
  const jump = channel === 0 ? 'shifts' : `jumps by ${round(degrees, 1)}°`;
  const command = commandFor(degrees <= SMALL_SEAM.degrees ? 'fix' : 'loop', record.clip);
  return {
    cause: 'seam',
    found: `${channels.names[channel]} ${jump} where the loop starts again`,
    remedy: `See "locobake validate", and close it with: ${command}`,
    // A seam that the run never showed has raised nothing.
    metrics: record.popDegrees === 0 ? [] : movesFeet ? ['posePop', ...LEGS] : ['posePop'],
    severity: degrees / LEAST_DEGREES,
  };
}

function speedFault({ clip, isLooped, isAdditive }: ClipRecord, skeleton: RuntimeSkeleton): Fault | undefined {
  if (!isLooped || isAdditive || clip.duration <= 0) return undefined;
  const { times, keys } = clip.trajectory;
  const meters = (from: number, to: number): number =>
    Math.hypot(keys[4 * to] - keys[4 * from], keys[4 * to + 2] - keys[4 * from + 2]);
  // A root that sways covers more ground than it gains, and either is a fair speed to store.
  const gained = meters(0, times.length - 1) / clip.duration;
  const covered = sum(tabulate(times.length - 1, (key) => meters(key, key + 1))) / clip.duration;
  if (!(gained > LEAST_METERS_PER_SECOND * sizeOf(skeleton))) return undefined;
  const error = Math.max(clip.speed / covered - 1, 1 - clip.speed / gained);
  if (error <= SPEED_TOLERANCE) return undefined;
  return {
    cause: 'speed',
    found: `its stored speed is ${round(clip.speed, 2)} m/s, but it moves at ${round(gained, 2)} m/s`,
    remedy: `Correct it with: ${commandFor('declare', clip, `--speed ${round(gained, 2)} `)}`,
    metrics: LEGS,
    severity: error / SPEED_TOLERANCE,
  };
}

function slideFault({ clip, steadySlide, fastestSteady, isLooped }: ClipRecord): Fault | undefined {
  if (!isLooped || !steadySlide || steadySlide.count < SKATING.samples) return undefined;
  const share = steadySlide.quantile(0.5);
  if (share <= SKATING.share || fastestSteady > OVERDRIVEN * clip.speed) return undefined;
  return {
    cause: 'slide',
    found: `in steady play its planted feet slide at ${round(100 * share, 0)}% of the character's speed`,
    remedy: `If "locobake validate" finds the slide too, pin the feet with: ${commandFor('fix', clip, '--foot-slide ')}`,
    metrics: SLIDE,
    severity: share / SKATING.share,
  };
}

function markersFault(clip: CompiledClip): Fault {
  return {
    cause: 'markers',
    found: 'its sync markers are on the wrong feet, so it blends half a stride out of step',
    remedy: `Swap their names, or run: ${commandFor('sync-markers', clip, '--override ')}`,
    metrics: [...LEGS, 'posePop'],
    severity: SWAPPED_SEVERITY,
  };
}
