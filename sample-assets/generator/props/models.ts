import * as quat from '../../../src/math/quat.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import * as vec3 from '../../../src/math/vec3.js';
import type { Side } from '../../../src/rig/rig.js';
import type { IkJoint } from '../../../src/rig/two-bone-ik.js';
import type { Surface } from '../body/loft.js';
import { SIGN } from '../body/skeleton.js';
import { handRotation } from '../motion/arms.js';
import { beam, rod } from './shapes.js';

/** A hand bone's place on a prop, and the degrees by which each finger joint closes beyond relaxed. */
export interface Grip extends IkJoint {
  readonly curl: number;
}

export type Grips = Readonly<Partial<Record<Side, Grip>>>;
export type Finish = 'steel' | 'wood' | 'cloth' | 'flame';
type Pieces = Readonly<Partial<Record<Finish, readonly Surface[]>>>;

/** In its own space: +Z is where it points and +Y is up. */
export interface Prop {
  readonly socket: Side | 'head';
  readonly grips: Grips;
  /** Where a shot or a sight line leaves, along +Z. */
  readonly muzzle?: Vec3;
  readonly pieces: Pieces;
  /** The same pieces in another shape, which becomes a morph target. */
  readonly drawn?: Pieces;
}

/** From the wrist to the middle of what the hand holds: out of the palm, and along the fingers. */
const HOLLOW = { out: 0.034, along: 0.085 };

/** A hand around `centre`. */
export function grip(side: Side, centre: Vec3, fingers: Vec3, palm: Vec3, curl: number): Grip {
  const rotation = handRotation(side, fingers, palm);
  const toCentre = quat.rotate(rotation, [-SIGN[side] * HOLLOW.out, -HOLLOW.along, 0]);
  return { position: vec3.subtract(centre, toCentre), rotation, curl };
}

const LEFT = vec3.X_AXIS;
const RIGHT: Vec3 = [-1, 0, 0];

const rifle: Prop = {
  socket: 'right',
  grips: {
    right: grip('right', vec3.ZERO, [0.15, 0.4, 1], LEFT, 45),
    left: grip('left', [0, 0.06, 0.22], [-0.6, 0.38, 0.78], [-0.6, 0.8, -0.4], 30),
  },
  muzzle: [0, 0.075, 0.56],
  pieces: {
    steel: [
      beam([0, 0.068, -0.08], [0, 0.068, 0.16], 0.04, 0.06),
      rod([0, 0.075, 0.16], [0, 0.075, 0.56], [0.011]),
      beam([0, 0.04, 0.1], [0, -0.08, 0.125], 0.024, 0.055),
      beam([0, 0.09, 0.04], [0, 0.125, 0.04], 0.014, 0.05),
      rod([0, 0.135, -0.02], [0, 0.135, 0.11], [0.018, 0.014, 0.02]),
    ],
    wood: [
      beam([0, 0.04, 0.005], [0, -0.06, -0.01], 0.028, 0.038),
      beam([0, 0.07, -0.08], [0, 0.04, -0.25], 0.032, 0.05),
      beam([0, 0.07, -0.25], [0, -0.04, -0.25], 0.036, 0.03),
      rod([0, 0.07, 0.16], [0, 0.07, 0.38], [0.025, 0.022]),
    ],
  },
};

const pistol: Prop = {
  socket: 'right',
  grips: {
    right: grip('right', vec3.ZERO, [0.1, 0.15, 1], LEFT, 45),
    left: grip('left', [0.006, -0.015, 0.018], [-0.3, 0.2, 1], RIGHT, 32),
  },
  muzzle: [0, 0.066, 0.16],
  pieces: {
    steel: [
      beam([0, 0.064, -0.04], [0, 0.064, 0.16], 0.028, 0.036),
      beam([0, 0.08, 0.15], [0, 0.09, 0.15], 0.005, 0.01),
    ],
    wood: [beam([0, 0.05, 0.005], [0, -0.06, -0.012], 0.028, 0.042)],
  },
};

/** One limb of the bow, from the handle to the tip: height, how far back, and radius. */
const BOW_LIMB = [
  [0, 0, 0.017],
  [0.15, -0.005, 0.015],
  [0.33, -0.05, 0.012],
  [0.48, -0.12, 0.009],
  [0.58, -0.17, 0.006],
];

