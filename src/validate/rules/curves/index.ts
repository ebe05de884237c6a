import type { Rule } from '../../rule.js';

export const CURVE_RULES: readonly Rule[] = [];
