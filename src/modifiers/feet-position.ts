import * as z from 'zod';
import { type Contacts, inStrikeOrder, isFootfall, type Timeline } from '../analysis/contacts/contact.js';
import { type Curve, stepCurve } from '../math/curve.js';
import { MEASURED_CURVES } from './curve-names.js';
import { defineModifier } from './modifier.js';
import { curveName, measuring, naming } from './options.js';

const NAMES = MEASURED_CURVES.feetPosition;
const SIGNS = { left: -1, right: 1 };
/** The size of the value while a foot is in the air and lands next; a planted one has 1. */
const LANDS_NEXT = 0.2;
/** Feet that land together, as after a jump, are measured a little apart. */
const SIMULTANEOUS_SECONDS = 1e-3;

export const feetPosition = defineModifier({
  name: 'feet-position',
  summary: 'Bakes which foot is planted (-1 left, 1 right) or lands next (-0.2, 0.2), for stops and jumps.',
  examples: ['hero.glb --clips "{Walk,Run}*" --write', 'hero.glb --naming refactored --handover 0.5 -o baked.glb'],
  options: z.strictObject({
    handover: z
      .number()
      .positive()
      .max(1)
      .default(0.6)
      .describe('share of a step after which the next foot is announced'),
    curve: curveName(`${NAMES.v4} or ${NAMES.refactored}`),
    naming,
    ...measuring,
  }),
  bake(motion, options, { warn }) {
    const { contacts } = motion.footing;
    motion.requireMovement();
    if (contacts.left.length + contacts.right.length === 0) warn('neither foot touches the ground, so the curve is 0');
    return {
      curves: { [options.curve ?? NAMES[options.naming]]: feetPositionCurve(contacts, motion, options.handover) },
    };
  },
});

export function feetPositionCurve(contacts: Contacts, timeline: Timeline, handover: number): Curve {
  const { duration, loop } = timeline;
  const all = inStrikeOrder(contacts);
  // In a loop, a foot that never lifts takes no turn with one that steps.
  const stepping = loop ? all.filter((contact) => isFootfall(contact, timeline)) : all;
  const strikes = stepping.filter(
    (contact, i) =>
      contact.side === 'left' ||
      ![stepping[i - 1], stepping[i + 1]].some(
        (other) => other?.side === 'left' && Math.abs(other.strike - contact.strike) < SIMULTANEOUS_SECONDS,
      ),
  );
  if (strikes.length === 0) return stepCurve([0], [all.length > 0 ? SIGNS[all[0].side] : 0]);

  const keys = strikes.flatMap(({ strike, lift, side }, i) => {
    const planted = { time: strike, value: SIGNS[side] };
    const next = strikes[i + 1] ?? (loop ? { ...strikes[0], strike: strikes[0].strike + duration } : undefined);
    const time = next && Math.min(lift, strike + handover * (next.strike - strike));
    return next && time < next.strike ? [planted, { time, value: LANDS_NEXT * SIGNS[next.side] }] : [planted];
  });
  const ordered = loop
    ? keys.map(({ time, value }) => ({ time: time % duration, value })).sort((a, b) => a.time - b.time)
    : keys;
  if (ordered[0].time > 0)
    ordered.unshift({ time: 0, value: loop ? ordered[ordered.length - 1].value : LANDS_NEXT * ordered[0].value });
  if (loop) ordered.push({ time: duration, value: ordered[0].value });
  return stepCurve(
    ordered.map(({ time }) => time),
    ordered.map(({ value }) => value),
  );
}