const DRAW_LENGTH = 0.46;

/** With the limbs bent back by the factor `flex`, and the string's middle `nock` metres behind the handle. */
function bowPieces(flex: number, nock: number): Pieces {
  const halves = [1, -1].map((up) => BOW_LIMB.map(([y, z]): Vec3 => [0, up * (y + 0.5 * (flex - 1) * z), flex * z]));
  return {
    wood: halves.flatMap((points) =>
      points.slice(1).map((point, i) => rod(points[i], point, [BOW_LIMB[i][2], BOW_LIMB[i + 1][2]], 6)),
    ),
    cloth: halves.map((points) => rod([0, 0.05, -nock], points[points.length - 1], [0.003], 4)),
  };
}

const bow: Prop = {
  socket: 'left',
  grips: {
    left: grip('left', vec3.ZERO, [-0.15, 0.1, 1], RIGHT, 45),
    // At full draw.
    right: grip('right', [-0.01, 0.05, -DRAW_LENGTH], [0.45, 0, 1], [1, -1.5, 0], 35),
  },
  muzzle: [0, 0.06, 0.02],
  pieces: bowPieces(1, 0.17),
  drawn: bowPieces(1.6, DRAW_LENGTH),
};

const torch: Prop = {
  socket: 'left',
  grips: { left: grip('left', vec3.ZERO, [0, 0.3, 1], RIGHT, 45) },
  pieces: {
    wood: [rod([0, -0.14, 0], [0, 0.3, 0], [0.013, 0.02])],
    steel: [rod([0, 0.28, 0], [0, 0.37, 0], [0.026, 0.04])],
    flame: [rod([0, 0.37, 0], [0, 0.55, 0], [0.032, 0.052, 0.028, 0.002], 6)],
  },
};

const binoculars: Prop = {
  socket: 'right',
  grips: {
    right: grip('right', [-0.045, 0, 0], [0.25, 1, -0.05], LEFT, 25),
    left: grip('left', [0.045, 0, 0], [-0.25, 1, -0.05], RIGHT, 25),
  },
  muzzle: [0, 0, 0.09],
  pieces: {
    steel: [
      ...[-0.036, 0.036].map((x) => rod([x, 0, -0.07], [x, 0, 0.09], [0.017, 0.026, 0.027, 0.033])),
      beam([0, 0, -0.03], [0, 0, 0.03], 0.05, 0.016),
    ],
  },
};

const box: Prop = {
  socket: 'right',
  grips: {
    right: grip('right', [-0.168, -0.03, 0], [0, -0.45, 1], LEFT, -14),
    left: grip('left', [0.168, -0.03, 0], [0, -0.45, 1], RIGHT, -14),
  },
  pieces: {
    wood: [beam([0, 0, -0.14], [0, 0, 0.14], 0.36, 0.28)],
    steel: [-0.11, 0.11].map((x) => beam([x, 0, -0.143], [x, 0, 0.143], 0.025, 0.286)),
  },
};

const barrel: Prop = {
  socket: 'left',
  grips: { left: grip('left', [0.132, 0.02, 0.08], [-0.1, 1, -0.1], RIGHT, -6) },
  pieces: {
    wood: [rod([0, 0, -0.23], [0, 0, 0.23], [0.115, 0.142, 0.15, 0.142, 0.115], 12)],
    steel: [-1, 1].map((end) => rod([0, 0, 0.14 * end], [0, 0, 0.17 * end], [0.14, 0.133], 12)),
  },
};

const hat: Prop = {
  socket: 'head',
  grips: {},
  pieces: {
    cloth: [
      rod([0, 0.128, 0.004], [0, 0.138, 0.004], [0.17, 0.16], 14),
      rod([0, 0.138, 0.004], [0, 0.23, 0.004], [0.102, 0.096, 0.082], 14),
    ],
    steel: [rod([0, 0.138, 0.004], [0, 0.162, 0.004], [0.105, 0.102], 14)],
  },
};

export const PROPS = { rifle, pistol, bow, torch, binoculars, box, barrel, hat } as const;
