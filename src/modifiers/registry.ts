import { copyCurves } from './copy-curves.js';
import { createCurves } from './create-curves.js';
import { declare } from './declare.js';
import { distanceCurves } from './distance-curves.js';
import { feetPosition } from './feet-position.js';
import { layeringCurves } from './layering-curves.js';
import type { Modifier } from './modifier.js';
import { rotationAmount } from './rotation-amount.js';
import { weightGait } from './weight-gait.js';

/** Each becomes a command and a preset step. */
export const MODIFIERS: readonly Modifier[] = [
  rotationAmount,
  copyCurves,
  createCurves,
  layeringCurves,
  feetPosition,
  distanceCurves,
  weightGait,
  declare,
];
