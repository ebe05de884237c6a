import type { Rule } from '../../rule.js';
import { keyOrder } from './key-order.js';
import { lateStart } from './late-start.js';
import { nonFinite } from './non-finite.js';
import { quaternionFlip } from './quaternion-flip.js';
import { quaternionNorm } from './quaternion-norm.js';

export const TRACK_RULES: readonly Rule[] = [nonFinite, keyOrder, quaternionNorm, quaternionFlip, lateStart];
