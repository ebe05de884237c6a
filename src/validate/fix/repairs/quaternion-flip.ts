import * as quat from '../../../math/quat.js';
import type { Repair } from '../repair.js';
import { scaleRotationKeys } from './rotation-keys.js';

export const alignSigns: Repair = {
  rules: ['quaternion-flip'],
  apply(motion, context) {
    const { clip, where } = scaleRotationKeys(motion, context, (keys, { interpolation }) => {
      if (interpolation === 'STEP') return [];
      let sign = 1;
      return keys.map((key, i) => {
        if (i > 0 && quat.dot(keys[i - 1], key) < 0) sign = -sign;
        return sign;
      });
    });
    return { clip, change: `aligned the signs of the rotation keys of ${where}` };
  },
};
