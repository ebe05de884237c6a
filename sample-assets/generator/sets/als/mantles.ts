import { smoothstep } from '../../../../src/math/scalar.js';
import type { Vec3 } from '../../../../src/math/vec3.js';
import { bySide } from '../../../../src/rig/rig.js';
import { freeBody } from '../../motion/free/free-body.js';
import type { Lead } from '../../motion/free/pins.js';
import type { Arm } from '../../motion/free/shape.js';
import { type ClipSet, mirrored, type Recipe } from '../../motion/motion.js';
import { POSE_STAND } from '../../motion/stances.js';

/** The wall is 0.5 m ahead of the start, and the root ends 0.15 m beyond it. */
const TRAVEL = 0.65;

/** The path along which ALS carries the capsule, so that hands and feet meet the ledge with or without root motion. */
function capsulePath(height: number, from: number, to: number): (seconds: number) => Vec3 {
  return (seconds) => [0, height * smoothstep(from, to, seconds), TRAVEL * smoothstep(from, to, seconds)];
}

// biome-ignore format: a table
const LOW_HAND: Lead = [[0.17, [0.29, 1.07, 0.36], 10], [0.27, [0.29, 1, 0.56]], [0.63, [0.29, 1, 0.56]], [0.73, [0.32, 1.2, 0.66], -30]];
/** The arm that holds something is kept up, clear of the ledge. */
const CARRYING: Arm = [18, 34, 118];

const REACHING = { clavicle: { bend: 16 } };

/** Springs off the left foot, vaults on the left hand or on both, and lands the right foot on top. */
function lowMantle(usesBothHands: boolean): Recipe {
  // biome-ignore format: a table
  return freeBody({
    kind: 'other',
    ledge: 1,
    root: capsulePath(1, 0.3, 0.7),
    shapes: [
      [0,    { on: POSE_STAND, arms: [[-5, 12, 75]] }],
      [0.17, { hips: [0.85, 0.02], trunk: [20, 12, -14], arms: [CARRYING] }],
      [0.3,  { hips: [1.05, 0.1],  trunk: [24, 16, -10] }],
      [0.47, { hips: [1.36, 0.1],  trunk: [46, 32, -30], arms: [[48, 55, 110]], also: REACHING }],
      [0.63, { hips: [1.45, 0.23], trunk: [52, 40, -42], arms: [[48, 55, 105]], also: REACHING }],
      [0.87, { hips: [1.64, 0.5],  trunk: [34, 20, -24], arms: [[20, 22, 45], [30, 24, 65]] }],
      [1.13, { hips: [1.9, 0.63],  trunk: [11, 7, -8],   arms: [[6, 12, 28]] }],
      [1.5,  { on: POSE_STAND }],
    ],
    hands: { left: [LOW_HAND], right: usesBothHands ? [LOW_HAND] : [] },
    feet: {
      left: [[[0, 'first'], [0.17, 'first'], [0.3, 'first', -48], [0.47, [0.11, 0.42, -0.14], -62], [0.63, [0.11, 0.74, -0.16], -75], [0.8, [0.11, 1.08, 0.12], -60], [0.97, 'last'], [1.5, 'last']]],
      right: [[[0, 'first'], [0.13, 'first'], [0.2, 'first', -22], [0.33, [0.14, 0.36, -0.06], -45], [0.47, [0.19, 0.93, 0.06], -35], [0.57, [0.16, 1.07, 0.46], -8], [0.67, 'last'], [1.5, 'last']]],
    },
  });
}

// biome-ignore format: a table
const HIGH_HAND: Lead = [[0.23, [0.34, 1.7, 0.3], 70], [0.3, [0.31, 1.97, 0.37], 45], [0.33, [0.31, 2.01, 0.44], 14], [0.37, [0.31, 2, 0.47]], [1.33, [0.31, 2, 0.47]], [1.5, [0.33, 2.17, 0.6], -30]];

/** Jumps for the edge, pulls up, presses over it, and steps on with the right foot. */
// biome-ignore format: a table
const highMantle = freeBody({
  kind: 'other',
  ledge: 2,
  root: capsulePath(2, 1 / 3, 1),
  shapes: [
    [0,     { on: POSE_STAND, arms: [[0, 10, 95]] }],
    [0.13,  { hips: [0.84, -0.06], trunk: [12, 2, -30], arms: [[52, 28, 125]] }],
    [0.3,   { hips: [1.05, 0.13], trunk: [5, -2, -32], also: { clavicle: { tilt: 16 } } }],
    [0.57,  { hips: [1.6, 0.16],  trunk: [6, 6, -12],  also: { clavicle: { tilt: 4 } } }],
    [0.8,   { hips: [1.96, 0.17], trunk: [24, 22, -22] }],
    [1.03,  { hips: [2.25, 0.12], trunk: [44, 26, -30], also: { clavicle: { tilt: -6 } } }],
    [1.33,  { hips: [2.43, 0.16], trunk: [52, 34, -38], also: REACHING }],
    [1.67,  { hips: [2.58, 0.48], trunk: [38, 24, -26], arms: [[24, 22, 45]] }],
    [2.13,  { hips: [2.91, 0.63], trunk: [10, 7, -8],   arms: [[6, 12, 26]] }],
    [8 / 3, { on: POSE_STAND }],
  ],
  hands: bySide(() => [HIGH_HAND]),
  feet: {
    left: [[[0, 'first'], [0.17, 'first'], [0.27, 'first', -40], [0.57, [0.11, 0.66, 0.08], -35], [0.8, [0.11, 1.03, -0.02], -50], [1.03, [0.11, 1.33, -0.04], -55], [1.33, [0.11, 1.6, -0.16], -70], [1.6, [0.11, 2.07, 0.08], -60], [1.77, 'last'], [8 / 3, 'last']]],
    right: [[[0, 'first'], [0.17, 'first'], [0.27, 'first', -40], [0.57, [0.12, 0.76, 0.1], -25], [0.8, [0.13, 1.18, 0.02], -45], [1.03, [0.21, 1.68, -0.1], -55], [1.23, [0.22, 2.05, 0.26], -20], [1.37, 'last'], [8 / 3, 'last']]],
  },
});

/** `L` and `R` name the hand that is free to go on the ledge. */
export const ALS_MANTLES: ClipSet = {
  Mantle_Low: lowMantle(true),
  Mantle_Low_L: lowMantle(false),
  Mantle_Low_R: mirrored(lowMantle(false)),
  Mantle_High: highMantle,
};
