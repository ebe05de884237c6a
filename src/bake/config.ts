import { dirname } from 'node:path';
import * as z from 'zod';
import { located } from '../errors.js';
import { readRigFile, rigOverridesSchema } from '../formats/rig-file.js';
import { fileHeader, readUserJson } from '../formats/user-json.js';
import type { RigOverrides } from '../rig/rig.js';
import { findPreset, relativeTo } from './preset.js';

const path = z.string().min(1);
const paths = z.union([path, z.array(path).min(1)]);

const fileSettingsShape = {
  preset: paths.optional().describe('a built-in preset or a preset file, or several to run in order (default: auto)'),
  rig: z
    .union([path, rigOverridesSchema])
    .optional()
    .describe('a rig file, or the roles, axes and units that replace the detected ones'),
};

const groupSchema = z.strictObject({ files: paths.describe('files, folders or globs'), ...fileSettingsShape });

export const configSchema = z.strictObject({
  ...fileHeader,
  inputs: paths.optional().describe('files, folders or globs, for a command that is given none'),
  outDir: path.optional().describe('the folder to write into, for a command that is given no output'),
  ...fileSettingsShape,
  groups: z.array(groupSchema).optional().describe('another preset or rig for some files; later groups win'),
  modifiers: z
    .union([path, z.array(path)])
    .optional()
    .describe('JavaScript modules that export custom modifiers'),
  // Only the commands that load the rules can check it.
  validate: z.unknown().optional(),
});

/** What a config can set for each file. */
export interface FileSettings {
  /** The paths of preset files. */
  readonly preset?: readonly string[];
  readonly rig?: RigOverrides;
}

/** A config file, with its paths made usable from the working folder. */
export interface Config extends FileSettings {
  readonly path: string;
  readonly inputs?: readonly string[];
  readonly outDir?: string;
  readonly groups: readonly (FileSettings & { readonly files: readonly string[] })[];
  readonly modifiers: readonly string[];
  /** As written, for `readValidateConfig`. */
  readonly validate?: unknown;
}

export function readConfig(file: string): Config {
  const written = readUserJson(file, configSchema);
  const folder = dirname(file);
  const here = (names: string | string[] = []): string[] => [names].flat().map((name) => relativeTo(folder, name));
  const settingsOf = ({ preset, rig }: Omit<z.output<typeof groupSchema>, 'files'>, place: string): FileSettings => ({
    preset: located(`${place}preset`, () =>
      preset === undefined ? undefined : [preset].flat().map((name) => findPreset(name, folder)),
    ),
    rig: typeof rig === 'string' ? located(`${place}rig`, () => readRigFile(relativeTo(folder, rig))) : rig,
  });
  return located(file, () => ({
    path: file,
    inputs: written.inputs === undefined ? undefined : here(written.inputs),
    outDir: here(written.outDir).at(0),
    ...settingsOf(written, ''),
    groups: (written.groups ?? []).map((group, i) => ({
      files: here(group.files),
      ...settingsOf(group, `groups[${i}].`),
    })),
    modifiers: here(written.modifiers),
    validate: written.validate,
  }));
}
