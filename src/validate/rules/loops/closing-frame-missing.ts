import { clipRule } from '../../rule.js';
import { closingFrameOf } from './seam.js';

export const closingFrameMissing = clipRule({
  id: 'closing-frame-missing',
  severity: 'warning',
  summary: 'A loop ends one frame before its first pose, so that playing it skips a frame.',
  remedy: 'Export one frame more, or add it with "locobake fix".',
  reads: 'poses',
  check: ({ motion }) =>
    closingFrameOf(motion) === 'missing'
      ? [{ what: 'the loop stops a frame short of its first pose', time: motion.duration }]
      : [],
});
