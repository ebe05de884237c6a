import { bySide } from '../../../../src/rig/rig.js';
import { airLoop, FALLING, FLAILING, hanging, PLUMMETING, RISING } from '../../motion/free/flight.js';
import { freeBody } from '../../motion/free/free-body.js';
import { absorbing } from '../../motion/free/landing.js';
import type { Lead } from '../../motion/free/pins.js';
import type { Shape } from '../../motion/free/shape.js';
import type { Timed } from '../../motion/free/tween.js';
import { type ClipSet, mirrored, type Recipe } from '../../motion/motion.js';
import { POSE_STAND } from '../../motion/stances.js';

const JUMP_SECONDS = 5 / 3;
export const LAND_SECONDS = 7 / 6;
/** Metres that the hips sink. */
const LAND_DEPTHS = { light: 0.22, heavy: 0.5 };

/** Off the left foot. The legs gather by 0.86 s, when a jump on level ground lands, and then wait for the ground. */
function jump(push: Lead, shapes: readonly Timed<Shape>[]): Recipe {
  const waiting = { ...FALLING, split: -9 };
  return freeBody({
    kind: 'jump',
    feet: { left: [push] },
    shapes: [
      ...shapes,
      [0.87, hanging(waiting)],
      [1.27, hanging(waiting, 0.25)],
      [JUMP_SECONDS, hanging(PLUMMETING, 0.5)],
    ],
  });
}

// biome-ignore format: a table
const walkJump = jump([[0, [0.08, 0, -0.04]], [0.13, [0.08, 0, -0.04], -42]], [
  [0,    { hips: [0.86, 0],    trunk: [14, 10, -12], arms: [[-20, 14, 35], [-25, 14, 30]], legs: [[0, 0, 0], [36, 92, 0]] }],
  [0.13, { hips: [1.03, 0.02], trunk: [5, 4, -6],    arms: [[30, 18, 65], [-10, 22, 45]],  legs: [[0, 0, 0], [52, 82, 15]] }],
  [0.3,  { hips: [1.14, 0],    trunk: [2, 4, -2],    arms: [[42, 26, 70], [-18, 32, 45]],  legs: [[-6, 60, 35], [62, 88, 20]] }],
  [0.53, { hips: [1.14, 0],    trunk: [2, 9, 4],     arms: [[32, 40, 55], [-4, 44, 42]],   legs: [[16, 74, 28, 3], [52, 74, 15, 3]] }],
]);

// biome-ignore format: a table
const runJump = jump([[0, [0.06, 0, -0.26], -12], [0.1, [0.06, 0, -0.26], -55]], [
  [0,    { hips: [0.88, 0],    trunk: [16, 8, -14], arms: [[15, 16, 85], [-25, 18, 80]], legs: [[0, 0, 0], [42, 100, 15]] }],
  [0.1,  { hips: [1, 0.03],    trunk: [12, 4, -10], arms: [[45, 16, 88], [-45, 22, 70]], legs: [[0, 0, 0], [74, 98, 15]] }],
  [0.27, { hips: [1.12, 0],    trunk: [10, 2, -6],  arms: [[60, 22, 80], [-52, 30, 50]], legs: [[-22, 58, 38], [84, 82, 12]], also: { spine: { twist: 14 }, head: { twist: -10 } } }],
  [0.53, { hips: [1.14, 0],    trunk: [6, 10, 0],   arms: [[42, 40, 60], [-25, 46, 42]], legs: [[4, 92, 30, 3], [66, 58, 8, 3]], also: { spine: { twist: 8 }, head: { twist: -6 } } }],
]);

/** Its first frame reaches for the ground with the balls of the feet: land prediction blends to that. */
function land(depth: number): Recipe {
  const roll: Lead = [
    [0, 'first', -22],
    [0.07, 'first'],
    [LAND_SECONDS, 'first'],
  ];
  const reaching: Shape = {
    trunk: [6, 6, 8],
    arms: [[18, 25 + 50 * depth, 22]],
    also: { shift: { up: -0.005, forward: -0.02 } },
  };
  const shapes: Timed<Shape>[] = [[0, reaching], ...absorbing(depth, LAND_SECONDS)];
  return freeBody({
    kind: 'land',
    shapes: shapes.map(([seconds, shape]) => [seconds, { on: POSE_STAND, ...shape }]),
    feet: bySide(() => [roll]),
  });
}

export const ALS_AIR = {
  Jump_Walk_L: walkJump,
  Jump_Walk_R: mirrored(walkJump),
  Jump_Run_L: runJump,
  Jump_Run_R: mirrored(runJump),
  Jump_Loop: airLoop({ ...RISING, arm: [18, 60, 42], split: 0, circle: 16, pedal: 18 }, 4 / 3),
  Fall: airLoop(FALLING, 5 / 3),
  Fall_Fast: airLoop(PLUMMETING, 1),
  Flail: airLoop(FLAILING, 1),
  Land_Light: land(LAND_DEPTHS.light),
  Land_Heavy: land(LAND_DEPTHS.heavy),
} satisfies ClipSet;
