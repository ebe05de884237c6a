import { addClosingFrame, dropClosingFrame } from '../../../modifiers/loop/closing-frame.js';
import { formatMeasure } from '../../describe.js';
import { asLoop, type Repair } from '../repair.js';
import { closeSmallSeam } from './seam.js';

export const mendClosingFrame: Repair = {
  rules: ['closing-frame-missing', 'closing-frame-doubled'],
  movesBones: true,
  uncovers: closeSmallSeam.rules,
  apply(motion, { findings }) {
    const isMissing = findings[0].rule === 'closing-frame-missing';
    const clip = (isMissing ? addClosingFrame : dropClosingFrame)(asLoop(motion));
    const [before, after] = [motion.duration, clip.duration].map((seconds) => formatMeasure(seconds, 's'));
    return {
      clip,
      change: `${isMissing ? 'added the closing frame' : 'dropped the last frame'}: ${before} to ${after}`,
    };
  },
};
