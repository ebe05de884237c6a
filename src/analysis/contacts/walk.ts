import { lastIndexAtOrBefore, mean } from '../../math/series.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../rig/rig.js';
import { type Contact, type Contacts, inStrikeOrder, type SidedContact } from './contact.js';
import type { Stride } from './stride.js';
import { CLEAR_OF_FLOOR } from './support.js';

/** Below the first speed, in leg lengths a second, a body walks; below the second it does if it vaults. */
const FASTEST_WALK = 2.4;
const FASTEST_VAULT = 4;
/** How high a foot may be, in leg lengths, and still carry the body. */
const HIGHEST_SUPPORT = 0.2;
/** A foot moves with the ground while it slips less than this share of the body's speed. */
const MOST_SLIP = 0.7;
const UNFIT = Number.POSITIVE_INFINITY;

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
    // A walk vaults over the leg, so that the body is lower between steps; a run is higher there.
    const vaults = bodyHeightOver(leaving.lift, arriving.strike) < bodyHeightOver(leaving.strike, leaving.lift);
    /** 0 for a foot that moves with the ground, 1 for one that skims it, 2 for one that is merely low. */
    const unfitness = ({ side, strike, lift }: SidedContact, step: number): number => {
      const { heights, velocities } = strides[side];
      const rise = heights[step] - heights[stepAt((strike + lift) / 2)];
      if (rise > HIGHEST_SUPPORT || bodySpeeds[step] > (vaults ? FASTEST_VAULT : FASTEST_WALK)) return UNFIT;
      if (vec3.length(vec3.horizontal(velocities[step])) < MOST_SLIP * bodySpeeds[step]) return 0;
      return rise < CLEAR_OF_FLOOR ? 1 : 2;
    };
    let [lift, strike] = [leaving.lift, arriving.strike];
    while (leaving.side !== arriving.side && lift < strike) {
      const [after, before] = [stepAt(lift), stepAt(strike - 1e-9)];
      const [ofLeaving, ofArriving] = [unfitness(leaving, after), unfitness(arriving, before)];
      if (Math.min(ofLeaving, ofArriving) === UNFIT) break;
      // Steps are about equal, so the shorter contact gets the benefit of a doubt.
      const favor = lift - leaving.strike <= arriving.lift - strike ? 1.5 : -1.5;
      if (ofLeaving - favor < ofArriving) lift = Math.min(times[after + 1], strike);
      else strike = Math.max(times[before], lift);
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
