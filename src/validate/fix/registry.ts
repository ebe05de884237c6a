import type { Repair } from './repair.js';
import { mendClosingFrame } from './repairs/closing-frame.js';
import { pinFeet } from './repairs/foot-slide.js';
import { startAtZero } from './repairs/late-start.js';
import { alignSigns } from './repairs/quaternion-flip.js';
import { normalizeRotations } from './repairs/quaternion-norm.js';
import { closeSmallSeam } from './repairs/seam.js';
import { redoBakes } from './repairs/stale-bake.js';
import { startWithSet } from './repairs/start-foot.js';

/** These make the keys and the loops sound. Only then can it be told which clips are cycles, and where they start. */
export const FIRST_REPAIRS: readonly Repair[] = [
  normalizeRotations,
  alignSigns,
  startAtZero,
  mendClosingFrame,
  closeSmallSeam,
];

/** In the order that they are made. Bakes come last, so that they measure the repaired motion. */
export const REPAIRS: readonly Repair[] = [...FIRST_REPAIRS, pinFeet, startWithSet, redoBakes];

export const REPAIRED_RULES: readonly string[] = REPAIRS.flatMap(({ rules }) => rules);
