import type { Rule } from './rule.js';
import { CURVE_RULES } from './rules/curves/index.js';
import { LOCOMOTION_RULES } from './rules/locomotion/index.js';
import { LOOP_RULES } from './rules/loops/index.js';
import { RIG_RULES } from './rules/rig/index.js';
import { SET_RULES } from './rules/sets/index.js';
import { storedData } from './rules/stored-data.js';
import { TRACK_RULES } from './rules/tracks/index.js';

/** A new rule is one file, and one line in its group's index. */
export const RULE_GROUPS: Readonly<Record<string, readonly Rule[]>> = {
  Tracks: TRACK_RULES,
  Rig: RIG_RULES,
  Loops: LOOP_RULES,
  Locomotion: LOCOMOTION_RULES,
  Sets: SET_RULES,
  Curves: [storedData, ...CURVE_RULES],
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();
