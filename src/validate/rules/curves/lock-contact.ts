import { classify } from '../../../analysis/classify/classify.js';
import { intervalsWithin, isFootfall } from '../../../analysis/contacts/contact.js';
import type { Motion } from '../../../analysis/motion.js';
import { makerOf } from '../../../clip/ownership.js';
import { quote } from '../../../errors.js';
import { type Curve, curveValueAt } from '../../../math/curve.js';
import { cheapest } from '../../../math/series.js';
import { MEASURED_CURVES } from '../../../modifiers/curve-names.js';
import { SIDES, type Side, sidedRole } from '../../../rig/rig.js';
import { clipRule, type Problem } from '../../rule.js';
import { isStaleItem } from './stale-bake.js';

const NAMES = { left: MEASURED_CURVES.leftLock, right: MEASURED_CURVES.rightLock };
/** ALS takes a new pin only from this weight. */
const LOCKED = 0.99;
/** A foot that touches for less than this is passing through, and needs no lock. */
const SETTLED_SECONDS = 0.3;

export const lockContact = clipRule({
  id: 'lock-contact',
  severity: 'warning',
  summary: 'A foot is locked while it is off the ground, or is planted in a turn or a stop and never locked.',
  remedy: 'Bake the locks again with "locobake foot-lock --override".',
  limit: { value: 0.1, unit: 's' },
  reads: 'poses',
  check: ({ motion }, limit) =>
    SIDES.flatMap((side) =>
      Object.values(NAMES[side]).flatMap((name) => {
        const { data } = motion.clip;
        const curve = data.curves.get(name);
        // Zeros opt out of locking, and in a clip that was made in place the planted feet move.
        if (!curve?.values.some((value) => value !== 0) || makerOf(data, 'curves', name)?.final) return [];
        if (isStaleItem(motion, 'curves', name)) return [];
        const bone = motion.rig.roles[sidedRole('foot', side)];
        return [...lockedInAir(motion, side, curve, limit), ...neverLocked(motion, side, curve)].map((problem) => ({
          ...problem,
          what: `${quote(name)} ${problem.what}`,
          item: name,
          bone,
        }));
      }),
    ),
});

function lockedInAir(motion: Motion, side: Side, curve: Curve, limit: number): Problem[] {
  const planted = intervalsWithin(motion.footing.contacts[side], motion.duration);
  const slack = 0.5 / motion.fps;
  const runs: { time: number; value: number }[] = [];
  let wasWrong = false;
  for (const time of motion.frames.times) {
    const isWrong =
      curveValueAt(curve, time) >= LOCKED && !planted.some(([from, to]) => time >= from - slack && time <= to + slack);
    if (isWrong && !wasWrong) runs.push({ time, value: 0 });
    if (isWrong) runs[runs.length - 1].value += 1 / motion.fps;
    wasWrong = isWrong;
  }
  const longest = cheapest(runs, ({ value }) => -value);
  return longest && longest.value > limit + 1e-6 ? [{ what: 'pins a foot that is off the ground', ...longest }] : [];
}

function neverLocked(motion: Motion, side: Side, curve: Curve): Problem[] {
  const { kind } = classify(motion);
  const contacts = motion.footing.contacts[side].filter((contact) => isFootfall(contact, motion));
  // A stop needs only its last plant held.
  const wanted = kind === 'turn' ? contacts : kind === 'stop' ? contacts.slice(-1) : [];
  const missed = wanted.find(
    ({ strike, lift }) =>
      lift - strike > SETTLED_SECONDS &&
      !intervalsWithin([{ strike, lift }], motion.duration).some(([from, to]) =>
        motion.frames.times.some((time) => time >= from && time <= to && curveValueAt(curve, time) >= LOCKED),
      ),
  );
  if (!missed) return [];
  const value = missed.lift - missed.strike;
  return [{ what: 'never reaches 1 while the foot is planted', time: missed.strike, value, limit: SETTLED_SECONDS }];
}
