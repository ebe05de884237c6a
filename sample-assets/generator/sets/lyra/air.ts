import type { ClipSet } from '../../motion/motion.js';

export const LYRA_AIR: ClipSet = {};
