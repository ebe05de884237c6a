import type { Severity } from './finding.js';
import type { Rule } from './rule.js';

/** What the user set for one rule on one clip. */
export interface RuleSetting {
  readonly severity?: Severity | 'off';
  readonly limit?: number;
}

/** The setting of a rule for a clip, or without one for the file as a whole. */
export type Policy = (rule: string, file: string, clip?: string) => RuleSetting;

export const DEFAULT_POLICY: Policy = () => ({});

const HUMAN_LEG_METERS = 0.87;

export function limitOf({ limit }: Rule, setting: RuleSetting, legLengthMeters: number = HUMAN_LEG_METERS): number {
  return setting.limit ?? (limit ? limit.value * (limit.scales ? legLengthMeters / HUMAN_LEG_METERS : 1) : 0);
}
