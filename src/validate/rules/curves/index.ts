import type { Rule } from '../../rule.js';
import { staleBake } from './stale-bake.js';

export const CURVE_RULES: readonly Rule[] = [staleBake];
