import { clipRule } from '../../rule.js';

export const lateStart = clipRule({
  id: 'late-start',
  severity: 'warning',
  summary: 'A first key after time 0. Players hold the first pose until then, so a loop hitches on every lap.',
  remedy: 'Move the keys to start at 0 with "locobake fix".',
  limit: { value: 0.002, unit: 's' },
  reads: 'keys',
  check({ motion: { clip } }, limit) {
    if (clip.start <= limit) return [];
    // A single pose looks the same whenever it is keyed.
    const severity = clip.duration === 0 ? 'note' : undefined;
    return [{ what: 'the first key comes late, so the clip opens with a pause', time: 0, value: clip.start, severity }];
  },
});
