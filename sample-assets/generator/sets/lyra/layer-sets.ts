import type { ClipSet } from '../../motion/motion.js';
import { LYRA_AIR } from './air.js';
import { LYRA_GESTURES } from './gestures.js';
import { LYRA_GROUND } from './ground.js';

export const LYRA_LAYER_SETS: ClipSet = Object.fromEntries(
  Object.entries({ ...LYRA_GROUND, ...LYRA_AIR, ...LYRA_GESTURES }).map(([name, recipe]) => [
    `Unarmed_${name}`,
    recipe,
  ]),
);
