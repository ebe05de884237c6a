import { type Mismatch, measureSeam } from '../../../analysis/seam.js';
import { NotApplicableError, quote } from '../../../errors.js';
import { closeSeam } from '../../../modifiers/loop/close-seam.js';
import { formatMeasure } from '../../describe.js';
import { SMALL_SEAM } from '../../rules/loops/seam.js';
import { asLoop, type Repair } from '../repair.js';

export const closeSmallSeam: Repair = {
  rules: ['seam-position', 'seam-rotation', 'seam-velocity', 'seam-angular-velocity'],
  movesBones: true,
  apply(motion, { findings }) {
    const { skeleton, legLengthMeters } = motion.rig;
    const assertSmall = ({ size, bone = -1 }: Mismatch, most: number, unit: string): void => {
      if (size <= most) return;
      throw new NotApplicableError(
        `a seam of ${formatMeasure(size, unit)} at ${quote(skeleton.labels[bone])} is over the ${formatMeasure(most, unit)} that fix closes. Use "locobake loop"`,
      );
    };
    const { positionMeters, rotationDegrees } = measureSeam(motion);
    assertSmall(positionMeters, SMALL_SEAM.legLengths * legLengthMeters, 'm');
    assertSmall(rotationDegrees, SMALL_SEAM.degrees, '°');
    const sizes = findings.map(({ value, unit, bone }) => `${formatMeasure(value ?? 0, unit)} at ${quote(bone ?? '')}`);
    return { clip: closeSeam(asLoop(motion)), change: `closed a seam of ${sizes.join(', ')}` };
  },
};
