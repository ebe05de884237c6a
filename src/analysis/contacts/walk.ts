import { lastIndexAtOrBefore, mean } from '../../math/series.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../rig/rig.js';
import { type Contact, type Contacts, inStrikeOrder, type SidedContact } from './contact.js';
import type { Stride } from './stride.js';
import { CLEAR_OF_FLOOR } from './support.js';

/** In leg lengths a second. Between the two, the body's rise tells a run from a walk. */
const SLOWEST_RUN = 2.4;
const FASTEST_WALK = 4;
const LEAST_THROW = 0.02;
/** How high a foot that moves with the ground may be, in leg lengths, and still carry the body. */
const HIGHEST_SUPPORT = 0.2;
/** A foot moves with the ground while it slips less than this share of the body's speed. */
const MOST_SLIP = 0.7;

/**
 * A walking body always has a foot on the ground, yet loosely keyed walks leave moments in which neither is near
 * it. Each such gap is shared out between the leaving and the arriving foot, step by step.
 */
export function closeWalkGaps(strides: Readonly<Record<Side, Stride>>, contacts: Contacts): Contacts {
  if (!SIDES.some((side) => strides[side].isLoose)) return contacts;
  const { times, bodySpeeds, bodyHeights } = strides.left;
  const stepAt = (time: number): number =>
    Math.min(Math.max(0, lastIndexAtOrBefore(times, time)), bodySpeeds.length - 1);
  const bodyHeightOver = (from: number, to: number): number => mean(bodyHeights.slice(stepAt(from), stepAt(to) + 1));

  /** The lift and the strike on either side of a gap. It reads only the contacts as found, so a loop's copies agree. */
  const close = (leaving: SidedContact, arriving: SidedContact): Contact => {
    // A run throws the body up between its steps; a walk leaves it level or lower.
    const isThrown =
      bodyHeightOver(leaving.lift, arriving.strike) > bodyHeightOver(leaving.strike, leaving.lift) + LEAST_THROW;
    const canCarry = ({ side, strike, lift }: SidedContact, step: number): boolean => {
      const { heights, velocities } = strides[side];
      const rise = heights[step] - heights[stepAt((strike + lift) / 2)];
      const movesWithGround = vec3.length(vec3.horizontal(velocities[step])) < MOST_SLIP * bodySpeeds[step];
      const walks = bodySpeeds[step] < (isThrown ? SLOWEST_RUN : FASTEST_WALK);
      return walks && rise < (movesWithGround ? HIGHEST_SUPPORT : CLEAR_OF_FLOOR);
    };
    let [lift, strike] = [leaving.lift, arriving.strike];
    while (leaving.side !== arriving.side && lift < strike) {
      const [after, before] = [stepAt(lift), stepAt(strike - 1e-9)];
      const canArrive = canCarry(arriving, before);
      // Steps are about equal, so the shorter contact grows first.
      const isLeavingShorter = lift - leaving.strike <= arriving.lift - strike;
      if (canCarry(leaving, after) && (isLeavingShorter || !canArrive)) lift = Math.min(times[after + 1], strike);
      else if (canArrive) strike = Math.max(times[before], lift);
      else break;
    }
    return { lift, strike };
  };
  const ordered = inStrikeOrder(contacts);
  const gaps = ordered.slice(1).map((arriving, i) => close(ordered[i], arriving));
  return bySide((side) =>
    ordered.flatMap((contact, i) =>
      contact.side === side
        ? [{ strike: gaps[i - 1]?.strike ?? contact.strike, lift: gaps[i]?.lift ?? contact.lift }]
        : [],
    ),
  );
}
