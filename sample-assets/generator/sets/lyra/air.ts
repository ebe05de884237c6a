import { bySide } from '../../../../src/rig/rig.js';
import { airLoop, FALLING, hanging, RISING } from '../../motion/free/flight.js';
import { freeBody } from '../../motion/free/free-body.js';
import { absorbing, squat } from '../../motion/free/landing.js';
import type { Lead } from '../../motion/free/pins.js';
import type { Shape } from '../../motion/free/shape.js';
import type { Timed } from '../../motion/free/tween.js';
import type { ClipSet } from '../../motion/motion.js';
import { POSE_STAND } from '../../motion/stances.js';

const GRAVITY = 9.8;
/** From rest this is a fall of 2.4 m. */
const FALL_SECONDS = 0.7;
const RECOVERY_SECONDS = 0.6;

const PUSH: Lead = [
  [0, 'first'],
  [0.1, 'first', -40],
];

/** The game launches at once, so there is no wind-up: it begins at the bottom of the dip. */
const jumpStart = freeBody({
  kind: 'jump',
  feet: bySide(() => [PUSH]),
  shapes: [
    [0, { on: POSE_STAND, ...squat(0.13), arms: [[-20, 8, 25]] }],
    [
      0.1,
      {
        trunk: [3, 3, -6],
        arms: [
          [5, 20, 55],
          [30, 20, 60],
        ],
        also: { shift: { up: 0.04, forward: 0.03 } },
      },
    ],
    [0.4, hanging(RISING)],
  ],
});

const jumpApex = freeBody({
  kind: 'fall',
  shapes: [
    [0, hanging(RISING)],
    [0.4, hanging({ ...RISING, trunk: [2, 14, 2], arm: [20, 44, 50], leg: [58, 98, 24, 5], split: 14 })],
    [0.8, hanging(FALLING)],
  ],
});

const TOUCH_DOWN: Lead = [
  [FALL_SECONDS, 'last', -18],
  [FALL_SECONDS + 0.07, 'last'],
  [FALL_SECONDS + RECOVERY_SECONDS, 'last'],
];

/** The root falls, so that the height left can be measured. The legs reach for the ground as it nears. */
const fallLand = freeBody({
  kind: 'land',
  root: (seconds) => [0, Math.max(0, (GRAVITY / 2) * (FALL_SECONDS ** 2 - seconds ** 2)), 0],
  feet: bySide(() => [TOUCH_DOWN]),
  shapes: [
    [0, hanging(FALLING)],
    [0.4, hanging({ ...FALLING, arm: [18, 60, 36], leg: [26, 40, 12, 4], split: 5, pedal: 0 })],
    [
      FALL_SECONDS,
      { on: POSE_STAND, trunk: [6, 6, 8], arms: [[16, 28, 22]], also: { shift: { up: -0.02, forward: -0.02 } } },
    ],
    ...absorbing(0.18, RECOVERY_SECONDS).map(
      ([seconds, shape]): Timed<Shape> => [FALL_SECONDS + seconds, { on: POSE_STAND, ...shape }],
    ),
  ],
});

export const LYRA_AIR: ClipSet = {
  Jump_Start: jumpStart,
  Jump_Start_Loop: airLoop(RISING, 1),
  Jump_Apex: jumpApex,
  Fall_Loop: airLoop(FALLING, 4 / 3),
  Fall_Land: fallLand,
};
