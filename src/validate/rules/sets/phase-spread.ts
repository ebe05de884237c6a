import { setRule } from '../../rule.js';
import { blendSets, digestCycles, isMarkerSynced, nameFrom, withPhases } from './blend-sets.js';
import { OPPOSITE_PHASE, phaseOffset, usualStart } from './starting-foot.js';

export const phaseSpread = setRule({
  id: 'phase-spread',
  severity: 'warning',
  summary: 'A cycle starts earlier or later in the stride than those it blends with, and no markers keep them in step.',
  remedy: 'Start the cycles at the same point of the stride, or bake sync-markers on the whole set.',
  limit: { value: 20, unit: '% of a stride' },
  digest: digestCycles,
  compare: (files, limitFor) =>
    blendSets(files).flatMap((set) => {
      const members = withPhases(set);
      if (members.length < 2 || isMarkerSynced(set)) return [];
      const usual = usualStart(members);
      return members.flatMap((member) => {
        const { file, clip, start, phase } = member;
        const offset = phaseOffset(phase, usual.phase);
        const value = 100 * Math.abs(offset);
        if (value <= limitFor(file, clip) || Math.abs(offset) > OPPOSITE_PHASE) return [];
        const what = `it starts ${offset > 0 ? 'later' : 'earlier'} in the stride than ${nameFrom(member, usual)}`;
        return [{ file, clip, what, time: start, value }];
      });
    }),
});
