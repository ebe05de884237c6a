import * as z from 'zod';
import { runBatch } from '../bake/batch/run.js';
import { adoptModifier } from '../bake/custom/adopt.js';
import { parseWith } from '../formats/schema.js';
import { MODIFIERS } from '../modifiers/registry.js';
import type { FixJob } from '../validate/fix/fix-task.js';
import type { FixReport } from '../validate/fix/report.js';
import { assertOneDestination, type BakeFilesOptions, inputsSchema, outputShape } from './files.js';
import { clipShape, recipeShape } from './options.js';

export interface FixFilesOptions extends Omit<BakeFilesOptions, 'preset' | 'steps' | 'override'> {
  /** Ids or globs of the rules to answer; a leading `!` leaves rules out. */
  readonly rules?: readonly string[];
  /** Also pin sliding feet. */
  readonly footSlide?: boolean;
  /** The path of a config file, for its rigs, limits and ignores. None is looked for. */
  readonly config?: string;
}

/**
 * Repairs files, folders or globs as the `fix` command does. A file that fails is reported with its error and does
 * not stop the rest.
 *
 * @example
 * const [{ fixed, left }] = await fixFiles('hero.glb', { footSlide: true, output: 'hero.fixed.glb' });
 */
export async function fixFiles(inputs: string | readonly string[], options: FixFilesOptions): Promise<FixReport[]> {
  const schema = z.strictObject({
    ...clipShape,
    ...outputShape,
    write: z.boolean().optional(),
    modifiers: recipeShape.modifiers,
    rules: z.array(z.string().min(1)).optional(),
    footSlide: z.boolean().optional(),
    config: z.string().min(1).optional(),
  });
  const settings = parseWith(schema, options ?? {}, 'options');
  const { output, outDir, write, dryRun } = settings;
  assertOneDestination({ output, outDir, write }, dryRun);
  const { planFix } = await import('../validate/fix/batch.js');
  const { fixFile, fixTask } = await import('../validate/fix/fix-task.js');
  const config = settings.config ? (await import('../bake/config.js')).readConfig(settings.config) : undefined;
  const { jobs } = await planFix(parseWith(inputsSchema, inputs, 'inputs'), { ...settings, config, threads: 1 });
  const modifiers = [...MODIFIERS, ...settings.modifiers.map((modifier) => adoptModifier(modifier))];
  const reports: FixReport[] = [];
  const task = { ...fixTask, run: (job: FixJob) => fixFile(job, modifiers) };
  await runBatch(task, jobs, { threads: 1 }, (report) => reports.push(report));
  return reports;
}
