import { type Curve, linearCurve } from '../../../math/curve.js';
import type { Overlay } from '../../input/controls.js';

/** The hands that an overlay keeps to itself during an action. */
export type BusyHands = 'none' | 'left' | 'right' | 'both';

export const BUSY_HANDS: Readonly<Record<Overlay, BusyHands>> = {
  Default: 'none',
  Masculine: 'none',
  Feminine: 'none',
  Injured: 'left',
  HandsTied: 'both',
  Rifle: 'right',
  Pistol1H: 'right',
  Pistol2H: 'right',
  Bow: 'left',
  Torch: 'left',
  Binoculars: 'right',
  Box: 'both',
  Barrel: 'left',
};

const SUFFIXES = { none: [], left: ['L'], right: ['R'], both: ['L', 'R'] } as const;

/** A prop that tipped with the chest would dig into a ledge, so an arm that holds one alone stays in mesh space. */
export function steadyArmCurves(hands: BusyHands): Record<string, Curve> {
  if (hands === 'none' || hands === 'both') return {};
  const arm = `Layering_Arm_${SUFFIXES[hands][0]}`;
  return { [`${arm}_LS`]: linearCurve([0], [-1]), [`${arm}_Add`]: linearCurve([0], [-1]) };
}

/** One variant of an action for each case. `curves` replace the clip's, so that a busy arm stays with the overlay. */
export function byBusyHands<T>(make: (curves: Record<string, Curve>, hands: BusyHands) => T): Record<BusyHands, T> {
  const variant = (hands: BusyHands): T => {
    const names = SUFFIXES[hands].flatMap((side) => [`Layering_Arm_${side}`, `Layering_Hand_${side}`]);
    return make(Object.fromEntries(names.map((name) => [name, linearCurve([0], [0])])), hands);
  };
  return { none: variant('none'), left: variant('left'), right: variant('right'), both: variant('both') };
}
