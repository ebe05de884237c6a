import { resolve } from 'node:path';
import { runBatch } from '../bake/batch/run.js';
import { findCustomCode } from '../bake/modifier-set.js';
import { linksOfFileAt } from '../formats/gltf/links.js';
import { type FixBatchSettings, planFix } from '../validate/fix/batch.js';
import { type FixJob, fixTask } from '../validate/fix/fix-task.js';
import { configOf } from './config-flags.js';
import { FixPrinter } from './print-fix.js';
import type { BakeFlags } from './run-bake.js';
import { checkOutputFlags, rigSettingsOf } from './shared-flags.js';
import { tell, tellError } from './terminal.js';

export interface FixFlags extends BakeFlags {
  readonly rules?: string[];
  readonly footSlide?: boolean;
}

type Plan = Awaited<ReturnType<typeof planFix>>;

/** Gives the exit code, or with `--watch` never ends. */
export async function runFixCommand(names: readonly string[], flags: FixFlags): Promise<number> {
  // The config's "outDir" is for bakes, and a repaired source does not belong there.
  checkOutputFlags(flags);
  const plan = async (): Promise<Plan> => planFix(names, await settingsOf(flags));
  const run = async (from: Plan, jobs: readonly FixJob[], onDone?: (job: FixJob) => void): Promise<number> => {
    for (const notice of from.notices) tell('notice', notice);
    const printer = new FixPrinter(jobs.length, flags.json);
    const isolation = jobs[0]?.code && (flags.watch ? 'reload' : 'crash');
    await runBatch(fixTask, jobs, { threads: flags.jobs, isolation }, (report, job) => {
      onDone?.(job);
      printer.add(report);
    });
    return printer.finish();
  };
  if (!flags.watch) return plan().then((only) => run(only, only.jobs));

  return (await import('../bake/batch/watch.js')).watch<FixJob, Plan>({
    plan,
    filesOf: ({ input }) => [input, ...linksOfFileAt(input)],
    rewritesInput: ({ input, output }) => output !== undefined && resolve(output) === resolve(input),
    run: (...args) => run(...args).then(() => tell('notice', 'Watching for changes. Ctrl+C stops.')),
    onError: (error) => tellError(error),
  });
}

async function settingsOf(flags: FixFlags): Promise<FixBatchSettings> {
  const config = await configOf(flags);
  const { rig, metersPerUnit } = rigSettingsOf(flags);
  const code = await findCustomCode(config?.modifiers);
  return { ...flags, config, rig, metersPerUnit, code, threads: flags.jobs, mayBeEmpty: flags.watch };
}
