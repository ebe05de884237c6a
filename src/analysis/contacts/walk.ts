import { lastIndexAtOrBefore, mean } from '../../math/series.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../rig/rig.js';
import { type Contacts, inStrikeOrder } from './contact.js';
import type { Stride } from './stride.js';

/** Below the first speed, in leg lengths a second, a body walks; below the second it does if it vaults. */
const FASTEST_WALK = 2.4;
const FASTEST_VAULT = 4;
/** How high a carrying foot may be, in leg lengths: one that moves with the ground, and one that skids along it. */
const HIGHEST_SUPPORT = 0.2;
const HIGHEST_SKID = 0.08;
/** How fast it may move over the ground, as a share of the body's speed. */
const MOST_SLIP = 0.7;

/**
 * A walking body always has a foot on the ground, yet loosely keyed walks leave moments in which neither is near
 * it. Over each such gap the leaving and the arriving foot are given what they can carry: the steps in which they
 * move with the ground or skim it. Steps are about equal, so the shorter contact grows first.
 */
export function closeWalkGaps(strides: Readonly<Record<Side, Stride>>, contacts: Contacts): Contacts {
  if (!SIDES.some((side) => strides[side].isLoose)) return contacts;
  const { times, bodySpeeds, bodyHeights } = strides.left;
  const stepAt = (time: number): number =>
    Math.min(Math.max(0, lastIndexAtOrBefore(times, time)), bodySpeeds.length - 1);
  const bodyHeightOver = (from: number, to: number): number => mean(bodyHeights.slice(stepAt(from), stepAt(to) + 1));

  const ordered = inStrikeOrder(contacts).map((contact) => ({ ...contact }));
  for (let i = 1; i < ordered.length; i++) {
    const [leaving, arriving] = [ordered[i - 1], ordered[i]];
    if (leaving.side === arriving.side || leaving.lift >= arriving.strike) continue;
    // A walk vaults over the leg, so that the body is lower between steps; a run is higher there.
    const vaults = bodyHeightOver(leaving.lift, arriving.strike) < bodyHeightOver(leaving.strike, leaving.lift);
    const canCarry = ({ side, strike, lift }: typeof leaving, step: number): boolean => {
      const { heights, velocities } = strides[side];
      const rise = heights[step] - heights[stepAt((strike + lift) / 2)];
      const movesWithGround = vec3.length(vec3.horizontal(velocities[step])) < MOST_SLIP * bodySpeeds[step];
      return (
        bodySpeeds[step] < (vaults ? FASTEST_VAULT : FASTEST_WALK) &&
        rise < (movesWithGround ? HIGHEST_SUPPORT : HIGHEST_SKID)
      );
    };
    while (leaving.lift < arriving.strike) {
      const [after, before] = [stepAt(leaving.lift), stepAt(arriving.strike - 1e-9)];
      const canArrive = canCarry(arriving, before);
      const isLeavingShorter = leaving.lift - leaving.strike <= arriving.lift - arriving.strike;
      if (canCarry(leaving, after) && (isLeavingShorter || !canArrive))
        leaving.lift = Math.min(times[after + 1], arriving.strike);
      else if (canArrive) arriving.strike = Math.max(times[before], leaving.lift);
      else break;
    }
  }
  return bySide((side) =>
    ordered.filter((contact) => contact.side === side).map(({ strike, lift }) => ({ strike, lift })),
  );
}
