import { RADIANS_PER_DEGREE } from '../../../../src/math/scalar.js';
import { tabulate } from '../../../../src/math/series.js';
import type { Recipe } from '../motion.js';
import { freeBody } from './free-body.js';
import type { Arm, Leg, Shape } from './shape.js';
import type { Timed } from './tween.js';

/** How a body hangs in the air, and how far it swings about that. Degrees. */
export interface Hang {
  readonly trunk: NonNullable<Shape['trunk']>;
  readonly arm: Arm;
  readonly leg: Leg;
  /** How far the left leg and the right arm are ahead of their twins. */
  readonly split: number;
  /** The radius of the arms' circles, and the reach of the legs' pedalling. */
  readonly circle: number;
  readonly pedal: number;
}

/** The game's capsule does the flying, so the hips are only these metres above where they stand. */
const HIPS_RAISED = 0.13;
const SHAPES_IN_A_LAP = 10;

/** `phase` counts laps of the arms and legs. The sides are half a lap apart. */
export function hanging({ trunk, arm, leg, split, circle, pedal }: Hang, phase = 0): Shape {
  const wave = (lagDegrees: number): number => Math.sin((360 * phase - lagDegrees) * RADIANS_PER_DEGREE);
  const armOn = (sign: number): Arm => [
    arm[0] - sign * (split + 1.4 * circle * wave(0)),
    arm[1] + sign * 0.7 * circle * wave(90),
    arm[2] - sign * 0.5 * circle * wave(50),
    arm[3],
  ];
  const legOn = (sign: number): Leg => [
    leg[0] + sign * (split + pedal * wave(0)),
    leg[1] + sign * (0.4 * split - pedal * wave(110)),
    leg[2] - sign * 0.3 * pedal * wave(60),
    leg[3],
  ];
  return {
    trunk,
    arms: [armOn(1), armOn(-1)],
    legs: [legOn(1), legOn(-1)],
    also: {
      shift: { up: HIPS_RAISED },
      pelvis: { twist: 0.2 * pedal * wave(0) },
      spine: { twist: -0.45 * pedal * wave(0), tilt: 0.15 * circle * wave(90) },
      head: { twist: 0.2 * pedal * wave(0) },
    },
  };
}

/** One lap. Its length should be a whole number of thirds of a second, so that the shapes fall on frames. */
export function airLoop(hang: Hang, seconds: number): Recipe {
  const shapes = tabulate(SHAPES_IN_A_LAP + 1, (i): Timed<Shape> => {
    const phase = i / SHAPES_IN_A_LAP;
    return [phase * seconds, hanging(hang, phase % 1)];
  });
  return freeBody({ kind: 'fall', loop: true, shapes });
}

export const RISING: Hang = {
  trunk: [2, 6, -4],
  arm: [12, 32, 55],
  leg: [42, 82, 25, 4],
  split: 20,
  circle: 4,
  pedal: 4,
};
export const FALLING: Hang = {
  trunk: [4, 8, 12],
  arm: [15, 52, 38],
  leg: [33, 58, 14, 6],
  split: 9,
  circle: 7,
  pedal: 6,
};
export const PLUMMETING: Hang = {
  trunk: [8, 8, 22],
  arm: [20, 98, 35, -35],
  leg: [42, 66, 14, 10],
  split: 6,
  circle: 11,
  pedal: 12,
};
export const FLAILING: Hang = {
  trunk: [10, 8, 14],
  arm: [35, 72, 45, -25],
  leg: [50, 80, 18, 9],
  split: 0,
  circle: 36,
  pedal: 32,
};
