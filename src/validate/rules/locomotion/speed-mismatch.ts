import { measuredTravel } from '../../../analysis/classify/classify.js';
import { hasFeet } from '../../../analysis/contacts/soles.js';
import { NotApplicableError } from '../../../errors.js';
import { round } from '../../../math/scalar.js';
import { clipRule } from '../../rule.js';

/** In m/s. Declaring 0 leaves no share to be within. */
const STANDING_STILL = 0.02;

export const speedMismatch = clipRule({
  id: 'speed-mismatch',
  severity: 'error',
  summary: 'The speed of the root, or in place of the feet, differs from the declared speed.',
  remedy: 'Retime the clip, or correct the speed with "locobake declare".',
  limit: { value: 10, unit: '%' },
  reads: 'poses',
  check({ motion }, percent) {
    const declared = motion.declared.speed;
    if (declared === undefined) return [];
    const { speed } = measuredTravel(motion);
    // A stride shows its speed in place too; a roll or a jump keeps it only as a declaration.
    if (
      motion.travelSource === 'none' &&
      declared > 0 &&
      (!hasFeet(motion.rig) || motion.declared.rootMotion === false)
    ) {
      throw new NotApplicableError('it plays in place, and its feet show no speed');
    }
    if (
      motion.declared.rootMotion === false &&
      !motion.declared.gait &&
      motion.declared.kind &&
      motion.declared.kind !== 'cycle'
    )
      return [];
    const tolerance = Math.max((declared * percent) / 100, STANDING_STILL);
    if (Math.abs(speed - declared) <= tolerance) return [];
    const what = `it goes ${speed > declared ? 'faster' : 'slower'} than the declared ${round(declared, 3)} m/s`;
    return [{ what, value: speed, limit: declared + Math.sign(speed - declared) * tolerance, unit: 'm/s' }];
  },
});
