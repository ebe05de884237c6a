import { interpolate } from '../../../src/math/series.js';

/** Standing (and stepping on the spot), walking, running and sprinting, in metres a second. */
const SPEEDS = [0, 1.5, 3.5, 6.5];

/** A column for each of `SPEEDS`. Lengths are metres on a body with `GAIT_LEG_LENGTH`, and angles are degrees. */
const GAITS = {
  /** From one foot's strike to the other's. A swing that outlasts it gives a flight phase. */
  stepSeconds: [15 / 30, 15 / 30, 11 / 30, 9 / 30],
  swingSeconds: [11 / 30, 12 / 30, 15 / 30, 14 / 30],
  /** The share of a contact that passes before the body is over the foot. */
  leadShare: [0.39, 0.39, 0.34, 0.33],
  /** From the midline to each ankle. */
  halfTrack: [0.115, 0.07, 0.05, 0.04],
  toeOut: [8, 6, 4, 2],

  /** Toes up at the strike, and the time that they take to come down. */
  strikePitch: [4, 21, 11, -12],
  flattenSeconds: [0.1, 0.12, 0.07, 0.05],
  /** Heel up at the lift, and the time that it takes to rise. */
  liftPitch: [16, 58, 52, 55],
  heelRiseSeconds: [0.16, 0.3, 0.14, 0.08],
  /** How much further the ankle rises and the toes drop after the lift, and at what share of the swing. */
  kickHeight: [0.025, 0.055, 0.33, 0.48],
  kickPitch: [2, 12, 50, 65],
  kickShare: [0.35, 0.2, 0.36, 0.38],
  /** The least height of the sole in mid-swing. */
  clearance: [0.04, 0.035, 0.08, 0.1],

  /** The pelvis's mean height below straight legs, and half its rise and fall. */
  sink: [0.007, 0.03, 0.058, 0.07],
  bob: [0, 0.019, 0.036, 0.026],
  /** The share of a step at which the pelvis is lowest. */
  lowShare: [0.1, 0.08, 0.3, 0.22],
  /** How far the pelvis moves over the supporting foot, and drops on the other side. */
  sway: [0.055, 0.024, 0.012, 0.006],
  hipDrop: [2, 3.5, 5, 4],
  lean: [0, 3, 9, 15],

  /** For each leg length by which one foot is ahead of the other. */
  hipTwist: [6, 8, 8, 8],
  chestTwist: [4, 6, 14, 14],
  armSwing: [18, 25, 37, 48],
  elbowSwing: [10, 15, 16, 18],

  armBend: [-2, -4, -13, -5],
  armOut: [7, 7, 12, 12],
  armTwist: [8, 8, 18, 12],
  elbowBend: [14, 24, 88, 88],
  fist: [0, 0, 45, 20],
} satisfies Record<string, readonly number[]>;

export const GAIT_LEG_LENGTH = 0.87;

export type Gait = Readonly<Record<keyof typeof GAITS, number>>;

/** The manner of moving at any speed. */
export type GaitBySpeed = (metersPerSecond: number) => Gait;

/** The upright gaits, with any rows replaced: a crouch, for one, is more `sink` and `lean`. */
export function gaits(changes: Partial<typeof GAITS> = {}): GaitBySpeed {
  const rows = Object.entries({ ...GAITS, ...changes });
  return (speed) => Object.fromEntries(rows.map(([name, row]) => [name, interpolate(SPEEDS, row, speed)])) as Gait;
}
