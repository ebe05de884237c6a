import type { Rule } from '../../rule.js';

export const RIG_RULES: readonly Rule[] = [];
