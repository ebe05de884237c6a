import { parseWith } from '../formats/schema.js';
import { type InitReport, initFiles, initSchema } from '../simulate/init/init-files.js';
import type { RoleReport } from '../simulate/init/report.js';
import { flagPath, typedOptions } from './flags.js';
import type { CommonFlags } from './shared-flags.js';
import { count, EXIT, groupBy, plain, print, printJson, someOf, style, table, tell } from './terminal.js';

export type InitFlags = Pick<CommonFlags, 'json'> & Readonly<Record<string, unknown>>;

export async function runInit(inputs: string[], flags: InitFlags): Promise<number> {
  const report = await initFiles(inputs, parseWith(initSchema, typedOptions(flags, initSchema), flagPath));
  for (const notice of report.notices) tell('notice', notice);
  if (flags.json) printJson(report);
  else print(describeInit(report));
  return EXIT.done;
}

function describeInit({ roles, wanted, unused, output, character }: InitReport): string[] {
  const [found, derived, missing] = ['found', 'derived', 'missing'].map((status) =>
    roles.filter((role) => role.status === status),
  );
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [style.bold(title), ...lines.map((line) => `  ${line}`), ''] : [];
  const byReason = (group: readonly RoleReport[]): string[] =>
    [...groupBy(group, ({ reason }) => reason)].flatMap(([reason, alike]) =>
      wrap([`${reason}:`, ...abridge(alike, roles).map((id, i, all) => (i < all.length - 1 ? `${id},` : id))]),
    );
  const file = output !== undefined && /\s/.test(output) ? `"${output}"` : output;
  return [
    ...section(
      `Found (${found.length})`,
      table(found.map(({ role, clip = '', reason }) => [role, plain(clip), reason])),
    ),
    ...section(`Derived (${derived.length})`, byReason(derived)),
    ...section(`Missing, and left out (${missing.length})`, byReason(missing)),
    ...section('Clips that would help most', table(wanted.map(({ role, benefit }) => [role, benefit]))),
    ...(unused.length > 0 ? [`${count(unused.length, 'clip')} with no role: ${someOf(unused, 4)}`] : []),
    ...(file === undefined
      ? ['Nothing was written. Add -o character.json to keep it.']
      : [
          `Wrote ${style.bold(plain(file))} for the ${character.graph} graph. Try it with:`,
          `  locobake simulate tour --character ${plain(file)} -o out`,
        ]),
  ];
}

/** The ids of `group`, with `stand.lean.*` for all the roles that begin so. */
function abridge(group: readonly RoleReport[], all: readonly RoleReport[]): string[] {
  const ids = group.map(({ role }) => {
    const parts = role.split('.');
    for (let length = 1; length < parts.length; length++) {
      const prefix = `${parts.slice(0, length).join('.')}.`;
      const under = all.filter((other) => other.role.startsWith(prefix));
      if (under.length > 1 && under.every((other) => group.includes(other))) return `${prefix}*`;
    }
    return role;
  });
  return [...new Set(ids)];
}

const LINE_WIDTH = 110;

function wrap([first, ...rest]: readonly string[]): string[] {
  const lines = [first];
  for (const word of rest) {
    if (lines[lines.length - 1].length + word.length < LINE_WIDTH) lines[lines.length - 1] += ` ${word}`;
    else lines.push(`    ${word}`);
  }
  return lines;
}
