import { lerp } from '../../../src/math/scalar.js';
import { interpolate } from '../../../src/math/series.js';

/** Standing (and stepping on the spot), walking, running and sprinting, in metres a second. */
const SPEEDS = [0, 1.5, 3.5, 6.5];

/** A column for each of `SPEEDS`. Lengths are metres on a body with `GAIT_LEG_LENGTH`, and angles are degrees. */
const GAITS = {
  /** From one foot's strike to the other's. A swing that outlasts it gives a flight phase. */
  stepSeconds: [15 / 30, 15 / 30, 11 / 30, 9 / 30],
  swingSeconds: [12 / 30, 12 / 30, 15 / 30, 14 / 30],
  /** The share of a contact that passes before the body is over the foot. */
  leadShare: [0.39, 0.39, 0.33, 0.3],
  /** From the midline to each ankle. */
  halfTrack: [0.115, 0.07, 0.05, 0.04],
  /** How far the left foot stands ahead of the body, and the right behind. */
  stagger: [0, 0, 0, 0],
  toeOut: [8, 6, 4, 2],

  /** Toes up at the strike, and the time that they take to come down. */
  strikePitch: [4, 21, 11, -12],
  flattenSeconds: [0.1, 0.12, 0.07, 0.05],
  /** Heel up at the lift, and the time that it takes to rise. */
  liftPitch: [14, 63, 56, 58],
  heelRiseSeconds: [0.18, 0.34, 0.17, 0.1],
  /** How much further the ankle rises and the toes drop after the lift, and at what share of the swing. */
  kickHeight: [0.015, 0.05, 0.3, 0.45],
  kickPitch: [2, 9, 44, 60],
  kickShare: [0.3, 0.2, 0.32, 0.33],
  /** How far the ankle hangs back in mid-swing, so that the heel rises behind and not the knee in front. */
  trail: [0, 0.02, 0.11, 0.15],
  /** The ankle's height and the foot's pitch late in the swing, against those at the strike. */
  reachHeight: [0.025, 0.018, 0.115, 0.18],
  reachPitch: [-6, -20, -32, -15],
  /** The foot's speed as it lands, as a share of its mean speed in the swing. */
  landingShare: [0, 0, 0.22, 0.3],
  /** The least height of the sole in mid-swing. */
  clearance: [0.035, 0.024, 0.07, 0.1],

  /** The pelvis's mean height below straight legs, and half its rise and fall. */
  sink: [0.005, 0.03, 0.056, 0.07],
  bob: [0, 0.017, 0.034, 0.026],
  /** The share of its length that a leg may reach to. The faster a knee straightens, the sooner it must stop. */
  extension: [0.998, 0.998, 0.998, 0.998],
  /** The share of a step at which the pelvis is lowest. */
  lowShare: [0.1, 0.08, 0.3, 0.22],
  /** How far the pelvis moves over the supporting foot, and drops on the other side. */
  sway: [0.05, 0.024, 0.012, 0.006],
  hipDrop: [2, 3.5, 5, 4],
  lean: [0, 3, 9, 15],
  /** The share of the lean that would balance an acceleration that the trunk takes; the legs do the rest. */
  leanShare: [0.7, 0.7, 0.7, 0.7],
  /** How much further the pelvis sinks for each m/s² of acceleration or braking. */
  dip: [0, 0, 0, 0],
  /** The head turns this long before the body. */
  lookAheadSeconds: [0.25, 0.25, 0.25, 0.25],

  /** For each leg length by which one foot is ahead of the other. */
  hipTwist: [6, 8, 8, 8],
  chestTwist: [4, 6, 14, 14],
  armSwing: [18, 25, 37, 48],
  elbowSwing: [10, 13, 16, 18],

  armBend: [-2, -3, -12, -5],
  armOut: [7, 8, 17, 16],
  armTwist: [8, 8, 14, 10],
  elbowBend: [14, 20, 94, 90],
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

export function mixGaits(from: Gait, to: Gait, share: number): Gait {
  const names = Object.keys(GAITS) as (keyof Gait)[];
  return Object.fromEntries(names.map((name) => [name, lerp(from[name], to[name], share)])) as Gait;
}
