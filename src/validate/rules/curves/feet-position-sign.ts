import { intervalsWithin } from '../../../analysis/contacts/contact.js';
import { hasFeet } from '../../../analysis/contacts/soles.js';
import type { Motion } from '../../../analysis/motion.js';
import { makerOf } from '../../../clip/ownership.js';
import { quote } from '../../../errors.js';
import { type Curve, curveValueAt } from '../../../math/curve.js';
import { MEASURED_CURVES } from '../../../modifiers/curve-names.js';
import { otherSide, SIDES, type Side } from '../../../rig/rig.js';
import { clipRule } from '../../rule.js';

/** A smaller value only says which foot lands next. */
const PLANTED = 0.5;
/** A curve that is only early or late agrees with the feet more often than this leaves room for. */
const WRONG_SHARE = 0.9;

export const feetPositionSign = clipRule({
  id: 'feet-position-sign',
  severity: 'warning',
  summary: '`Feet_Position` or `FootPlanted` was set or edited by hand, and names the wrong foot throughout.',
  remedy: 'Negate it, so that left is -1 and right is 1, or run "locobake feet-position --override".',
  reads: 'poses',
  check: ({ motion }) =>
    Object.entries(MEASURED_CURVES.feetPosition).flatMap(([naming, name]) => {
      const { data } = motion.clip;
      const curve = data.curves.get(name);
      if (!curve?.times.length || makerOf(data, 'curves', name) || !hasFeet(motion.rig)) return [];
      const [left, right] = SIDES.map((side) => wrongFrom(motion, curve, side));
      if (left === undefined || right === undefined) return [];
      const remedy = `Negate it, so that left is -1 and right is 1, or run "locobake feet-position${naming === 'v4' ? '' : ` --naming ${naming}`} --override".`;
      return [
        { what: `${quote(name)} names the foot that is in the air`, item: name, time: Math.min(left, right), remedy },
      ];
    }),
});

/** When the curve first names the other foot while `side` stands alone, if it nearly always does. */
function wrongFrom(motion: Motion, curve: Curve, side: Side): number | undefined {
  const [own, other] = [side, otherSide(side)].map((foot) =>
    intervalsWithin(motion.footing.contacts[foot], motion.duration),
  );
  const holds = (spans: [number, number][], time: number): boolean =>
    spans.some(([from, to]) => time >= from && time < to);
  const judged = motion.frames.times.filter(
    (time) => holds(own, time) && !holds(other, time) && Math.abs(curveValueAt(curve, time)) > PLANTED,
  );
  const wrong = judged.filter((time) => curveValueAt(curve, time) > 0 === (side === 'left'));
  return wrong.length > 1 && wrong.length >= WRONG_SHARE * judged.length ? wrong[0] : undefined;
}
