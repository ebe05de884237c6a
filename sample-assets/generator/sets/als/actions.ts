import type { Vec3 } from '../../../../src/math/vec3.js';
import { bySide } from '../../../../src/rig/rig.js';
import { freeBody } from '../../motion/free/free-body.js';
import type { ClipSet } from '../../motion/motion.js';
import { POSE_CROUCH } from '../../motion/stances.js';
import { type Key, spline } from '../../motion/timing.js';
import { ALS_MANTLES } from './mantles.js';

/** Metres ahead, at times. */
function forward(keys: readonly Key[], startSpeed = 0): (seconds: number) => Vec3 {
  const travel = spline(keys, startSpeed);
  return (seconds) => [0, 0, travel(seconds)];
}

/** Dives onto the hands, goes over the shoulders and the back, and comes up into the crouch. */
// biome-ignore format: a table
const roll = freeBody({
  kind: 'other',
  root: forward([[0, 0], [0.43, 1.4], [0.8, 2.3], [1.13, 2.6]], 3),
  shapes: [
    [0,    { hips: [0.74, 0],    trunk: [42, 22, -22], arms: [[55, 14, 55]] }],
    [0.07, { hips: [0.75, 0.2],  trunk: [60, 26, -14] }],
    [0.17, { hips: [0.83, 0.52], trunk: [90, 32, 10] }],
    [0.3,  { hips: [0.77, 0.98], trunk: [132, 48, 55], legs: [[62, 50, 35, 4], [42, 45, 35, 4]] }],
    [0.43, { hips: [0.37, 1.42], trunk: [192, 62, 65], legs: [[80, 70, 30, 6], [68, 70, 30, 6]] }],
    [0.53, { hips: [0.13, 1.72], trunk: [242, 62, 55], legs: [[98, 90, 20, 7]] }],
    [0.67, { hips: [0.12, 2.02], trunk: [298, 58, 35], legs: [[108, 100, 10, 8], [108, 120, 10, 8]], arms: [[80, 26, 55]] }],
    [0.8,  { hips: [0.22, 2.22], trunk: [346, 54, 5],  arms: [[85, 20, 30]] }],
    [0.97, { hips: [0.46, 2.43], trunk: [390, 34, -28], arms: [[70, 20, 42]] }],
    [1.2,  { on: POSE_CROUCH, trunk: [5, 5, -4], arms: [[8, 3, 0]], also: { shift: { up: -0.03, forward: 0.03 } } }],
    [1.5,  { on: POSE_CROUCH }],
  ],
  hands: bySide(() => [[[0.17, [0.3, 0.16, 1.04], 5], [0.23, [0.34, 0, 1.14]], [0.33, [0.34, 0, 1.14]], [0.4, [0.48, 0.1, 1.22], 20], [0.5, [0.48, 0.36, 1.46], 70]]]),
  feet: {
    left: [[[0, [0.12, 0, 0.14]], [0.07, [0.12, 0, 0.14], -8], [0.17, [0.12, 0, 0.14], -58]], [[0.77, 'last', 18], [0.83, 'last'], [1.5, 'last']]],
    right: [[[0, [0.12, 0, -0.26], -30], [0.07, [0.12, 0, -0.26], -55], [0.17, [0.12, 0.2, -0.12], -85]], [[0.77, 'last', 8], [0.83, 'last'], [1.5, 'last']]],
  },
});

/** From face down with the head ahead: a push-up, one foot drawn under, and then the other. */
// biome-ignore format: a table
const getUpFront = freeBody({
  kind: 'other',
  root: forward([[0.3, 0], [1.1, -0.15]]),
  shapes: [
    [0,    { hips: [0.135, 0],    trunk: [90, -6, -16] }],
    [0.27, { hips: [0.3, -0.02],  trunk: [76, -8, -14] }],
    [0.53, { hips: [0.54, -0.14], trunk: [82, 16, -26] }],
    [0.77, { hips: [0.56, -0.2],  trunk: [66, 32, -36] }],
    [1.1,  { hips: [0.6, -0.23],  trunk: [38, 24, -32], arms: [[48, 20, 45]] }],
    [1.5,  { on: POSE_CROUCH }],
  ],
  hands: bySide(() => [[[0, [0.33, 0, 0.32]], [0.7, [0.33, 0, 0.32]], [0.83, [0.32, 0.13, 0.33], -25]]]),
  feet: {
    left: [[[0, [0.12, 0, -1.06], -72], [0.33, [0.12, 0, -1.06], -72], [0.4, [0.13, 0.06, -0.97], -76], [0.53, [0.15, 0.09, -0.62], -60], [0.67, [0.15, 0.06, -0.22], -20], [0.77, 'last'], [1.5, 'last']]],
    right: [[[0, [0.12, 0, -1.06], -72], [0.77, [0.12, 0, -1.06], -66], [0.83, [0.12, 0.06, -0.98], -70], [0.97, [0.13, 0.07, -0.56], -45], [1.1, 'last'], [1.5, 'last']]],
  },
});

/** From face up with the feet ahead: sits up, draws the feet in, and pushes off the hands onto them. */
// biome-ignore format: a table
const getUpBack = freeBody({
  kind: 'other',
  root: forward([[0.4, 0], [1.17, 0.5]]),
  shapes: [
    [0,    { hips: [0.12, 0],    trunk: [-90, 2, 6],   arms: [[-4, 24, 22]] }],
    [0.23, { hips: [0.12, 0],    trunk: [-72, 34, 30], arms: [[-28, 30, 70]] }],
    [0.5,  { hips: [0.13, 0.01], trunk: [-38, 40, 10] }],
    [0.73, { hips: [0.2, 0.14],  trunk: [-20, 42, 4] }],
    [0.97, { hips: [0.44, 0.32], trunk: [26, 36, -26], arms: [[45, 26, 35]] }],
    [1.2,  { on: POSE_CROUCH, trunk: [7, 6, -5], arms: [[14, 4, -8]], also: { shift: { up: -0.04, forward: 0.02 } } }],
    [1.5,  { on: POSE_CROUCH }],
  ],
  hands: bySide(() => [[[0.33, [0.33, 0.04, -0.04]], [0.43, [0.32, 0, -0.04]], [0.7, [0.32, 0, -0.04]], [0.8, [0.35, 0.15, 0.12], -25]]]),
  feet: {
    left: [[[0, [0.14, 0, 0.985], 62], [0.17, [0.14, 0, 0.985], 58], [0.33, [0.14, 0.06, 0.72], 25], [0.47, 'last'], [1.5, 'last']]],
    right: [[[0, [0.14, 0, 0.985], 62], [0.23, [0.14, 0, 0.985], 58], [0.43, [0.14, 0.07, 0.56], 15], [0.6, 'last'], [1.5, 'last']]],
  },
});

export const ALS_ACTIONS: ClipSet = {
  Roll: roll,
  ...ALS_MANTLES,
  Get_Up_Front: getUpFront,
  Get_Up_Back: getUpBack,
};
