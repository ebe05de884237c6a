import type { Rule } from '../../rule.js';
import { footFloat } from './foot-float.js';
import { footPenetration } from './foot-penetration.js';
import { footSlide } from './foot-slide.js';
import { legCrossing } from './leg-crossing.js';
import { rootMotion } from './root-motion.js';
import { speedMismatch } from './speed-mismatch.js';
import { turnMismatch } from './turn-mismatch.js';

export const LOCOMOTION_RULES: readonly Rule[] = [
  footSlide,
  footPenetration,
  footFloat,
  rootMotion,
  speedMismatch,
  turnMismatch,
  legCrossing,
];
