import { InputError } from '../../errors.js';

/** The work on one file. Plain data, as is its report, so that both can pass between threads. */
export interface Job {
  readonly input: string;
}

/** What a batch does to each file. Workers find it by its name, in src/cli/worker.ts. */
export interface FileTask<FileJob extends Job, Report> {
  readonly name: string;
  run(job: FileJob): Promise<Report>;
  /** The report of an earlier run, if it still holds. */
  recall?(job: FileJob): Report | undefined;
  /** `error` names the file and the cause. */
  failed(job: FileJob, error: string): Report;
}

/** Whatever goes wrong with a file becomes its report, so that the rest go on. */
export async function attempt<FileJob extends Job, Report>(
  task: FileTask<FileJob, Report>,
  job: FileJob,
): Promise<Report> {
  try {
    return await task.run(job);
  } catch (error) {
    if (error instanceof InputError) return task.failed(job, error.message);
    if (process.env.LOCOBAKE_DEBUG) console.error(error);
    return task.failed(job, `${job.input}: ${describeFault(error)}`);
  }
}

export function describeFault(error: unknown): string {
  return `unexpected fault: ${messageOf(error)}. Run with LOCOBAKE_DEBUG=1 for a trace to report.`;
}

/** The first line of whatever was thrown, without its full stop. */
export function messageOf(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error)
    .split('\n')[0]
    .replace(/\.$/, '');
}
