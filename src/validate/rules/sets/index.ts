import type { Rule } from '../../rule.js';
import { startFoot } from './start-foot.js';

export const SET_RULES: readonly Rule[] = [startFoot];
