import type { Gait } from './gait.js';
import type { Pace } from './paces.js';

/** Degrees of travel, and the way that the hips turn. LF and RF strafe as if forward; LB and RB as if backward. */
const HEADINGS = {
  F: { direction: 0, hips: 0 },
  B: { direction: 180, hips: 0 },
  LF: { direction: -90, hips: -1 },
  LB: { direction: -90, hips: 1 },
  RF: { direction: 90, hips: 1 },
  RB: { direction: 90, hips: -1 },
};

export type Heading = keyof typeof HEADINGS;

/** A gait in all its directions. */
export interface Stride extends Omit<Pace, 'direction' | 'hipsYaw'> {
  /** Degrees that the hips turn in a strafe. */
  readonly strafeYaw: number;
}

export function paceToward({ strafeYaw, ...stride }: Stride, heading: Heading): Pace {
  const { direction, hips } = HEADINGS[heading];
  const gait = heading.endsWith('B') ? backward(stride.gait) : stride.gait;
  return { ...stride, direction, hipsYaw: hips * strafeYaw, gait: hips === 0 ? gait : sideways(gait) };
}

/** Lower and wider, with the feet close to the floor and the arms quiet. */
function backward(gait: Gait): Gait {
  return {
    ...gait,
    halfTrack: gait.halfTrack + 0.02,
    liftPitch: 0.85 * gait.liftPitch,
    kickHeight: 0.55 * gait.kickHeight,
    kickPitch: 0.5 * gait.kickPitch,
    trail: 0.6 * gait.trail,
    sink: gait.sink + 0.012,
    armSwing: 0.65 * gait.armSwing,
  };
}

/** The chest is already twisted against the hips, and has little swing left. */
function sideways(gait: Gait): Gait {
  return {
    ...gait,
    sink: gait.sink + 0.01,
    extension: Math.min(gait.extension, 0.992),
    kickHeight: 0.7 * gait.kickHeight,
    kickPitch: 0.7 * gait.kickPitch,
    trail: 0.7 * gait.trail,
    chestTwist: 0.5 * gait.chestTwist,
    armSwing: 0.65 * gait.armSwing,
    armOut: gait.armOut + 5,
  };
}
