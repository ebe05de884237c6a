import { resolve } from 'node:path';
import { selectClips } from '../clip/select.js';
import type { Finding, Severity } from './finding.js';
import type { Rule } from './rule.js';

/** What the user set for one rule on one clip. */
export interface RuleSetting {
  readonly severity?: Severity | 'off';
  readonly limit?: number;
  /** Names or globs that the rule is to say nothing of. */
  readonly ignore?: Readonly<Partial<Record<'clips' | 'bones' | 'items', readonly string[]>>>;
}

/** The setting of a rule for a clip, or without one for the file as a whole. */
export type Policy = (rule: string, file: string, clip?: string) => RuleSetting;

export const DEFAULT_POLICY: Policy = () => ({});

/** Settings for some files and clips, as plain data that can go to a worker. */
export interface PolicyLayer {
  /** Absolute paths. */
  readonly files?: readonly string[];
  readonly clips?: readonly string[];
  readonly rules: Readonly<Record<string, RuleSetting>>;
}

function matches(name: string | null | undefined, patterns: readonly string[] | undefined): boolean {
  return typeof name === 'string' && patterns !== undefined && selectClips([name], patterns).includes(name);
}

/** Later layers win, field by field. A rule is `off` for a clip that it ignores. */
export function policyOf(layers: readonly PolicyLayer[]): Policy {
  const fileSets = layers.map(({ files }) => files && new Set(files));
  return (rule, file, clip) => {
    let setting: RuleSetting = {};
    layers.forEach(({ clips, rules }, i) => {
      if (!rules[rule] || fileSets[i]?.has(resolve(file)) === false || (clips && !matches(clip, clips))) return;
      const ignore = rules[rule].ignore && { ignore: { ...setting.ignore, ...rules[rule].ignore } };
      setting = { ...setting, ...rules[rule], ...ignore };
    });
    return matches(clip, setting.ignore?.clips) ? { ...setting, severity: 'off' } : setting;
  };
}

/** The layers that bear on one file, without the paths of all the others. */
export function layersFor(layers: readonly PolicyLayer[], file: string): PolicyLayer[] {
  return layers.flatMap(({ files, ...layer }) => (files?.includes(resolve(file)) === false ? [] : [layer]));
}

export function isIgnored({ bone, item }: Pick<Finding, 'bone' | 'item'>, { severity, ignore }: RuleSetting): boolean {
  return severity === 'off' || matches(bone, ignore?.bones) || matches(item, ignore?.items);
}

const HUMAN_LEG_METERS = 0.87;

export function limitOf({ limit }: Rule, setting: RuleSetting, legLengthMeters: number = HUMAN_LEG_METERS): number {
  return setting.limit ?? (limit ? limit.value * (limit.scales ? legLengthMeters / HUMAN_LEG_METERS : 1) : 0);
}
