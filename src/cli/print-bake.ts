import type { ClipReport, FileReport, Remark } from '../bake/report.js';
import { batchExitCode, count, groupBy, plain, print, printJson, someOf, style, table, tell } from './terminal.js';

/** Prints what a bake did, and gives the exit code. Failed files come last, where they are seen. */
export function printBake(reports: readonly FileReport[], asJson: boolean | undefined): number {
  const failed = reports.filter((report) => report.status === 'failed');
  for (const report of reports) {
    if (report.status === 'failed') continue;
    for (const notice of report.notices) tell('notice', `${report.input}: ${notice}`);
    for (const line of groupRemarks(report.clips, (clip) => clip.warnings)) tell('warning', `${report.input}: ${line}`);
    if (!asJson) print(describeFile(report));
  }
  if (asJson) printJson({ files: reports });
  else if (reports.length > 1)
    print([`${count(reports.length, 'file')}: ${reports.length - failed.length} done, ${failed.length} failed`]);
  for (const { error } of failed) tell('error', error ?? '');
  return batchExitCode(failed.length, reports.length);
}

function describeFile({ input, output, clips }: FileReport): string[] {
  const baked = clips.filter((clip) => clip.status === 'baked');
  const target = output === undefined ? ' (dry run)' : output === input ? '' : ` -> ${output}`;
  const passedOver = clips.filter((clip) => clip.status === 'skipped' && clip.skips.length === 0);
  return [
    `${style.bold(plain(input + target))}: ${count(baked.length, 'clip')} baked, ${clips.length - baked.length} skipped`,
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
