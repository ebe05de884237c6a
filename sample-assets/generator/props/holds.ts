import type { Hold } from '../motion/hold.js';
import { grip, PROPS } from './models.js';

const rifle: Hold = {
  grips: PROPS.rifle.grips,
  elbows: { left: [0.5, -1, 0], right: [-0.6, -1, -0.5] },
  shoulders: { clavicle_l: { bend: 14 } },
};

export const RIFLE = {
  relaxed: {
    ...rifle,
    at: [-0.07, -0.24, 0.23],
    turn: { yaw: -54, pitch: -16, roll: 12 },
    elbows: { left: [0.35, 0.15, -1], right: [-1, 0, -0.7] },
  },
  running: {
    ...rifle,
    at: [-0.08, -0.22, 0.23],
    turn: { yaw: -60, roll: 10 },
    elbows: { left: [0.2, -1, -0.5], right: [-1, -0.75, -0.45] },
  },
  oneHanded: { ...rifle, at: [-0.33, -0.12, 0.28], turn: { yaw: 3, pitch: 22 }, elbows: { right: [-0.1, -1, -1] } },
  ready: { ...rifle, at: [-0.07, -0.19, 0.24], turn: { yaw: -10, pitch: -23 }, blade: 22 },
  hipFire: { ...rifle, at: [-0.15, -0.155, 0.25], blade: 25 },
  aiming: {
    ...rifle,
    at: [-0.09, 0.03, 0.26],
    blade: 32,
    look: { pitch: -10, roll: 14 },
    elbows: { left: [0.4, -1, 0], right: [-1, -0.75, 0.1] },
    shoulders: { clavicle_l: { bend: 14 }, clavicle_r: { bend: 14, tilt: 10 } },
  },
} satisfies Record<string, Hold>;

const pistol: Hold = {
  grips: PROPS.pistol.grips,
  elbows: { left: [0.6, -1, -0.3], right: [-0.6, -1, -0.3] },
  shoulders: { clavicle: { bend: 12 } },
};
const inRightHand: Hold = { ...pistol, elbows: { right: [-0.3, -1, -1] }, shoulders: {} };

export const PISTOL = {
  lowered: { ...inRightHand, at: [-0.26, -0.62, 0.13], turn: { pitch: -68 }, elbows: { right: [-0.2, 0, -1] } },
  raised: { ...inRightHand, at: [-0.24, -0.03, 0.29], turn: { pitch: 48 } },
  readyInOne: { ...inRightHand, at: [-0.17, -0.3, 0.46], turn: { pitch: -20, yaw: -6 }, blade: -10 },
  aimingInOne: { ...pistol, at: [-0.05, 0.11, 0.66], blade: -32, elbows: { right: [-0.6, -1, 0] } },
  relaxed: {
    ...pistol,
    at: [-0.01, -0.47, 0.3],
    turn: { pitch: -50 },
    elbows: { left: [0.7, 0, -1], right: [-0.7, 0, -1] },
  },
  ready: { ...pistol, at: [-0.02, -0.28, 0.43], turn: { pitch: -25 }, blade: 6 },
  hipFire: { ...pistol, at: [-0.03, -0.14, 0.47], blade: 6 },
  aiming: { ...pistol, at: [-0.025, 0.115, 0.555], blade: 6, look: { pitch: -5, roll: 4 } },
} satisfies Record<string, Hold>;

const bow: Hold = { grips: PROPS.bow.grips, elbows: { left: [0.3, -0.3, -1] } };

export const BOW = {
  relaxed: { ...bow, at: [0.31, -0.6, 0.12], turn: { pitch: -62, yaw: -6 } },
  running: { ...bow, at: [0.33, -0.42, 0.27], turn: { pitch: -20, yaw: -6 } },
  ready: {
    ...bow,
    at: [0.12, -0.3, 0.52],
    turn: { pitch: -30, roll: 25 },
    blade: 30,
    elbows: { left: [1, -0.6, -0.3] },
  },
  aiming: {
    ...bow,
    at: [-0.12, 0.08, 0.69],
    blade: 72,
    elbows: { left: [1, -0.7, 0], right: [-0.6, 0.1, -1] },
    shoulders: { clavicle_r: { tilt: 12 } },
  },
} satisfies Record<string, Hold>;

const torch: Hold = { grips: PROPS.torch.grips, elbows: { left: [0.4, -1, -0.4] } };

export const TORCH = {
  relaxed: { ...torch, at: [0.3, -0.2, 0.36], turn: { pitch: -8, yaw: -10 } },
  away: { ...torch, at: [0.5, -0.13, 0.3], turn: { yaw: -45 } },
  aiming: { ...torch, at: [0.25, 0.13, 0.58], turn: { pitch: 4 }, blade: 18 },
} satisfies Record<string, Hold>;

const binoculars: Hold = { grips: PROPS.binoculars.grips, elbows: { right: [-0.4, -1, -0.6] } };

export const BINOCULARS = {
  relaxed: { ...binoculars, at: [-0.12, -0.29, 0.3], turn: { pitch: -80, yaw: -15 } },
  aiming: {
    ...binoculars,
    from: 'head',
    at: [0, 0.072, 0.185],
    elbows: { left: [1, -0.8, -0.3], right: [-1, -0.8, -0.3] },
  },
} satisfies Record<string, Hold>;

const box: Hold = { grips: PROPS.box.grips, elbows: { left: [0.4, -0.3, -1], right: [-0.4, -0.3, -1] } };

export const BOX = {
  relaxed: { ...box, at: [0, -0.39, 0.31] },
  /** Clear of the knees, or of a ledge. */
  lifted: { ...box, at: [0, -0.17, 0.35], turn: { pitch: 25 } },
} satisfies Record<string, Hold>;

export const BARREL_ON_SHOULDER: Hold = {
  grips: PROPS.barrel.grips,
  on: 'spine_03',
  at: [0.245, 0.315, 0],
  elbows: { left: [0.5, -1, 0.6] },
};

/** The wrists crossed at the small of the back. */
export const HANDS_TIED: Hold = {
  grips: {
    left: grip('left', [-0.025, -0.04, -0.04], [-0.6, -0.8, -0.15], [0, 0, -1], 20),
    right: grip('right', [0.025, -0.04, -0.075], [0.6, -0.8, -0.15], [0, 0, -1], 20),
  },
  on: 'spine_01',
  at: [0, -0.07, -0.14],
  elbows: { left: [1, 0, -0.6], right: [-1, 0, -0.6] },
  shoulders: { clavicle: { bend: -14 } },
};
