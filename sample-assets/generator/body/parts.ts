import { SIDES, type Side } from '../../../src/rig/rig.js';
import { ellipsoid, loft, type Ring, type Surface, sphere } from './loft.js';
import type { Proportions } from './proportions.js';
import { FINGERS, PALM_SHARE, PELVIS_ABOVE_HIPS, PHALANX_SHARES, sided } from './skeleton.js';

export type Paint = 'shell' | 'joint' | Side;

/** A piece of the mesh, in the space of its first bone. */
export interface Part {
  /** One bone for a rigid piece; for a piece that bends, a chain that runs upwards. */
  readonly bones: readonly string[];
  readonly paint: Paint;
  readonly surface: Surface;
}

/** An artist's mannequin: a trunk that bends, and rigid limbs on ball joints, which hold their shape in any pose. */
export function bodyParts(proportions: Proportions): Part[] {
  return [
    ...trunk(proportions),
    ...head(proportions),
    ...SIDES.flatMap((side) =>
      [arm, hand, leg, foot]
        .flatMap((limb) => limb(proportions))
        .map(([bone, paint, surface]) => ({
          bones: [sided(bone, side)],
          paint: paint === 'side' ? side : paint,
          surface,
        })),
    ),
  ];
}

/** Symmetric about its bone's X, so that it serves both sides. */
type LimbPart = readonly [bone: string, paint: 'shell' | 'joint' | 'side', surface: Surface];

function scaled(rings: readonly Ring[], length: number, width: number, depth = width): Ring[] {
  return rings.map(([along, x, z, centre = 0]) => [along * length, x * width, z * depth, centre * depth]);
}

/** Rings from a bone's origin at 0 down to its end at 1. */
function hanging(rings: readonly Ring[], length: number, girth: number, sides = 14, squareness = 2): Surface {
  return loft(scaled(rings, -length, girth).reverse(), { sides, squareness });
}

const FEMININE_HIPS: readonly Ring[] = [
  [-0.25, 0.15, 0.045, -0.008],
  [-0.2, 0.5, 0.092, -0.016],
  [-0.1, 0.92, 0.128, -0.022],
  [0, 0.93, 0.126, -0.018],
  [0.1, 0.82, 0.108, -0.004],
  [0.2, 0.68, 0.092, 0.006],
];

const FEMININE_CHEST: readonly Ring[] = [
  [0.3, 0.28, 0.086, 0.01],
  [0.42, 0.295, 0.094, 0.012],
  [0.54, 0.33, 0.11, 0.016],
  [0.59, 0.35, 0.128, 0.028],
  [0.65, 0.365, 0.136, 0.032],
  [0.72, 0.38, 0.131, 0.025],
  [0.8, 0.4, 0.114, 0.008],
  [0.89, 0.465, 0.088, -0.008],
  [0.95, 0.39, 0.066, -0.014],
  [1.04, 0.11, 0.048, -0.016],
];

function trunk({ torso, hipWidth, shoulderWidth, girth, figure }: Proportions): Part[] {
  const length = torso - PELVIS_ABOVE_HIPS;
  const hips: Ring[] = [
    [-0.25, 0.15, 0.04, -0.005],
    [-0.2, 0.45, 0.075, -0.008],
    [-0.1, 0.84, 0.104, -0.012],
    [0, 0.9, 0.108, -0.01],
    [0.1, 0.85, 0.101, -0.002],
    [0.2, 0.77, 0.093, 0.004],
  ];
  const chest: Ring[] = [
    [0.3, 0.35, 0.092, 0.008],
    [0.42, 0.37, 0.1, 0.009],
    [0.55, 0.41, 0.113, 0.01],
    [0.68, 0.44, 0.122, 0.01],
    [0.8, 0.455, 0.114, 0.003],
    [0.89, 0.49, 0.092, -0.006],
    [0.955, 0.42, 0.07, -0.012],
    [1.04, 0.14, 0.048, -0.014],
  ];
  const [lower, upper] = figure === 'feminine' ? [FEMININE_HIPS, FEMININE_CHEST] : [hips, chest];
  const rings = [...scaled(lower, length, hipWidth, girth), ...scaled(upper, length, shoulderWidth, girth)];
  const surface = loft(rings, { sides: 20, squareness: 2.4 });
  return [{ bones: ['pelvis', 'spine_01', 'spine_02', 'spine_03'], paint: 'shell', surface }];
}

function head({ neck, head: size, girth, figure }: Proportions): Part[] {
  const throat: Ring[] = [
    [-0.3, 0.054, 0.05],
    [0.4, 0.044, 0.046, 0.004],
    [1.2, 0.046, 0.048, 0.014],
  ];
  const skull: Ring[] = [
    [-0.26, 0.1, 0.1, 0.28],
    [-0.2, 0.21, 0.24, 0.21],
    [-0.04, 0.32, 0.39, 0.11],
    [0.18, 0.385, 0.48, 0.06],
    [0.42, 0.415, 0.525, 0.03],
    [0.64, 0.4, 0.505, 0.02],
    [0.82, 0.325, 0.41, 0.01],
    [0.94, 0.2, 0.26],
    [1, 0.06, 0.08],
  ];
  const visor = ellipsoid([0.39 * size, 0.22 * size, 0.38 * size], [0, 0.38 * size, 0.22 * size], 20);
  const hair = [
    ellipsoid([0.45 * size, 0.53 * size, 0.54 * size], [0, 0.52 * size, -0.06 * size], 20),
    ellipsoid([0.22 * size, 0.22 * size, 0.22 * size], [0, 0.4 * size, -0.68 * size]),
  ];
  return [
    ...(figure === 'feminine' ? hair : []).map((surface): Part => ({ bones: ['head'], paint: 'joint', surface })),
    { bones: ['neck_01'], paint: 'joint', surface: loft(scaled(throat, neck, girth)) },
    { bones: ['head'], paint: 'shell', surface: loft(scaled(skull, size, size), { sides: 20 }) },
    { bones: ['head'], paint: 'joint', surface: visor },
  ];
}

