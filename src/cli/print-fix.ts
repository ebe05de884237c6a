import type { Finding } from '../validate/finding.js';
import type { FixReport } from '../validate/fix/report.js';
import { JsonList } from './json-list.js';
import { Progress } from './progress.js';
import { batchExitCode, count, EXIT, groupBy, plain, print, someOf, style, tell } from './terminal.js';

/** Prints each file's report as it comes, and keeps only the errors, which go last, where they are seen. */
export class FixPrinter {
  readonly #json: JsonList | undefined;
  readonly #progress: Progress;
  readonly #errors: string[] = [];
  #changed = 0;
  #hasErrorsLeft = false;

  constructor(
    readonly total: number,
    json?: boolean,
  ) {
    this.#json = json ? new JsonList('files') : undefined;
    this.#progress = new Progress(json && process.stdout.isTTY ? 0 : total);
  }

  add(report: FixReport): void {
    if (report.error !== undefined) this.#errors.push(report.error);
    if (report.fixed.length > 0) this.#changed++;
    this.#hasErrorsLeft ||= report.left.some(({ severity }) => severity === 'error');
    this.#progress.step(() => {
      for (const notice of report.notices) tell('notice', `${report.input}: ${notice}`);
      if (this.#json) this.#json.add(report);
      else if (report.status === 'done') print(describeFile(report));
    });
  }

  /** Gives the exit code. */
  finish(): number {
    const { total } = this;
    const failed = this.#errors.length;
    const outcome = `${this.#changed} repaired, ${total - this.#changed - failed} unchanged, ${failed} failed`;
    this.#progress.clear();
    if (this.#json) this.#json.end();
    else if (total !== 1) print([`${count(total, 'file')}: ${outcome}`]);
    for (const error of this.#errors) tell('error', error);
    return batchExitCode(failed, total) || (this.#hasErrorsLeft ? EXIT.findings : EXIT.done);
  }
}

function describeFile({ input, output, fixed, left }: FixReport): string[] {
  const target = output === undefined ? ' (dry run)' : output === input ? '' : ` -> ${output}`;
  const outcome = fixed.length + left.length === 0 ? 'nothing to fix' : `${fixed.length} fixed, ${left.length} left`;
  const errors = left.filter(({ severity }) => severity === 'error');
  const others = left.filter(({ severity }) => severity !== 'error');
  return [
    `${style.bold(plain(input + target))}: ${outcome}`,
    ...describeAll(style.green('fixed'), fixed, ({ change }) => change),
    ...describeAll(style.yellow('left '), others, ({ reason }) => reason),
    ...describeAll(
      style.red('left '),
      errors,
      ({ message, reason }) => `${message.replace(/\. [A-Z].*$/s, '')}: ${reason}`,
    ),
  ];
}

/** One line for the rules that one repair answered, and for all the clips of which the same is said. */
function describeAll<T extends Finding>(label: string, findings: readonly T[], textOf: (each: T) => string): string[] {
  const remarks = [...groupBy(findings, (each) => `${each.clip}\n${textOf(each)}`).values()].map((group) => ({
    clip: group[0].clip ?? '',
    rules: [...new Set(group.map(({ rule }) => rule))].join(', '),
    text: textOf(group[0]),
  }));
  return [...groupBy(remarks, ({ rules, text }) => `${rules}\n${text}`).values()].map((group) => {
    const [{ rules, text }] = group;
    return `  ${label} ${someOf(group.map(({ clip }) => clip))}: ${plain(text)} ${style.dim(`[${rules}]`)}`;
  });
}
