import { clipRule } from '../../rule.js';
import { checkSeam, SEAM_REMEDY } from './seam.js';

export const seamVelocity = clipRule({
  id: 'seam-velocity',
  severity: 'warning',
  summary: 'A bone changes speed at the seam of a loop, far more than anywhere else in it.',
  remedy: SEAM_REMEDY,
  limit: { value: 0.3, unit: 'm/s', scales: true },
  reads: 'poses',
  check: ({ motion }, limit) => checkSeam(motion, 'metersPerSecond', limit, 'the loop jerks at its seam'),
});
