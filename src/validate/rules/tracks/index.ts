import type { Rule } from '../../rule.js';

export const TRACK_RULES: readonly Rule[] = [];
