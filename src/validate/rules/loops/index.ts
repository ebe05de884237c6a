import type { Rule } from '../../rule.js';
import { closingFrameDoubled } from './closing-frame-doubled.js';
import { closingFrameMissing } from './closing-frame-missing.js';
import { seamAngularVelocity } from './seam-angular-velocity.js';
import { seamPosition } from './seam-position.js';
import { seamRotation } from './seam-rotation.js';
import { seamVelocity } from './seam-velocity.js';

export const LOOP_RULES: readonly Rule[] = [
  seamPosition,
  seamRotation,
  seamVelocity,
  seamAngularVelocity,
  closingFrameMissing,
  closingFrameDoubled,
];
