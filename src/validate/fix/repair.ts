import type { Motion } from '../../analysis/motion.js';
import type { Clip } from '../../clip/clip.js';
import type { Modifier, ModifierContext } from '../../modifiers/modifier.js';
import type { Finding } from '../finding.js';

/** A cycle that starts on the other foot than its set. */
export interface WrongStart {
  readonly finding: Finding;
  /** Where most of the set starts, as a share of a stride from the left strike. */
  readonly phase: number;
}

export interface RepairContext extends ModifierContext {
  /** What the repair's rules found in this clip. Never empty. */
  readonly findings: readonly Finding[];
  /** That of the first finding's rule, for this clip. */
  readonly limit: number;
  readonly modifiers: readonly Modifier[];
  readonly wrongStart?: WrongStart;
  /** Whether the config tells that rule to say nothing of the bone. */
  ignores(bone: number): boolean;
}

export interface Mended {
  /** With its curves, markers and events carried along. */
  readonly clip: Clip;
  /** What was done and by how much, in lower case and without a full stop. */
  readonly change: string;
  /** Why a part of what was found stays. */
  readonly reason?: string;
}

export interface Repair {
  /** The ids of the rules whose findings it answers. */
  readonly rules: readonly string[];
  /** It changes the motion, so it is undone unless its findings go and no others come. */
  readonly movesBones?: boolean;
  /** Rules that say nothing until this repair is made, so that what they then find is not its doing. */
  readonly uncovers?: readonly string[];
  /** Throws `NotApplicableError` with the reason for leaving the clip as it is. */
  apply(motion: Motion, context: RepairContext): Mended;
}

/** The motion as a loop, which an open seam may keep it from being taken for. */
export function asLoop(motion: Motion): Motion {
  return motion.updated(motion.rig, motion.clip, { ...motion.declared, fps: motion.fps, loop: true });
}
