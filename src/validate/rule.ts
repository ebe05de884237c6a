import type { Motion } from '../analysis/motion.js';
import type { Asset } from '../clip/asset.js';
import type { Rig } from '../rig/rig.js';
import type { Severity } from './finding.js';

export const PROFILES = ['als', 'als-refactored', 'lyra'] as const;
export type Profile = (typeof PROFILES)[number];

/** What a rule found, for the runner to turn into a finding. */
export interface Problem {
  /** What is wrong, in lower case and without a full stop. The runner adds bone, time, value, limit and remedy. */
  readonly what: string;
  readonly bone?: number;
  readonly item?: string;
  /** Seconds from the clip's first key. */
  readonly time?: number;
  /** In the unit of the rule's limit, or in `unit`. */
  readonly value?: number;
  /** In place of the rule's own: where it has none, or this case is held to another. */
  readonly limit?: number;
  readonly unit?: string;
  readonly remedy?: string;
  /** For a milder case than the rule's usual one. A severity from the config still wins. */
  readonly severity?: Severity;
}

interface RuleBase {
  /** Stable: configs, baselines and CI logs hold it. */
  readonly id: string;
  readonly severity: Severity;
  /** What it finds, for the table of rules. */
  readonly summary: string;
  /** A sentence that says what to do. */
  readonly remedy: string;
  /** With `scales`, the default is that for a human's legs and follows the rig's size. A configured limit never does. */
  readonly limit?: { readonly value: number; readonly unit: string; readonly scales?: boolean };
}

export interface FileSubject {
  readonly asset: Asset;
  readonly rig: Rig;
  readonly profile?: Profile;
  /** The chosen clips whose keys are sound and which hold poses. */
  readonly motions: readonly Motion[];
}

export interface ClipSubject extends FileSubject {
  readonly motion: Motion;
}

/**
 * A check gives nothing for a clip that it is not about, such as a seam rule for a clip that does not loop. It throws
 * `NotApplicableError` for one that it is about and cannot judge, which is reported as not evaluated.
 */
export interface ClipRule extends RuleBase {
  readonly scope: 'clip';
  /** `keys` runs on any clip; `samples` needs sound keys; `poses` also passes over additive clips. */
  readonly reads: 'keys' | 'samples' | 'poses';
  check(subject: ClipSubject, limit: number): readonly Problem[];
}

export interface FileRule extends RuleBase {
  readonly scope: 'file';
  check(subject: FileSubject, limit: number): readonly Problem[];
}

/** A problem that shows only beside other clips or files. Bones go by label, and times are glTF times. */
export interface SetProblem extends Omit<Problem, 'bone'> {
  readonly file: string;
  readonly clip?: string;
  readonly bone?: string;
}

/** Compares clips across all the files of a run. Files are read apart, so each is first reduced to a little plain data. */
export interface SetRule<Digest = unknown> extends RuleBase {
  readonly scope: 'set';
  /** Rules that share one function share its result. */
  readonly digest: (subject: FileSubject) => Digest;
  /** `limitFor` gives the limit for a clip, which the config may set by pattern. */
  compare(
    files: readonly { file: string; digest: Digest }[],
    limitFor: (file: string, clip?: string) => number,
  ): readonly SetProblem[];
}

export type Rule = ClipRule | FileRule | SetRule;

export function clipRule(rule: Omit<ClipRule, 'scope'>): ClipRule {
  return { scope: 'clip', ...rule };
}

export function fileRule(rule: Omit<FileRule, 'scope'>): FileRule {
  return { scope: 'file', ...rule };
}

export function setRule<Digest>(rule: Omit<SetRule<Digest>, 'scope'>): SetRule<Digest> {
  return { scope: 'set', ...rule };
}
