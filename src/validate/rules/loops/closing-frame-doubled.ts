import { clipRule } from '../../rule.js';
import { closingFrameOf } from './seam.js';

export const closingFrameDoubled = clipRule({
  id: 'closing-frame-doubled',
  severity: 'warning',
  summary: 'A loop goes on for a frame after reaching its first pose, so that playing it stalls.',
  remedy: 'Export one frame less, or drop it with "locobake fix".',
  reads: 'poses',
  check: ({ motion }) =>
    closingFrameOf(motion) === 'doubled'
      ? [{ what: 'the loop has a frame too many at its end', time: motion.duration }]
      : [],
});
