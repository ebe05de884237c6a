import type { Rule } from '../../rule.js';

export const SET_RULES: readonly Rule[] = [];
