import type { ClipSet } from '../../motion/motion.js';

export const ALS_GROUND: ClipSet = {};
