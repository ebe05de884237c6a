import { resolve } from 'node:path';
import { packageBuild } from '../package-root.js';
import { bakeFile, checkFile, type FileJob } from './bake-file.js';
import { type CacheSlot, recall, remember } from './batch/cache.js';
import type { FileTask } from './batch/task.js';
import { type CustomCode, loadModifiers } from './modifier-set.js';
import type { FileReport } from './report.js';
import { findModifier, resolveStep, type Step } from './step.js';

export interface BakeJob extends FileJob {
  readonly steps: readonly Step[];
  /** The files that the steps read. */
  readonly sources: readonly string[];
  readonly code?: CustomCode;
  readonly check?: boolean;
  /** Absent when the cache is not to be used. */
  readonly cacheFolder?: string;
}

export const bakeTask: FileTask<BakeJob, FileReport> = {
  name: 'bake',

  async run(job) {
    const modifiers = await loadModifiers(job.code);
    const steps = job.steps.map((step) => resolveStep(step, findModifier(step.modifier, modifiers)));
    if (job.check) return checkFile(job, steps);
    const footprint = { read: [], written: [], startedAt: Date.now() };
    const report = await bakeFile(job, steps, footprint);
    const slot = slotOf(job);
    if (slot) remember(slot, report, footprint);
    return report;
  },

  recall(job) {
    const slot = slotOf(job);
    const report = slot && recall<FileReport>(slot);
    return report && { ...report, input: job.input, output: job.output, cached: true };
  },

  failed: ({ input }, error) => ({ input, status: 'failed', error, notices: [], clips: [] }),
};

/** Paths are made absolute, so that it does not matter where the command is typed. */
function slotOf({ cacheFolder, input, output, steps, sources, code, ...settings }: BakeJob): CacheSlot | undefined {
  if (cacheFolder === undefined || output === undefined) return undefined;
  const absolute = (_: string, value: unknown): unknown =>
    typeof value === 'string' && sources.includes(value) ? resolve(value) : value;
  return {
    folder: cacheFolder,
    name: JSON.stringify([resolve(input), resolve(output)]),
    key: JSON.stringify([packageBuild(), code?.digest, steps, settings], absolute),
  };
}
