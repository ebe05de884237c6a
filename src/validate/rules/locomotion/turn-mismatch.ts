import { classify, measuredTravel } from '../../../analysis/classify/classify.js';
import type { Motion } from '../../../analysis/motion.js';
import { NotApplicableError } from '../../../errors.js';
import { round } from '../../../math/scalar.js';
import { clipRule } from '../../rule.js';

export const turnMismatch = clipRule({
  id: 'turn-mismatch',
  severity: 'error',
  summary: "The net turn differs from the declared one, or from the angle and side in a turn's name.",
  remedy: 'Correct the turn, or the angle with "locobake declare".',
  limit: { value: 5, unit: '°' },
  reads: 'poses',
  check({ motion }, tolerance) {
    const { turn } = measuredTravel(motion);
    const { declared, rig, carrier } = motion;
    const wanted = declared.turn ?? turnByName(motion, turn);
    if (wanted === undefined || Math.abs(turn - wanted) <= tolerance) return [];
    if (carrier.turn === undefined && (declared.rootMotion === false || declared.turn === undefined)) {
      // Its curves are then all that holds the turn, and `rotation-sum` judges those.
      if (motion.clip.data.bakes.some((record) => record.final)) return [];
      throw new NotApplicableError('it plays in place, so its turn cannot be measured');
    }
    return [
      {
        what: `it does not turn the ${declared.turn === undefined ? 'named' : 'declared'} ${round(wanted, 1)}°, with right positive`,
        bone: rig.roles[carrier.turn ?? 'root'],
        time: motion.duration,
        value: turn,
        limit: wanted + Math.sign(turn - wanted) * tolerance,
        severity: declared.turn === undefined ? 'warning' : undefined,
      },
    ];
  },
});

/** `Turn_L90`, `TurnRight135`, `turn 90 left`. Without a side, the size alone is meant. */
function turnByName(motion: Motion, measured: number): number | undefined {
  const name = motion.clip.name.replace(/([a-z])(?=[A-Z])/g, '$1 ').toLowerCase();
  const after = /(?:turn|rotate)(.*)/.exec(name)?.[1] ?? '';
  const degrees = /(?<!\d)0?(45|90|135|180|360)(?!\d)/.exec(after)?.[1];
  if (degrees === undefined || classify(motion).kind !== 'turn') return undefined;
  const side = /(?<![a-z])(l|left|r|right)(?![a-z])/.exec(after)?.[1][0];
  return Number(degrees) * (side === 'l' || (side === undefined && measured < 0) ? -1 : 1);
}
