import { clipRule } from '../../rule.js';
import { checkSeam, SEAM_REMEDY } from './seam.js';

export const seamRotation = clipRule({
  id: 'seam-rotation',
  severity: 'warning',
  summary: 'A bone of a loop ends turned from how it starts.',
  remedy: SEAM_REMEDY,
  limit: { value: 2, unit: '°' },
  reads: 'poses',
  check: ({ motion }, limit) =>
    checkSeam(motion, 'rotationDegrees', limit, 'a bone snaps round at the seam of the loop'),
});
