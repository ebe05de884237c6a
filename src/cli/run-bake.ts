import { resolve } from 'node:path';
import type { BakeJob } from '../bake/bake-task.js';
import { type BakePlan, type BatchSettings, planBake, runBake } from '../bake/batch.js';
import { findCustomCode } from '../bake/modifier-set.js';
import { linksOfFileAt } from '../formats/gltf/links.js';
import { MODIFIERS } from '../modifiers/registry.js';
import type { BatchFlags } from './batch-flags.js';
import { type ConfigFlags, configOf } from './config-flags.js';
import { BakePrinter } from './print-bake.js';
import { type CommonFlags, checkOutputFlags, type OutputFlags, type RigFlags, rigSettingsOf } from './shared-flags.js';
import { tell, tellError } from './terminal.js';

export type BakeFlags = CommonFlags & OutputFlags & RigFlags & BatchFlags & ConfigFlags;

/** What `bake` or a modifier's command asks for. */
export type Work = Pick<BatchSettings, 'steps' | 'preset' | 'override' | 'check' | 'cache'>;

/** Gives the exit code, or with `--watch` never ends. */
export async function runBakeCommand(names: readonly string[], flags: BakeFlags, work: Work): Promise<number> {
  const plan = async (): Promise<BakePlan> => planBake(names, await settingsOf(flags, work));
  const run = async (from: BakePlan, jobs: readonly BakeJob[], onDone?: (job: BakeJob) => void): Promise<number> => {
    for (const notice of from.notices) tell('notice', notice);
    const printer = new BakePrinter(jobs.length, { json: flags.json, check: work.check });
    const isolation = jobs[0]?.code && (flags.watch ? 'reload' : 'crash');
    await runBake(from, jobs, { threads: flags.jobs, isolation }, (report, job) => {
      onDone?.(job);
      printer.add(report);
    });
    return printer.finish();
  };
  if (!flags.watch) return plan().then((only) => run(only, only.jobs));

  return (await import('../bake/batch/watch.js')).watch<BakeJob, BakePlan>({
    plan,
    filesOf: ({ input, output, sources, check }) =>
      [input, ...sources, ...(check && output ? [output] : [])].flatMap((path) => [path, ...linksOfFileAt(path)]),
    rewritesInput: ({ input, output, check }) => !check && output !== undefined && resolve(output) === resolve(input),
    run: (...args) => run(...args).then(() => tell('notice', 'Watching for changes. Ctrl+C stops.')),
    onError: (error) => tellError(error),
  });
}

/** Flags win over the config. */
async function settingsOf(flags: BakeFlags, work: Work): Promise<BatchSettings> {
  const { output, write, dryRun, clips, shard } = flags;
  const config = await configOf(flags);
  const outDir = flags.outDir ?? (output === undefined && !write ? config?.outDir : undefined);
  checkOutputFlags({ output, outDir, write, dryRun: dryRun || work.check });
  const isBuiltIn = work.steps?.every((step) => MODIFIERS.some(({ name }) => name === step.modifier));
  const code = isBuiltIn ? undefined : await findCustomCode(config?.modifiers);
  const mayBeEmpty = flags.watch;
  return { ...work, ...rigSettingsOf(flags), config, code, output, outDir, write, dryRun, clips, shard, mayBeEmpty };
}
