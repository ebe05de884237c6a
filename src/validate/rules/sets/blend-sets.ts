import { classify } from '../../../analysis/classify/classify.js';
import { wordsOf } from '../../../analysis/classify/names.js';
import { hipHeights, isUpright } from '../../../analysis/classify/posture.js';
import { hasFeet, standingFloorMeters } from '../../../analysis/contacts/soles.js';
import type { Motion } from '../../../analysis/motion.js';
import { GAITS, type Gait } from '../../../clip/clip.js';
import { compareText } from '../../../clip/ownership.js';
import { quote } from '../../../errors.js';
import { cheapest, mean } from '../../../math/series.js';
import type { FileSubject } from '../../rule.js';
import { swappedMarkers } from '../curves/marker-side.js';
import { phaseAt, strikePhaseAt } from './starting-foot.js';

/** A looping cycle, as plain data. */
export interface Cycle {
  readonly clip: string;
  /** The glTF time of its first key. */
  readonly start: number;
  /** Seconds, as played. */
  readonly length: number;
  readonly fps: number;
  readonly gait: Gait;
  readonly direction: number;
  readonly speed: number;
  readonly isCrouched: boolean;
  /** At its first key. This and `strides` are absent where the feet do not strike in turn. */
  readonly phase?: number;
  readonly strides?: number;
  readonly markers: readonly { readonly name: string; readonly time: number; readonly phase?: number }[];
  readonly hasSwappedMarkers: boolean;
}

export interface FileCycles {
  /** Exports of one skeleton may differ in props and fingers, but not in their legs. */
  readonly legLabels: string;
  readonly legLengthMeters: number;
  readonly cycles: readonly Cycle[];
}

export interface Member extends Cycle {
  readonly file: string;
}

/** Hips under this share of their standing height, on average. Those of a run stay above it. */
const CROUCHED_HIPS = 0.72;
const CROUCH_WORDS = /\b(crouch|sneak|clf\b)/;
/** Each of these steps along, but blends only with its own like. */
const ACTIVITY_WORDS = /\b(push|pull|drag|crawl|prone|swim|climb|ladder|stair|skat|ski\b|fly|danc|attack|jump|zombie)/;

export function digestCycles({ rig, motions }: Pick<FileSubject, 'rig' | 'motions'>): FileCycles {
  const { pelvis, thigh_l, calf_l, foot_l } = rig.roles;
  return {
    legLabels: [pelvis, thigh_l, calf_l, foot_l].map((bone) => rig.skeleton.labels[bone ?? -1]).join('\n'),
    legLengthMeters: rig.legLengthMeters,
    cycles: motions
      .filter((motion) => motion.loop && classify(motion).kind === 'cycle' && isUpright(motion))
      .map(cycleOf),
  };
}

function cycleOf(motion: Motion): Cycle {
  const { clip, declared } = motion;
  const { gait = 'walk', direction, speed } = classify(motion);
  const phase = phaseAt(motion, 0);
  return {
    clip: clip.name,
    start: clip.start,
    length: motion.duration / Math.abs(declared.rateScale || 1),
    fps: motion.fps,
    gait,
    direction,
    speed,
    isCrouched: isCrouched(motion),
    phase,
    strides: phase === undefined ? undefined : motion.footing.contacts.left.length,
    markers: clip.data.markers.map(({ name, time }) => ({ name, time, phase: strikePhaseAt(motion, time) })),
    hasSwappedMarkers: swappedMarkers(motion).length > 0,
  };
}

function isCrouched(motion: Motion): boolean {
  const { rig } = motion;
  if (rig.roles.pelvis === undefined || !hasFeet(rig)) return false;
  const floor = standingFloorMeters(rig);
  const height = mean(hipHeights(motion)) * rig.legLengthMeters - floor;
  return height > 0 && height < CROUCHED_HIPS * (rig.standing[rig.roles.pelvis][10] - floor);
}

type Digested = { readonly file: string; readonly digest: FileCycles };

/**
 * The cycles that blend with each other: those of one skeleton, stance and activity, whatever their gait and direction.
 * Each set has two or more, with the slowest forward one first, since the others are made to fit that one.
 */
export function blendSets(files: readonly Digested[]): Member[][] {
  const skeletons: FileCycles[] = [];
  const sets = new Map<string, Member[]>();
  const libraries = separateLibraries(files);
  for (const { file, digest } of files.toSorted((a, b) => compareText(a.file, b.file))) {
    if (!skeletons.some((known) => isSameSkeleton(known, digest))) skeletons.push(digest);
    const skeleton = skeletons.findIndex((known) => isSameSkeleton(known, digest));
    for (const cycle of digest.cycles) {
      // A clip in a file of its own is often named by the file alone.
      const words = wordsOf(`${cycle.clip} ${digest.cycles.length === 1 ? file.replace(/^.*[\\/]/, '') : ''}`);
      const activity = ACTIVITY_WORDS.exec(words)?.[1] ?? (cycle.isCrouched || CROUCH_WORDS.test(words));
      const key = [skeleton, activity, libraries.has(file) ? file : ''].join('\n');
      const set = sets.get(key) ?? [];
      set.push({ ...cycle, file });
      sets.set(key, set);
    }
  }
  const rank = ({ direction, gait }: Member): number =>
    2 * Math.round(Math.abs(direction) / 45) + Number(gait !== 'walk');
  return [...sets.values()].filter((set) => set.length > 1).map((set) => set.sort((a, b) => rank(a) - rank(b)));
}

function isSameSkeleton(a: FileCycles, b: FileCycles): boolean {
  return a.legLabels === b.legLabels && Math.abs(a.legLengthMeters / b.legLengthMeters - 1) < 0.02;
}

/** Files of several cycles that repeat each other's clip names are different characters, or versions of one. */
function separateLibraries(files: readonly Digested[]): Set<string> {
  const owners = new Map<string, string>();
  const libraries = new Set<string>();
  for (const { file, digest } of files.filter(({ digest }) => digest.cycles.length > 1)) {
    for (const { clip } of digest.cycles) {
      const owner = owners.get(clip) ?? file;
      owners.set(clip, owner);
      if (owner !== file) libraries.add(owner).add(file);
    }
  }
  return libraries;
}

/** Whether a marker name is common to all, so that a runtime keeps them in step by it. */
export function isMarkerSynced(set: readonly Member[]): boolean {
  return set[0].markers.some(({ name }) => set.every(({ markers }) => markers.some((other) => other.name === name)));
}

export function withPhases(set: readonly Member[]): (Member & { phase: number })[] {
  return set.filter((member): member is Member & { phase: number } => member.phase !== undefined);
}

/** The members by gait. A sprint has a cadence of its own. */
export function byGait(set: readonly Member[]): Member[][] {
  const gaitOf = ({ gait, clip }: Member): Gait => (/\bsprint/.test(wordsOf(clip)) ? 'sprint' : gait);
  return GAITS.map((gait) => set.filter((member) => gaitOf(member) === gait)).filter((members) => members.length > 1);
}

/** The member that most others are like, the first of equals. */
export function mostUsual<T>(members: readonly T[], isLike: (a: T, b: T) => boolean): T {
  return cheapest(members, (member) => members.filter((other) => !isLike(other, member)).length) as T;
}

/** `other` as a finding about `member` names it. */
export function nameFrom(member: Member, other: Member): string {
  return other.file === member.file ? quote(other.clip) : `${quote(other.clip)} in ${quote(other.file)}`;
}
