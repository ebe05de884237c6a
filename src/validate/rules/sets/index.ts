import type { Rule } from '../../rule.js';
import { fpsMismatch } from './fps-mismatch.js';
import { lengthMismatch } from './length-mismatch.js';
import { markerMismatch } from './marker-mismatch.js';
import { phaseSpread } from './phase-spread.js';
import { startFoot } from './start-foot.js';

export const SET_RULES: readonly Rule[] = [startFoot, phaseSpread, markerMismatch, lengthMismatch, fpsMismatch];
