import { Motion } from '../analysis/motion.js';
import type { Asset } from '../clip/asset.js';
import type { Clip } from '../clip/clip.js';
import { rigOf } from '../clip/rig-of.js';
import { selectClips } from '../clip/select.js';
import { hasSoundKeys } from '../clip/soundness.js';
import { InputError } from '../errors.js';
import type { RigOverrides } from '../rig/rig.js';
import { toFinding } from './describe.js';
import type { Finding, Unevaluated } from './finding.js';
import { DEFAULT_POLICY, isIgnored, limitOf, type Policy } from './policy.js';
import { RULES } from './registry.js';
import type { FileSubject, Problem, Profile, Rule } from './rule.js';

export interface ValidateSettings {
  readonly clips?: readonly string[];
  readonly rig?: RigOverrides;
  readonly profile?: Profile;
  readonly policy?: Policy;
  readonly rules?: readonly Rule[];
}

/** Plain data, so that it can come from a worker. */
export interface FileVerdict {
  readonly file: string;
  readonly clipCount: number;
  readonly findings: readonly Finding[];
  readonly unevaluated: readonly Unevaluated[];
  /** For `compareFiles`, by rule. */
  readonly digests: Readonly<Record<string, unknown>>;
  readonly notices: readonly string[];
}

/** Runs the rules that look at one file. */
export function validateAsset(asset: Asset, file: string, settings: ValidateSettings = {}): FileVerdict {
  const { policy = DEFAULT_POLICY, rules = RULES, profile } = settings;
  const rig = rigOf(asset, settings.rig);
  const chosen = selectClips(
    asset.clips.map((clip) => clip.name),
    settings.clips,
  );
  const all = asset.clips.filter((clip) => chosen.includes(clip.name)).map((clip) => new Motion(rig, clip));
  const sound = new Set(all.filter(({ clip }) => hasSoundKeys(clip)));
  const subject: FileSubject = { asset, rig, profile, motions: [...sound].filter(({ clip }) => !clip.data.additive) };
  const findings: Finding[] = [];
  const unevaluated: Unevaluated[] = [];

  const judge = (rule: Rule, clip: Clip | undefined, check: (limit: number) => readonly Problem[]): void => {
    const setting = policy(rule.id, file, clip?.name);
    if (setting.severity === 'off') return;
    const limit = limitOf(rule, setting, rig.legLengthMeters);
    try {
      for (const { bone, time, ...problem } of check(limit)) {
        const place = {
          file,
          clip: clip?.name,
          bone: asset.skeleton.labels[bone ?? -1],
          time: time === undefined ? time : time + (clip?.start ?? 0),
        };
        const finding = toFinding(rule, { ...problem, ...place }, setting, limit);
        if (!isIgnored(finding, setting)) findings.push(finding);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unevaluated.push({ rule: rule.id, file, clip: clip?.name ?? null, reason: error.message });
    }
  };

  for (const rule of rules) if (rule.scope === 'file') judge(rule, undefined, (limit) => rule.check(subject, limit));
  for (const motion of all) {
    const clipSubject = { ...subject, motion };
    for (const rule of rules) {
      if (rule.scope !== 'clip' || (rule.reads === 'poses' && motion.clip.data.additive)) continue;
      judge(rule, motion.clip, (limit) => {
        if (rule.reads !== 'keys' && !sound.has(motion)) throw new InputError('its keys are broken');
        return rule.check(clipSubject, limit);
      });
    }
  }
  const digests: Record<string, unknown> = {};
  const shared = new Map<unknown, unknown>();
  for (const rule of rules) {
    if (rule.scope !== 'set') continue;
    judge(rule, undefined, () => {
      if (!shared.has(rule.digest)) shared.set(rule.digest, rule.digest(subject));
      digests[rule.id] = shared.get(rule.digest);
      return [];
    });
  }
  return { file, clipCount: all.length, findings, unevaluated, digests, notices: rig.notices };
}

/** Runs the rules that compare clips, within a file and across files. */
export function compareFiles(
  verdicts: readonly Pick<FileVerdict, 'file' | 'digests'>[],
  { policy = DEFAULT_POLICY, rules = RULES }: ValidateSettings = {},
): Finding[] {
  return rules.flatMap((rule) => {
    if (rule.scope !== 'set') return [];
    const files = verdicts.flatMap(({ file, digests }) =>
      rule.id in digests ? [{ file, digest: digests[rule.id] }] : [],
    );
    return rule
      .compare(files, (file, clip) => limitOf(rule, policy(rule.id, file, clip)))
      .flatMap((problem) => {
        const setting = policy(rule.id, problem.file, problem.clip);
        const finding = toFinding(rule, problem, setting, limitOf(rule, setting));
        return isIgnored(finding, setting) ? [] : [finding];
      });
  });
}
