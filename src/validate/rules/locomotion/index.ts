import type { Rule } from '../../rule.js';

export const LOCOMOTION_RULES: readonly Rule[] = [];
