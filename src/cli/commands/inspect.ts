import type { Command } from 'commander';
import { selectFiles } from '../../bake/batch/select-files.js';
import { assertClipsExist, assertClipsExistIn } from '../../bake/clip-names.js';
import { type Inspection, inspectAsset } from '../../bake/inspect.js';
import { InputError, located } from '../../errors.js';
import { openGltf } from '../../formats/gltf/open.js';
import { addConfigFlags, type ConfigFlags, configOf } from '../config-flags.js';
import { describeInspection } from '../print-inspect.js';
import {
  addCommonFlags,
  addExamples,
  addRigFlags,
  type CommonFlags,
  type RigFlags,
  rigSettingsOf,
  setAction,
} from '../shared-flags.js';
import { batchExitCode, print, printJson, tell } from '../terminal.js';

export function addInspectCommand(program: Command): void {
  const command = program
    .command('inspect')
    .description('Shows the rig as understood, what each clip does, and its curves.')
    .argument('[inputs...]', "glTF files, folders or globs (default: the config's)");
  addCommonFlags(command);
  addRigFlags(command);
  addConfigFlags(command);
  addExamples(command, ['hero.glb', 'hero.glb --clips "Walk*" --json']);
  setAction(command, inspect);
}

async function inspect(names: string[], flags: CommonFlags & RigFlags & ConfigFlags): Promise<number> {
  const selection = selectFiles(names, { config: await configOf(flags), ...rigSettingsOf(flags) });
  const inputs = selection.files;
  for (const notice of selection.notices) tell('notice', notice);
  if (inputs.length > 1)
    await assertClipsExistIn(
      inputs.map(({ path }) => path),
      flags.clips ?? [],
    );
  const files: (Inspection & { file: string })[] = [];
  const errors: string[] = [];
  for (const { path, rig } of inputs) {
    try {
      const { asset } = await openGltf(path);
      const { curves, ...inspection } = located(path, () => {
        if (inputs.length === 1)
          assertClipsExist(
            asset.clips.map((clip) => clip.name),
            flags.clips ?? [],
          );
        return inspectAsset(asset, { clips: flags.clips, rig });
      });
      for (const notice of inspection.rig.notices) tell('notice', `${path}: ${notice}`);
      if (!flags.json) print([...(files.length > 0 ? [''] : []), ...describeInspection(path, inspection, curves)]);
      files.push({ file: path, ...inspection });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(error.message);
    }
  }
  // The shape follows what was typed, not how many files a folder happens to hold.
  const isOneFile = names.length === 1 && inputs[0].path === names[0];
  if (flags.json && files.length > 0) printJson(isOneFile ? files[0] : { files });
  for (const message of errors) tell('error', message);
  return batchExitCode(errors.length, inputs.length);
}
