import { classify } from '../../../analysis/classify/classify.js';
import { inStrikeOrder, isFootfall } from '../../../analysis/contacts/contact.js';
import { clipRule } from '../../rule.js';

export const missingMarkers = clipRule({
  id: 'missing-markers',
  severity: 'warning',
  summary: 'A clip that the `--profile` keeps in step by sync markers has none.',
  remedy: 'Bake them with "locobake sync-markers".',
  reads: 'poses',
  check({ motion, profile }) {
    if (!profile || motion.clip.data.markers.length > 0) return [];
    const { kind } = classify(motion);
    const isSynced = kind === 'cycle' || (profile === 'lyra' && (kind === 'start' || kind === 'pivot'));
    if (!isSynced || !inStrikeOrder(motion.footing.contacts).some((contact) => isFootfall(contact, motion))) return [];
    return [{ what: `${profile} keeps a ${kind} in step by sync markers, and this one has none` }];
  },
});
