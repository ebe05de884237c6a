import { formatMeasure } from '../../describe.js';
import type { Repair } from '../repair.js';
import { scaleRotationKeys } from './rotation-keys.js';

/** A shorter key has no direction to trust. */
const LEAST_LENGTH = 1e-6;

export const normalizeRotations: Repair = {
  rules: ['quaternion-norm'],
  apply(motion, context) {
    let worstPercent = 0;
    const { clip, where } = scaleRotationKeys(motion, context, (keys) => {
      const lengths = keys.map((key) => Math.hypot(...key)).map((length) => (length < LEAST_LENGTH ? 1 : length));
      const percent = lengths.reduce((most, length) => Math.max(most, 100 * Math.abs(length - 1)), 0);
      worstPercent = Math.max(worstPercent, percent);
      return percent > context.limit ? lengths.map((length) => 1 / length) : [];
    });
    return {
      clip,
      change: `normalized the rotation keys of ${where}, which were up to ${formatMeasure(worstPercent, '%')} off`,
      reason: 'a key of all zeros holds no rotation. Key it anew',
    };
  },
};
