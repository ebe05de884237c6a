import { freeBody, standing } from '../../motion/free/free-body.js';
import { absorbing } from '../../motion/free/landing.js';
import { leaning } from '../../motion/free/lean.js';
import type { Shape } from '../../motion/free/shape.js';
import type { ClipSet, Recipe } from '../../motion/motion.js';
import { POSE_STAND } from '../../motion/stances.js';
import { ALS_AIR, LAND_SECONDS } from './air.js';
import { ALS_GROUND } from './ground.js';

type Way = readonly [right: number, forward: number];

const WAYS: Readonly<Record<string, Way>> = { F: [0, 1], B: [0, -1], L: [-1, 0], R: [1, 0] };
const WITH_CENTRE: Readonly<Record<string, Way>> = { C: [0, 0], ...WAYS };

function each(prefix: string, ways: Readonly<Record<string, Way>>, make: (way: Way) => Recipe): ClipSet {
  return Object.fromEntries(Object.entries(ways).map(([name, way]) => [`${prefix}_${name}`, make(way)]));
}

/** Drops and throws itself that way, and comes up a little past upright. */
function acceleration([right, forward]: Way): Recipe {
  const thrust = (degrees: number, sink: number): Shape => {
    const { also } = leaning(degrees * right, degrees * forward);
    return { trunk: [0, 90 * sink, -50 * sink], also: { ...also, shift: { ...also?.shift, up: -sink } } };
  };
  return standing(ALS_GROUND.Pose_Run, [
    [0, {}],
    [0.3, thrust(12, 0.08)],
    [0.53, thrust(7, 0.04)],
    [0.8, thrust(-1, 0)],
    [1, {}],
  ]);
}

/** From the left through ahead to the right. The middle half is as far as a head turns with ease. */
function lookSweep(up: number): Recipe {
  const look = (right: number): Shape => {
    const share = (yaw: number, pitch: number): { twist: number; bend: number } => ({
      twist: yaw * right,
      bend: -pitch * up,
    });
    return {
      also: { pelvis: share(0.08, 0), spine: share(0.34, 0.15), neck: share(0.26, 0.25), head: share(0.32, 0.6) },
    };
  };
  return standing(POSE_STAND, [
    [0, look(-125)],
    [7 / 30, look(-88)],
    [0.5, look(0)],
    [23 / 30, look(88)],
    [1, look(125)],
  ]);
}

// biome-ignore format: a table
const breathing = standing(POSE_STAND, [
  [0,   {}],
  [1.1, { trunk: [0, -2, 1.5], arms: [[-1.5, -1, 2.5]], also: { shift: { left: 0.006, up: -0.001 }, clavicle: { tilt: 2 } } }],
  [2,   { trunk: [0, 0.3, 0],  also: { shift: { left: 0.003, up: -0.001 }, head: { twist: 1.5 } } }],
  [3.1, { trunk: [0, -1.7, 1], arms: [[-1, -1, 2]], also: { shift: { left: -0.005, up: -0.001 }, clavicle: { tilt: 1.7 } } }],
  [4,   {}],
], true);

export const ALS_ADDITIVES: ClipSet = {
  ...each('Add_Accel', WAYS, acceleration),
  ...each('Add_Lean', WITH_CENTRE, ([right, forward]) =>
    standing(ALS_GROUND.Pose_Run, [[0, leaning(13 * right, 9 * forward)]]),
  ),
  ...each('Add_Air_Lean', WITH_CENTRE, ([right, forward]) =>
    freeBody({ kind: 'pose', shapes: [[0, { on: ALS_AIR.Fall, ...leaning(14 * right, 14 * forward, false) }]] }),
  ),
  Add_Idle: breathing,
  // Shallower than the landings on the spot, since they are added to legs that are already bent.
  Add_Land_Light: standing(POSE_STAND, [[0, {}], ...absorbing(0.13, LAND_SECONDS)]),
  Add_Land_Heavy: standing(POSE_STAND, [[0, {}], ...absorbing(0.32, LAND_SECONDS)]),
  Add_Look_Up: lookSweep(65),
  Add_Look_Level: lookSweep(0),
  Add_Look_Down: lookSweep(-60),
};
