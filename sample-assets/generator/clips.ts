import { cycle, locomotion } from './motion/locomotion.js';
import { mirrored, type Recipe } from './motion/motion.js';
import { idle } from './motion/on-the-spot.js';

const WALK_SPEED = 1.5;
const RUN_SPEED = 3.5;

/** From the idle's first pose to the walk's. */
const walkStart = locomotion({
  kind: 'start',
  seconds: 1.6,
  path: [{ seconds: 0 }, { seconds: 0.8, speed: WALK_SPEED }],
  rhythm: { side: 'left', seconds: 0.6 },
});

/** From the walk's first pose to the idle's. */
const walkStop = locomotion({
  kind: 'stop',
  seconds: 2,
  path: [{ seconds: 0.4, speed: WALK_SPEED }, { seconds: 1.5 }],
  rhythm: { side: 'left', seconds: 0 },
});

const turnLeft = locomotion({
  kind: 'turn',
  seconds: 2,
  path: [{ seconds: 0.1 }, { seconds: 1.4, yaw: -90 }],
  rhythm: { side: 'left', seconds: 0.6 },
});

/** The clips of mannequin.glb, in order. */
export const CLIPS: Readonly<Record<string, Recipe>> = {
  Idle: idle(),
  Walk_F: cycle(WALK_SPEED),
  Run_F: cycle(RUN_SPEED),
  Walk_Start_F: walkStart,
  Walk_Stop_F: walkStop,
  Turn_L90: turnLeft,
  Turn_R90: mirrored(turnLeft),
};