function arm({ upperArm, lowerArm, girth }: Proportions): LimbPart[] {
  const upper: Ring[] = [
    [-0.16, 0.014, 0.016],
    [-0.125, 0.035, 0.038],
    [-0.06, 0.05, 0.054],
    [0.04, 0.056, 0.06],
    [0.25, 0.05, 0.055],
    [0.55, 0.044, 0.051],
    [0.85, 0.037, 0.04],
    [0.94, 0.033, 0.035],
  ];
  const lower: Ring[] = [
    [0.06, 0.032, 0.034],
    [0.25, 0.039, 0.043],
    [0.55, 0.032, 0.037],
    [0.95, 0.021, 0.027],
  ];
  return [
    ['upperarm', 'side', hanging(upper, upperArm, girth)],
    ['lowerarm', 'joint', sphere(0.037 * girth)],
    ['lowerarm', 'side', hanging(lower, lowerArm, girth)],
    ['hand', 'joint', sphere(0.024 * girth)],
  ];
}

function hand({ hand: size }: Proportions): LimbPart[] {
  const palm: Ring[] = [
    [0.1, 0.08, 0.13],
    [0.4, 0.092, 0.205],
    [0.9, 0.07, 0.22],
    [1.03, 0.045, 0.2],
  ];
  const phalanx: Ring[] = [
    [-0.15, 0.035, 0.035],
    [0.1, 0.052, 0.052],
    [0.85, 0.047, 0.047],
    [1.05, 0.025, 0.025],
  ];
  const fingers = Object.entries(FINGERS).flatMap(([name, { length }]) =>
    PHALANX_SHARES.map((share, i): LimbPart => {
      const thickness = size * (name === 'thumb' ? 1.3 : 1.05) * (1 - 0.08 * i);
      return [`${name}_0${i + 1}`, 'shell', hanging(phalanx, share * length * size, thickness, 6)];
    }),
  );
  return [['hand', 'shell', hanging(palm, PALM_SHARE * size, size, 12, 3)], ...fingers];
}

function leg({ thigh, calf, girth }: Proportions): LimbPart[] {
  const upper: Ring[] = [
    [-0.12, 0.035, 0.04],
    [-0.05, 0.066, 0.074],
    [0.08, 0.08, 0.089],
    [0.3, 0.079, 0.088, 0.008],
    [0.6, 0.067, 0.074, 0.013],
    [0.85, 0.054, 0.058, 0.012],
    [0.95, 0.047, 0.05, 0.012],
  ];
  const lower: Ring[] = [
    [0.05, 0.045, 0.047],
    [0.17, 0.052, 0.056, -0.008],
    [0.33, 0.055, 0.062, -0.016],
    [0.55, 0.045, 0.05, -0.015],
    [0.8, 0.032, 0.036, -0.012],
    [0.96, 0.029, 0.033, -0.012],
  ];
  return [
    ['thigh', 'side', hanging(upper, thigh, girth, 16)],
    ['calf', 'joint', sphere(0.052 * girth)],
    ['calf', 'side', hanging(lower, calf, girth, 16)],
    ['foot', 'joint', sphere(0.034 * girth)],
  ];
}

/** The sole lies on the floor from the heel to the tip, and curves up around the two points that it rolls about. */
function foot({ ankleHeight, heel, ball, ballHeight, toes, girth }: Proportions): LimbPart[] {
  const sole = (jointHeight: number, rows: readonly (readonly number[])[]): Surface =>
    loft(
      rows.map(([z, halfWidth, low, high]) => [z, halfWidth * girth, (high - low) / 2, (high + low) / 2 - jointHeight]),
      { axis: 'z', sides: 16, squareness: 3 },
    );
  const arch = sole(ankleHeight, [
    [-heel - 0.01, 0.018, 0.014, 0.55 * ankleHeight],
    [-heel, 0.029, 0, 0.75 * ankleHeight],
    [-0.3 * heel, 0.036, 0, 0.95 * ankleHeight],
    [0.25 * ball, 0.04, 0, ankleHeight],
    [0.6 * ball, 0.045, 0, 0.72 * ankleHeight],
    [ball - 0.7 * ballHeight, 0.048, 0.002, 2.1 * ballHeight],
    [ball, 0.046, 0.002, 1.9 * ballHeight],
  ]);
  const toe = sole(ballHeight, [
    [-0.6 * ballHeight, 0.04, 0.2 * ballHeight, 1.6 * ballHeight],
    [0, 0.048, 0, 2 * ballHeight],
    [0.55 * toes, 0.045, 0, 1.6 * ballHeight],
    [0.88 * toes, 0.034, 0, 1.25 * ballHeight],
    [toes, 0.02, 0.25 * ballHeight, 0.9 * ballHeight],
  ]);
  return [
    ['foot', 'shell', arch],
    ['ball', 'shell', toe],
  ];
}
