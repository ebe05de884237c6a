import type { Rule } from '../../rule.js';

export const LOOP_RULES: readonly Rule[] = [];
