import * as z from 'zod';
import { InputError, quote } from '../../errors.js';
import { type Rig, resolveBone } from '../../rig/rig.js';
import { fps, loop } from '../options.js';

const boneList = z.array(z.string().min(1)).optional();
const degrees = z.number();

export const rootMotionOptions = z.strictObject({
  mode: z.enum(['extract', 'in-place', 'from-feet', 'zero', 'reorient']).describe('what to do with the root'),
  positionBones: boneList.describe(
    'extract: bones that the root stays under, each BONE or BONE=WEIGHT; [] leaves its position (default: the pelvis, where it travels)',
  ),
  headingBones: boneList.describe(
    'extract: bones that the root turns with, each BONE or BONE=WEIGHT; [] leaves its rotation (default: the pelvis, where it travels)',
  ),
  horizontal: z.boolean().optional().describe('in-place: remove the travel over the ground (default: on)'),
  yaw: z.boolean().optional().describe('in-place: remove the turn (default: on)'),
  vertical: z
    .boolean()
    .optional()
    .describe('extract, in-place: move or remove the change in height too (default: off)'),
  linear: z
    .boolean()
    .optional()
    .describe('extract, in-place, from-feet: a straight, steady path, which leaves the sway on the hips; for cycles'),
  trimStart: z.boolean().optional().describe('zero: cut the first frames, while the root is still'),
  trimEnd: z.boolean().optional().describe('zero: cut the last frames, once the root is still'),
  rotation: z
    .union([degrees, z.tuple([degrees, degrees, degrees]), z.tuple([z.number(), z.number(), z.number(), z.number()])])
    .optional()
    .describe('reorient: degrees to the right, or YAW,PITCH,ROLL in degrees, or a quaternion X,Y,Z,W'),
  fps,
  loop,
});

export type RootMotionOptions = z.output<typeof rootMotionOptions>;

const OPTIONS_OF_MODE: Record<RootMotionOptions['mode'], readonly (keyof RootMotionOptions)[]> = {
  extract: ['positionBones', 'headingBones', 'vertical', 'linear'],
  'in-place': ['horizontal', 'yaw', 'vertical', 'linear'],
  'from-feet': ['linear'],
  zero: ['trimStart', 'trimEnd'],
  reorient: ['rotation'],
};

export function assertOptionsFitMode(options: RootMotionOptions): void {
  const own = OPTIONS_OF_MODE[options.mode];
  const stray = Object.values(OPTIONS_OF_MODE)
    .flat()
    .find((name) => options[name] !== undefined && !own.includes(name));
  if (stray) {
    throw new InputError(`mode ${options.mode} has no option ${quote(stray)}. It takes ${own.map(quote).join(', ')}.`);
  }
}

export interface WeightedBone {
  readonly bone: number;
  /** The weights of a list add up to 1. */
  readonly weight: number;
}

export function weightedBones(rig: Rig, entries: readonly string[]): WeightedBone[] {
  const bones = entries
    .flatMap((entry) => (entry.includes('=') ? entry.split(',') : [entry]))
    .map((entry): WeightedBone => {
      const [name, text = '1'] = entry.split('=').map((part) => part.trim());
      const weight = Number(text);
      if (weight > 0 && Number.isFinite(weight)) return { bone: resolveBone(rig, name), weight };
      throw new InputError(`the weight of ${quote(name)} is ${quote(text)}. Give a number above 0.`);
    });
  const total = bones.reduce((sum, { weight }) => sum + weight, 0);
  return bones.map(({ bone, weight }) => ({ bone, weight: weight / total }));
}
