import type { Hold } from '../../motion/hold.js';
import type { PoseSheet } from '../../motion/pose.js';
import { BARREL_ON_SHOULDER, BINOCULARS, BOW, BOX, HANDS_TIED, PISTOL, RIFLE, TORCH } from '../../props/holds.js';
import { grip } from '../../props/models.js';

/** A departure from the stance's base pose. The runtime adds the stride, the fall or the action. */
export interface Attitude {
  readonly acting?: PoseSheet;
  readonly hold?: Hold;
}

type Use = 'idle' | 'walk' | 'run' | 'sprint' | 'crouch' | 'air' | 'landing' | 'mantle' | 'ready' | 'aiming';

/** `usual` serves wherever nothing else is given, and `busy` in a mantle, a roll or a get-up. */
export type Overlay = Readonly<Partial<Record<Use | 'usual' | 'busy', Attitude>>>;

const BROAD: PoseSheet = {
  spine: { bend: -5 },
  neck: { bend: 5 },
  clavicle: { bend: -5, tilt: 4 },
  upperarm: { tilt: 9, twist: 18 },
  lowerarm: { bend: 14 },
  fingers: { bend: 40 },
  thumb: { bend: 15 },
};

const NARROW: PoseSheet = {
  spine: { bend: -4 },
  head: { bend: 3 },
  clavicle: { bend: -7 },
  upperarm: { tilt: -2, twist: -22 },
  lowerarm: { tilt: 7, twist: 25 },
  hand: { tilt: 18 },
};

const HIP_OUT: PoseSheet = {
  shift: { left: -0.04 },
  pelvis: { tilt: -6 },
  spine: { bend: -4, tilt: 11 },
  neck: { tilt: -7 },
  upperarm_l: { tilt: -7 },
};

const HAND_ON_HIP: Hold = {
  on: 'pelvis',
  grips: { right: grip('right', [-0.125, 0.05, 0.04], [0.35, -0.6, 0.6], [1, 0, 0], -5) },
  elbows: { right: [-1, 0, -0.5] },
};

const HAND_ON_RIBS: Hold = {
  on: 'spine_02',
  grips: { left: grip('left', [-0.04, 0.02, 0.095], [-1, -0.05, 0.1], [0, 0, -1], -6) },
  elbows: { left: [1, -0.6, 0] },
  shoulders: { clavicle: { bend: 16 } },
};

const STOOPED: PoseSheet = { spine: { bend: 18, tilt: 7 }, head: { bend: -8, tilt: -4 }, lowerarm_r: { bend: 12 } };
const UNDER_LOAD: PoseSheet = { spine: { tilt: 7 }, neck: { tilt: 6 }, head: { tilt: -4 }, upperarm_r: { tilt: 10 } };

export const OVERLAYS: Readonly<Record<string, Overlay>> = {
  Default: {},
  Masculine: { usual: { acting: BROAD }, busy: {} },
  Feminine: { usual: { acting: NARROW }, idle: { acting: { ...NARROW, ...HIP_OUT }, hold: HAND_ON_HIP }, busy: {} },
  Injured: {
    usual: { acting: STOOPED, hold: HAND_ON_RIBS },
    crouch: { acting: { spine: { bend: 5, tilt: 7 } }, hold: HAND_ON_RIBS },
  },
  HandsTied: { usual: { acting: { spine: { bend: 4 }, neck: { bend: 8 } }, hold: HANDS_TIED } },
  Rifle: {
    usual: { hold: RIFLE.relaxed },
    run: { hold: RIFLE.running },
    crouch: { hold: RIFLE.running },
    busy: { hold: RIFLE.oneHanded },
    ready: { hold: RIFLE.ready },
    aiming: { hold: RIFLE.aiming },
  },
  Pistol1H: {
    usual: { hold: PISTOL.lowered },
    run: { hold: PISTOL.raised },
    crouch: { hold: PISTOL.raised },
    busy: { hold: PISTOL.raised },
    ready: { hold: PISTOL.readyInOne },
    aiming: { hold: PISTOL.aimingInOne },
  },
  Pistol2H: {
    usual: { hold: PISTOL.relaxed },
    run: { hold: PISTOL.ready },
    crouch: { hold: PISTOL.ready },
    busy: { hold: PISTOL.raised },
    ready: { hold: PISTOL.ready },
    aiming: { hold: PISTOL.aiming },
  },
  Bow: {
    usual: { hold: BOW.relaxed },
    run: { hold: BOW.running },
    crouch: { hold: BOW.running },
    busy: { hold: BOW.running },
    ready: { hold: BOW.ready },
    aiming: { acting: { pelvis: { twist: 25 }, spine: { twist: -25 } }, hold: BOW.aiming },
  },
  Torch: { usual: { hold: TORCH.relaxed }, busy: { hold: TORCH.away }, aiming: { hold: TORCH.aiming } },
  Binoculars: { usual: { hold: BINOCULARS.relaxed }, aiming: { hold: BINOCULARS.aiming } },
  Box: {
    usual: { acting: { spine: { bend: -6 }, neck: { bend: 6 } }, hold: BOX.relaxed },
    crouch: { hold: BOX.lifted },
    busy: { hold: BOX.lifted },
  },
  Barrel: {
    usual: { acting: UNDER_LOAD, hold: BARREL_ON_SHOULDER },
  },
};
