import * as z from 'zod';
import { InputError, quote } from '../../errors.js';
import { DEFAULT_BLEND_SECONDS } from '../../runtime/graph/machine/transition.js';

const blendSeconds = z.number().min(0).max(10).optional();

export const montageSchema = z.strictObject({
  clip: z.string().min(1).optional().describe("any clip of the character's assets"),
  slot: z.string().min(1).describe('the slot of the graph that it plays in'),
  rate: z.number().min(0.01).max(10).optional().describe('play rate (default: 1)'),
  blendIn: blendSeconds.describe(`in seconds (default: ${DEFAULT_BLEND_SECONDS})`),
  blendOut: blendSeconds.describe(`in seconds (default: ${DEFAULT_BLEND_SECONDS})`),
  keepAim: z.boolean().optional().describe('whether the aim is added to an arm or the upper body (default: true)'),
  rootMotion: z.boolean().optional().describe("whether the clip's travel and turn move the character (default: false)"),
  stop: z.boolean().optional().describe('fades out what plays in the slot, in place of starting a clip'),
});
export type MontageEntry = z.output<typeof montageSchema>;

/** A clip to start in a slot or, without one, an end to what plays there. */
export interface MontageCue extends Omit<MontageEntry, 'stop'> {
  readonly timeSeconds: number;
  /** Where it was written, for messages. */
  readonly place: string;
}

const ONLY_FOR_STARTS = ['clip', 'rate', 'blendIn', 'keepAim', 'rootMotion'] as const;

/** Checks all that can be checked without a character. */
export function toMontageCue({ stop, ...entry }: MontageEntry, timeSeconds: number, place: string): MontageCue {
  if (!stop && entry.clip === undefined) throw new InputError('give the "clip" to play, or "stop": true.');
  const stray = stop && ONLY_FOR_STARTS.find((name) => entry[name] !== undefined);
  if (stray) throw new InputError(`${quote(stray)} does not go with "stop", which takes "slot" and "blendOut".`);
  return { ...entry, timeSeconds, place };
}
