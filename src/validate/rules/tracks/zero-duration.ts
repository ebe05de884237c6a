import { kindByName, wordsOf } from '../../../analysis/classify/names.js';
import { clipRule } from '../../rule.js';
import { scanOf } from './scan.js';

export const zeroDuration = clipRule({
  id: 'zero-duration',
  severity: 'warning',
  summary: 'A clip of no length, which players divide by. A note if it passes for a pose, an error if it is empty.',
  remedy: 'Export the whole frame range, or declare the clip a pose.',
  reads: 'keys',
  check({ motion }) {
    const { clip, declared } = motion;
    if (clip.tracks.length === 0) return [{ what: 'the clip has no tracks', severity: 'error' }];
    if (clip.duration !== 0 || declared.kind === 'pose') return [];
    // Broken times leave a clip without a length too.
    for (const times of scanOf(motion).timelines.keys()) if (!times.every(Number.isFinite)) return [];
    const kind = declared.kind ?? (/\bpose/.test(wordsOf(clip.name)) ? undefined : kindByName(clip.name));
    const measure = { time: 0, value: 0, unit: 's' };
    if (declared.loop || (kind && kind !== 'other'))
      return [{ what: 'the clip should move, but has no length', ...measure }];
    const remedy = 'Declare it a pose if that is meant.';
    return [{ what: 'the clip is a single pose, with no length', severity: 'note', remedy }];
  },
});
