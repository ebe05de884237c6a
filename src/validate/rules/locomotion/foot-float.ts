import { cheapest } from '../../../math/series.js';
import { SIDES } from '../../../rig/rig.js';
import { clipRule } from '../../rule.js';
import { contactsOnFloor, footBone } from './feet.js';
import { lowestPassIfUnplanted } from './unplanted.js';

export const footFloat = clipRule({
  id: 'foot-float',
  severity: 'warning',
  summary: 'A foot is planted, but never comes down to the floor that the rig stands on.',
  remedy: 'Lower the hips or the foot.',
  limit: { value: 0.025, unit: 'm', scales: true },
  reads: 'poses',
  check({ motion }, limit) {
    const pass = lowestPassIfUnplanted(motion);
    if (pass && pass.heightMeters > limit) {
      return [
        { what: 'neither foot comes down to the floor', bone: pass.bone, time: pass.time, value: pass.heightMeters },
      ];
    }
    const planted = contactsOnFloor(motion);
    const lowest = SIDES.flatMap(
      (side) =>
        cheapest(
          planted.filter((foot) => foot.side === side),
          ({ lowestMeters }) => lowestMeters,
        ) ?? [],
    );
    const highest = cheapest(lowest, ({ lowestMeters }) => -lowestMeters);
    if (!highest || highest.lowestMeters <= limit) return [];
    return [
      {
        what: 'a planted foot floats above the floor',
        bone: footBone(motion, highest),
        time: highest.lowestTime,
        value: highest.lowestMeters,
      },
    ];
  },
});
