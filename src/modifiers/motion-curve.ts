import * as z from 'zod';
import { locomotionRoles } from '../analysis/fingerprint.js';
import type { Motion } from '../analysis/motion.js';
import { InputError } from '../errors.js';
import type { Transform } from '../math/affine.js';
import { linearCurve } from '../math/curve.js';
import * as quat from '../math/quat.js';
import { wrapDegrees } from '../math/scalar.js';
import { maximum } from '../math/series.js';
import * as vec3 from '../math/vec3.js';
import { componentSamples, localSamples, relativeSample } from './bone-samples.js';
import { defineModifier } from './modifier.js';
import { curveName, measuring, sampleRate } from './options.js';

const UNITS = {
  translation: 'm',
  rotation: 'deg',
  scale: undefined,
  translation_speed: 'm/s',
  rotation_speed: 'deg/s',
};
/** Yaw is positive to the right, which is a left-handed turn about up. */
const TWIST_AXES = [vec3.X_AXIS, vec3.scale(vec3.Y_AXIS, -1), vec3.Z_AXIS];
/** Normalizing smaller values would blow rounding errors up to 1. */
const LEAST_PEAK = 1e-6;

const options = z.strictObject({
  bone: z.string().default('root').describe('role or name of the bone; root is the root trajectory'),
  type: z
    .enum(['translation', 'rotation', 'scale', 'translation_speed', 'rotation_speed'])
    .default('translation')
    .describe('what to measure'),
  axis: z
    .enum(['x', 'y', 'z', 'xy', 'xz', 'yz', 'xyz'])
    .default('z')
    .describe('x is left, y up and z forward; only speeds take several'),
  space: z
    .enum(['component', 'local', 'relative'])
    .optional()
    .describe("the character's, the parent's or another bone's (default: component, or relative with relativeTo)"),
  relativeTo: z.string().optional().describe('role or name of the other bone, for relative space'),
  relativeToFirstFrame: z.boolean().default(false).describe('measure from where the bone, or the other bone, starts'),
  absolute: z.boolean().default(false).describe('drop the sign'),
  op: z.enum(['none', 'add', 'subtract', 'multiply', 'divide']).default('none').describe('arithmetic on each value'),
  operand: z.number().optional().describe('the number for op'),
  normalize: z.boolean().default(false).describe('last of all, drop the sign and scale the largest value to 1'),
  curve: curveName('BONE_TYPE_AXIS'),
  sampleRate: sampleRate(30),
  ...measuring,
});
type Options = z.output<typeof options>;

export const motionCurve = defineModifier({
  name: 'motion-curve',
  summary: "Bakes any bone's position, rotation, scale or speed into a curve.",
  examples: [
    'hero.glb --type translation_speed --axis xz --curve Speed --write',
    'hero.glb --bone foot_l --axis y --relative-to pelvis --normalize -o baked.glb',
  ],
  options,
  bake(motion, settings) {
    checkOptions(settings);
    const { bone, type, axis, relativeTo, op, normalize } = settings;
    const samples = samplesOf(motion, settings);
    const { times } = motion.sampledAt(settings.sampleRate);
    const isSpeed = type.endsWith('_speed');
    if (isSpeed) motion.requireMovement();
    const measured = isSpeed
      ? changesOf(samples, settings).map((change, i) => change / (times[i + 1] - times[i]))
      : componentsOf(samples, type, 'xyz'.indexOf(axis));
    // In a loop, the step into the first sample is the last one.
    if (isSpeed && motion.loop) measured.unshift(measured[measured.length - 1]);
    const unit = normalize || op === 'multiply' || op === 'divide' ? undefined : UNITS[type];
    const curve = linearCurve(times.slice(-measured.length), adjusted(measured, settings), unit);
    const read = [bone, relativeTo ?? []]
      .flat()
      .flatMap((name) => (name === 'root' ? locomotionRoles(motion.rig) : name));
    return {
      curves: { [settings.curve ?? `${bone}_${type}_${axis.toUpperCase()}`]: curve },
      bones: [...new Set(read)],
    };
  },
});

function checkOptions({ type, axis, space, relativeTo, op, operand }: Options): void {
  if (axis.length > 1 && type !== 'translation_speed' && !(type === 'rotation_speed' && axis === 'xyz')) {
    const allowed = type === 'rotation_speed' ? 'x, y, z or xyz' : 'x, y or z';
    throw new InputError(`${type} cannot be measured along ${axis}. Set "axis" to ${allowed}.`);
  }
  if (space !== undefined && (space === 'relative') !== (relativeTo !== undefined)) {
    throw new InputError('"relativeTo" names the other bone of the space relative. Give both, or neither.');
  }
  if ((op === 'none') !== (operand === undefined)) throw new InputError('"op" and "operand" go together. Give both.');
  if (op === 'divide' && operand === 0) throw new InputError('cannot divide by 0. Give another "operand".');
}

function samplesOf(motion: Motion, settings: Options): Transform[] {
  const { bone, space, relativeTo, relativeToFirstFrame, sampleRate: rate } = settings;
  const samples = (space === 'local' ? localSamples : componentSamples)(motion, bone, rate);
  if (relativeTo === undefined && !relativeToFirstFrame) return samples;
  const bases = relativeTo === undefined ? samples : componentSamples(motion, relativeTo, rate);
  return samples.map((sample, i) => relativeSample(sample, bases[relativeToFirstFrame ? 0 : i]));
}

function componentsOf(samples: readonly Transform[], type: Options['type'], axis: number): number[] {
  if (type === 'translation' || type === 'scale') return samples.map((sample) => sample[type][axis]);
  let unwrapped = 0;
  return samples.map(({ rotation }) => {
    unwrapped += wrapDegrees(quat.twistDegrees(rotation, TWIST_AXES[axis]) - unwrapped);
    return unwrapped;
  });
}

/** The size of each step, one fewer than the samples. */
function changesOf(samples: readonly Transform[], { type, axis }: Options): number[] {
  if (type === 'rotation_speed' && axis === 'xyz') {
    return samples.slice(1).map(({ rotation }, i) => quat.angleBetweenDegrees(rotation, samples[i].rotation));
  }
  const quantity = type === 'rotation_speed' ? 'rotation' : 'translation';
  const series = [...axis].map((letter) => componentsOf(samples, quantity, 'xyz'.indexOf(letter)));
  return samples.slice(1).map((_, i) => Math.hypot(...series.map((values) => values[i + 1] - values[i])));
}

function adjusted(measured: readonly number[], { absolute, op, operand = 0, normalize }: Options): number[] {
  const [factor, offset] = {
    none: [1, 0],
    add: [1, operand],
    subtract: [1, -operand],
    multiply: [operand, 0],
    divide: [1 / operand, 0],
  }[op];
  const values = measured.map((value) => (absolute ? Math.abs(value) : value) * factor + offset);
  const peak = maximum(values.map(Math.abs));
  return normalize && peak > LEAST_PEAK ? values.map((value) => Math.abs(value) / peak) : values;
}
