import { clipRule } from '../../rule.js';
import { checkSeam, SEAM_REMEDY } from './seam.js';

export const seamAngularVelocity = clipRule({
  id: 'seam-angular-velocity',
  severity: 'warning',
  summary: 'A bone changes its rate of turn at the seam of a loop, far more than anywhere else in it.',
  remedy: SEAM_REMEDY,
  limit: { value: 90, unit: '°/s' },
  reads: 'poses',
  check: ({ motion }, limit) =>
    checkSeam(motion, 'degreesPerSecond', limit, 'a bone jerks round at the seam of the loop'),
});
