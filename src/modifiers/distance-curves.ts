import * as z from 'zod';
import { inStrikeOrder } from '../analysis/contacts/contact.js';
import { hasFeet } from '../analysis/contacts/soles.js';
import { landingMoment, type Path, pivotMoment, slowestMoment, stopMoment } from '../analysis/moments.js';
import type { Motion } from '../analysis/motion.js';
import { rootPositions } from '../analysis/trajectory.js';
import { InputError, NotApplicableError } from '../errors.js';
import { linearCurve } from '../math/curve.js';
import { round } from '../math/scalar.js';
import { interpolate, maximum, minimum } from '../math/series.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { LYRA_CURVES } from './curve-names.js';
import { defineModifier } from './modifier.js';
import { curveName, measuring, sampleRate } from './options.js';

const SEARCH_RATE = 120;
const REST_METERS_PER_SECOND = 0.05;
const NOTICEABLE_METERS = 1e-3;

const options = z.strictObject({
  mode: z
    .enum(['auto', 'start', 'cycle', 'stop', 'pivot', 'end', 'land'])
    .default('auto')
    .describe('where the distance is 0; auto takes the slowest moment if it is slower than stopSpeed, else the start'),
  curve: curveName(`${LYRA_CURVES.distance}, or ${LYRA_CURVES.groundDistance} for land`),
  axis: z
    .enum(['x', 'y', 'z', 'xy', 'xz', 'yz', 'xyz'])
    .optional()
    .describe('axes to measure along (default: xz, the ground, or y for land)'),
  path: z.boolean().default(false).describe('measure along the path, not in a straight line'),
  zeroTime: z.number().min(0).optional().describe("where the distance is 0, in seconds from the clip's first key"),
  stopSpeed: z.number().min(0).default(0.548).describe('in m/s'),
  sampleRate: sampleRate(30),
  ...measuring,
});
type Options = z.output<typeof options>;

export const distanceCurves = defineModifier({
  name: 'distance-curves',
  summary: 'Bakes the distance to or from a stop, start, pivot or landing, for distance matching.',
  examples: [
    'hero.glb --clips "*Stop*" --mode stop --write',
    'hero.glb --clips Run_Arc --mode start --path -o baked.glb',
  ],
  options,
  bake(motion, settings, { warn }) {
    motion.requireMovement();
    const { mode } = settings;
    const axis = settings.axis ?? (mode === 'land' ? 'y' : 'xz');
    const keys = pathOf(motion, settings.sampleRate, axis);
    const zeroTime = settings.zeroTime ?? findZeroTime(motion, axis, settings);
    if (zeroTime > motion.duration + 1e-6) {
      throw new InputError(
        `zeroTime ${zeroTime} s is past the end of the clip, which lasts ${round(motion.duration, 3)} s.`,
      );
    }
    const holdsZero = mode === 'land' || (mode === 'stop' && settings.zeroTime === undefined);
    const distances = settings.path
      ? distancesAlong(keys, zeroTime)
      : distancesFrom(keys, positionAt(motion, axis, zeroTime), zeroTime);
    const values = distances.map((distance, i) => (holdsZero && keys.times[i] >= zeroTime ? 0 : distance));
    if (maximum(distances.map(Math.abs)) < NOTICEABLE_METERS) {
      throw new NotApplicableError(
        axis === 'y'
          ? 'neither its root nor its pelvis comes down'
          : `it does not travel along ${axis}, by its root or by its feet`,
      );
    }
    const drop = values.findIndex((value, i) => value < values[i - 1] - NOTICEABLE_METERS);
    if (drop >= 0) {
      warn(
        `the distance decreases at ${round(keys.times[drop], 3)} s, and matching needs one that never does. Try another mode, "path", or trimming the clip`,
      );
    }
    const name = settings.curve ?? (mode === 'land' ? LYRA_CURVES.groundDistance : LYRA_CURVES.distance);
    return { curves: { [name]: linearCurve(keys.times, values, 'm') } };
  },
});

/** Whether the pelvis has to stand in for a root that stays on the ground, as it does in motion capture. */
function fallsByPelvis(motion: Motion): boolean {
  const { root, pelvis } = motion.rig.roles;
  const heights = root === undefined ? [0] : motion.frames.transformsOf(root).map((transform) => transform[10]);
  return pelvis !== undefined && maximum(heights) - minimum(heights) < NOTICEABLE_METERS;
}

function pathOf(motion: Motion, rate: number, axis: string): Path {
  const sampled = motion.sampledAt(rate);
  if (axis === 'y' && fallsByPelvis(motion)) {
    const positions = sampled
      .transformsOf(motion.rig.roles.pelvis as number)
      .map((transform): Vec3 => [0, transform[10], 0]);
    return { times: sampled.times, positions };
  }
  const [x, y, z] = ['x', 'y', 'z'].map((letter) => Number(axis.includes(letter)));
  return { times: sampled.times, positions: rootPositions(motion, rate).map((p) => [p[0] * x, p[1] * y, p[2] * z]) };
}

/** The moment at which a curve of that mode is 0, with every other option at its default. */
export function zeroTimeOf(motion: Motion, mode: Options['mode']): number {
  return findZeroTime(motion, mode === 'land' ? 'y' : 'xz', options.parse({ mode }));
}

function findZeroTime(motion: Motion, axis: string, { mode, stopSpeed }: Options): number {
  if (mode === 'start' || mode === 'cycle') return 0;
  if (mode === 'end') return motion.duration;
  if (mode === 'land' && fallsByPelvis(motion) && hasFeet(motion.rig)) return touchdownTime(motion);
  const path = pathOf(motion, SEARCH_RATE, axis);
  if (mode === 'stop') return path.times[stopMoment(path, REST_METERS_PER_SECOND)];
  if (mode === 'auto') return path.times[slowestMoment(path, stopSpeed)];
  return path.times[mode === 'pivot' ? pivotMoment(path) : landingMoment(path)];
}

/** The strike that ends the longest flight. The pelvis goes on sinking after it, so its lowest point would be late. */
function touchdownTime(motion: Motion): number {
  let [touchdown, longestFlight, supportedUntil] = [0, 0, 0];
  for (const { strike, lift } of inStrikeOrder(motion.footing.contacts)) {
    if (strike - supportedUntil > longestFlight) [touchdown, longestFlight] = [strike, strike - supportedUntil];
    supportedUntil = Math.max(supportedUntil, lift);
  }
  if (longestFlight === 0)
    throw new NotApplicableError('it holds no landing: its root never falls and no foot comes down from a flight');
  return touchdown;
}

function positionAt(motion: Motion, axis: string, time: number): Vec3 {
  const isAtAnEnd = time === 0 || time === motion.duration;
  const { times, positions } = pathOf(motion, isAtAnEnd ? motion.fps : SEARCH_RATE, axis);
  const along = (component: number): number =>
    interpolate(
      times,
      positions.map((position) => position[component]),
      time,
    );
  return [along(0), along(1), along(2)];
}

function distancesFrom({ times, positions }: Path, origin: Vec3, zeroTime: number): number[] {
  return positions.map((position, i) => Math.sign(times[i] - zeroTime) * vec3.distance(position, origin));
}

function distancesAlong({ times, positions }: Path, zeroTime: number): number[] {
  let total = 0;
  const covered = positions.map((position, i) => {
    total += i > 0 ? vec3.distance(position, positions[i - 1]) : 0;
    return total;
  });
  const atZero = interpolate(times, covered, zeroTime);
  return covered.map((distance) => distance - atZero);
}
