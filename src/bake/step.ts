import * as z from 'zod';
import { unknownName } from '../errors.js';
import { type PathFormatter, parseWith } from '../formats/schema.js';
import type { Modifier } from '../modifiers/modifier.js';
import { selectorShape } from './selector.js';

export const clipPatterns = z
  .union([z.string().min(1), z.array(z.string().min(1)).min(1)])
  .describe('clip names or globs; a leading ! leaves clips out');

export const stepSchema = z.strictObject({
  modifier: z.string(),
  clips: clipPatterns.optional(),
  ...selectorShape,
  options: z.record(z.string(), z.unknown()).optional(),
});

/** One modifier over some clips, as a preset writes it. Plain data, so that it can go to a worker or into a hash. */
export type Step = z.output<typeof stepSchema>;

/** A step with its modifier found and its options checked. */
export interface ResolvedStep {
  readonly step: Step;
  readonly modifier: Modifier;
  /** With the defaults filled in. */
  readonly options: Record<string, unknown>;
}

export function findModifier(name: string, modifiers: readonly Modifier[]): Modifier {
  const modifier = modifiers.find((candidate) => candidate.name === name);
  if (modifier) return modifier;
  throw unknownName(
    'modifier',
    name,
    modifiers.map((candidate) => candidate.name),
  );
}

/** `optionsPlace` says where the options were written, for the error. */
export function resolveStep(
  step: Step,
  modifier: Modifier,
  optionsPlace: string | PathFormatter = 'options',
): ResolvedStep {
  return { step, modifier, options: parseWith(modifier.options, step.options ?? {}, optionsPlace) };
}

/** The paths among a step's options. */
export function filesOf({ modifier, options }: ResolvedStep): string[] {
  return (modifier.fileOptions ?? []).map((name) => options[name]).filter((path) => typeof path === 'string');
}

/** The step's options with each path passed through `map`. */
export function mapFileOptions(
  { step, modifier }: ResolvedStep,
  map: (path: string) => string,
): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(step.options ?? {}).map(([name, value]) => [
      name,
      modifier.fileOptions?.includes(name) && typeof value === 'string' ? map(value) : value,
    ]),
  );
}
