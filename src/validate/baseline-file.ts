import { dirname, relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { writeAtomically } from '../formats/files.js';
import { fileHeader, readUserJson } from '../formats/user-json.js';
import { SEVERITIES } from './finding.js';

const entrySchema = z.strictObject({
  clip: z.string().optional(),
  rule: z.string(),
  bone: z.string().optional(),
  item: z.string().optional(),
  severity: z.enum(SEVERITIES),
  value: z.number().optional(),
  unit: z.string().optional(),
});

export const baselineSchema = z.strictObject({
  ...fileHeader,
  files: z.record(z.string(), z.array(entrySchema)).describe('the known findings of each file, by its path from here'),
});

/** A known finding. It has no time and no message, which change with any edit and any release. */
export type Entry = z.output<typeof entrySchema>;

export interface Baseline {
  readonly $schema?: string;
  /** By `keyOfFile`. Files with no finding are listed too, so that a run can tell whether it covers them all. */
  readonly files: ReadonlyMap<string, readonly Entry[]>;
}

/** The same on Windows, on macOS and from any working folder. */
export function keyOfFile(baselinePath: string, file: string): string {
  return relative(dirname(resolve(baselinePath)), resolve(file))
    .replaceAll(sep, '/')
    .normalize();
}

export function readBaseline(path: string): Baseline {
  const written = readUserJson(path, baselineSchema);
  const files = new Map<string, Entry[]>();
  for (const [name, entries] of Object.entries(written.files)) {
    const key = keyOfFile(path, resolve(dirname(path), name));
    files.set(key, [...(files.get(key) ?? []), ...entries]);
  }
  return { $schema: written.$schema, files };
}

/** Sorted, with an entry to a line, so that a diff shows just what came and went. */
export function writeBaseline(path: string, { $schema, files }: Baseline): void {
  const lineOf = (entry: Entry): string => {
    const names = (Object.keys(entrySchema.shape) as (keyof Entry)[]).filter((name) => entry[name] !== undefined);
    return `      { ${names.map((name) => `"${name}": ${JSON.stringify(entry[name])}`).join(', ')} }`;
  };
  const lists = [...files.keys()].sort().map((file) => {
    const lines = (files.get(file) ?? []).map(lineOf).sort();
    return `\n    ${JSON.stringify(file)}: [${lines.length > 0 ? `\n${lines.join(',\n')}\n    ` : ''}]`;
  });
  const schemaLine = $schema === undefined ? '' : `  "$schema": ${JSON.stringify($schema)},\n`;
  writeAtomically(path, Buffer.from(`{\n${schemaLine}  "version": 1,\n  "files": {${lists.join(',')}\n  }\n}\n`));
}
