import { cheapest } from '../../../math/series.js';
import { clipRule } from '../../rule.js';
import { contactsOnFloor, footBone } from './feet.js';

export const footPenetration = clipRule({
  id: 'foot-penetration',
  severity: 'warning',
  summary: 'A planted foot is under the floor that the rig stands on.',
  remedy: 'Raise the hips or the foot there.',
  limit: { value: 0.025, unit: 'm', scales: true },
  reads: 'poses',
  check({ motion }, limit) {
    const deepest = cheapest(contactsOnFloor(motion), ({ lowestMeters }) => lowestMeters);
    if (!deepest || deepest.lowestMeters >= -limit) return [];
    return [
      {
        what: 'a foot sinks into the floor',
        bone: footBone(motion, deepest),
        time: deepest.lowestTime,
        value: -deepest.lowestMeters,
      },
    ];
  },
});
