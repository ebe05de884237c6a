import { clipRule } from '../../rule.js';
import { checkSeam, SEAM_REMEDY } from './seam.js';

const WHAT = 'the loop jumps at its seam';

export const seamPosition = clipRule({
  id: 'seam-position',
  severity: 'warning',
  summary: 'A joint of a loop ends away from where it starts, apart from root motion.',
  remedy: SEAM_REMEDY,
  limit: { value: 0.01, unit: 'm', scales: true },
  reads: 'poses',
  check({ motion }, limit) {
    const [anywhere] = checkSeam(motion, 'positionMeters', limit, WHAT);
    if (!anywhere) return [];
    // A finger or a control swings further than the limb that carries it, and the limb is what needs mending.
    const [named = anywhere] = checkSeam(motion, 'bodyMeters', Math.max(limit, (anywhere.value ?? 0) / 4), WHAT);
    // A foot that jumps shows against the floor, so it is named before a joint that jumps a little further.
    const [atFoot] = checkSeam(motion, 'footMeters', Math.max(limit, (named.value ?? 0) / 2), WHAT);
    return [atFoot ?? named];
  },
});
