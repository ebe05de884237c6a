import * as z from 'zod';
import { LIMITS } from '../../limits.js';

export const DEFAULT_FPS = 60;

export const tickRate = z.number().min(1).max(LIMITS.framesPerSecond);

/** A moment or a length of time in a recording. */
export const seconds = z
  .number()
  .min(0)
  .refine((value) => value <= LIMITS.recordingSeconds, {
    error: ({ input }) =>
      `${input} s is over the limit of ${LIMITS.recordingSeconds} s. Give seconds from the start of the recording.`,
  })
  .meta({ maximum: LIMITS.recordingSeconds });

/** Times that were rounded to the millisecond still fall on the tick that they mean. */
const ROUNDING_SECONDS = 0.00051;

/** The number of ticks that have run when a time is reached or first passed. */
export function ticksUntil(timeSeconds: number, fps: number): number {
  return Math.max(0, Math.ceil(timeSeconds * fps - Math.min(ROUNDING_SECONDS * fps, 0.25)));
}
