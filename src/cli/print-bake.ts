import type { ClipReport, FileReport, Remark } from '../bake/report.js';
import { JsonList } from './json-list.js';
import { Progress } from './progress.js';
import { batchExitCode, count, EXIT, groupBy, plain, print, someOf, style, table, tell } from './terminal.js';

/** Prints each file's report as it comes, and keeps only the errors, which go last, where they are seen. */
export class BakePrinter {
  readonly #total: number;
  readonly #isCheck: boolean;
  readonly #json: JsonList | undefined;
  readonly #progress: Progress;
  readonly #errors: string[] = [];
  #cached = 0;
  #stale = 0;

  constructor(total: number, { json, check = false }: { json?: boolean; check?: boolean }) {
    this.#total = total;
    this.#isCheck = check;
    this.#json = json ? new JsonList('files') : undefined;
    this.#progress = new Progress(json && process.stdout.isTTY ? 0 : total); // On one terminal it would wipe the unfinished line of JSON.
  }

  add(report: FileReport): void {
    const { input, status } = report;
    if (status === 'failed') this.#errors.push(report.error ?? '');
    if (status === 'stale') this.#stale++;
    if (report.cached) this.#cached++;
    this.#progress.step(() => {
      for (const notice of report.notices) tell('notice', `${input}: ${notice}`);
      for (const line of groupRemarks(report.clips, (clip) => clip.warnings)) tell('warning', `${input}: ${line}`);
      if (this.#json) this.#json.add(report);
      else if (status !== 'failed') print(this.#isCheck ? describeCheck(report) : describeFile(report));
    });
  }

  /** Gives the exit code. */
  finish(): number {
    this.#progress.clear();
    if (this.#json) this.#json.end();
    else if (this.#total !== 1) print([this.#summary()]);
    for (const error of this.#errors) tell('error', error);
    if (this.#stale > 0) tell('notice', 'Run the same bake without --check to bring the files up to date.');
    return batchExitCode(this.#errors.length, this.#total) || (this.#stale > 0 ? EXIT.findings : EXIT.done);
  }

  #summary(): string {
    const done = this.#total - this.#errors.length - this.#stale;
    const outcome = this.#isCheck
      ? `${done} up to date, ${this.#stale} out of date`
      : `${done} done${this.#cached > 0 ? ` (${this.#cached} cached)` : ''}`;
    return `${count(this.#total, 'file')}: ${outcome}, ${this.#errors.length} failed`;
  }
}

/** One line for all the clips that have the same problem. */
function describeCheck({ input, output = input, problems = [] }: FileReport): string[] {
  return [
    `${style.bold(plain(output))}: ${problems.length === 0 ? 'up to date' : style.red('out of date')}`,
    ...[...groupBy(problems, ({ message }) => message)].map(([message, group]) => {
      const clips = group.flatMap(({ clip }) => clip ?? []);
      return `  ${clips.length > 0 ? `${someOf(clips)}: ` : ''}${plain(message)}`;
    }),
  ];
}

function describeFile({ input, output, clips, cached }: FileReport): string[] {
  const baked = clips.filter((clip) => clip.status === 'baked');
  const target = output === undefined ? ' (dry run)' : output === input ? '' : ` -> ${output}`;
  const passedOver = clips.filter((clip) => clip.status === 'skipped' && clip.skips.length === 0);
  return [
    `${style.bold(plain(input + target))}: ${count(baked.length, 'clip')} baked, ${clips.length - baked.length} skipped${cached ? ' (cached)' : ''}`,
    ...table(baked.map((clip) => [`  ${plain(clip.name)}`, describeClip(clip)])),
    ...[
      ...groupRemarks(clips, (clip) => clip.skips),
      ...[...groupBy(passedOver, (clip) => clip.reason ?? '')].map(
        ([reason, group]) => `${someOf(group.map((clip) => clip.name))}: ${reason}`,
      ),
    ].map((line) => style.dim(`  skipped ${plain(line)}`)),
  ];
}

function describeClip({ edits, curves, markers, events, kept }: ClipReport): string {
  const parts = [
    ...edits.map(({ message }) => plain(message)),
    someOf(curves),
    markers.length > 0 ? `markers ${someOf(markers)}` : '',
    events.length > 0 ? `events ${someOf(events)}` : '',
    kept.length > 0 ? `kept the existing ${someOf(kept)} (--override replaces)` : '',
  ];
  return parts.filter(Boolean).join('; ') || 'nothing to add';
}

/** One line for all the clips of which a modifier said the same. */
function groupRemarks(clips: readonly ClipReport[], remarksOf: (clip: ClipReport) => readonly Remark[]): string[] {
  const remarks = clips.flatMap((clip) => remarksOf(clip).map((remark) => ({ clip: clip.name, ...remark })));
  return [...groupBy(remarks, ({ modifier, message }) => `${modifier}: ${message}`)].map(
    ([text, group]) => `${someOf(group.map(({ clip }) => clip))}: ${text}`,
  );
}
