import { classify } from '../../../analysis/classify/classify.js';
import { NotApplicableError } from '../../../errors.js';
import { cheapest } from '../../../math/series.js';
import { clipRule } from '../../rule.js';
import { contactsToJudge, footBone } from './feet.js';
import { reversedTravel } from './reversed-travel.js';
import { lowestPassIfUnplanted } from './unplanted.js';

export const footSlide = clipRule({
  id: 'foot-slide',
  severity: 'warning',
  summary: 'A planted foot moves over the ground during one contact. In place, the ground moves as the feet imply.',
  remedy: 'Match the root\'s speed to the feet, or pin them with "locobake fix --foot-slide".',
  limit: { value: 0.035, unit: 'm', scales: true },
  reads: 'poses',
  check({ motion }, limit) {
    const { kind, turn } = classify(motion);
    if ((kind === 'turn' || Math.abs(turn) >= 10) && motion.carrier.turn === undefined) {
      throw new NotApplicableError('its turn was taken out, so the way that the ground moves is unknown');
    }
    const reversed = reversedTravel(motion);
    if (reversed && (reversed.value ?? 0) > limit) return [reversed];
    const pass = motion.carrier.travel && lowestPassIfUnplanted(motion);
    if (pass && pass.heightMeters < limit && pass.slipMeters > limit) {
      const what = 'no foot is ever planted: one skids this far in a single frame on the floor';
      const remedy = "Match the root's speed and direction to the feet.";
      return [{ what, bone: pass.bone, time: pass.time, value: pass.slipMeters, remedy }];
    }
    const sliding = contactsToJudge(motion).filter(({ slideMeters }) => slideMeters > limit);
    const worst = cheapest(sliding, ({ slideMeters }) => -slideMeters);
    if (!worst) return [];
    const what = `a planted foot slides${sliding.length > 1 ? `, in ${sliding.length} contacts` : ''}`;
    return [{ what, bone: footBone(motion, worst), time: worst.slideTime, value: worst.slideMeters }];
  },
});
