import { selectClips } from '../clip/select.js';
import { InputError } from '../errors.js';
import { openGltf } from '../formats/gltf/open.js';
import type { RigOverrides } from '../rig/rig.js';
import { bakeFile } from './bake-file.js';
import { assertClipsExist, requiredPatterns } from './clip-names.js';
import { type Destination, findInputs, GLTF_ENDINGS, type Input, planOutputs } from './inputs.js';
import type { FileReport } from './report.js';
import type { ResolvedStep } from './step.js';

export interface BatchSettings extends Destination {
  readonly dryRun?: boolean;
  readonly clips?: readonly string[];
  readonly rig?: RigOverrides;
}

/** Bakes each file in turn. A bad file is reported and does not stop the rest. */
export async function bakeFiles(
  names: readonly string[],
  steps: readonly ResolvedStep[],
  settings: BatchSettings,
): Promise<FileReport[]> {
  const inputs = findInputs(names, GLTF_ENDINGS, settings.outDir);
  const outputs = planOutputs(inputs, settings);
  const required = requiredPatterns(
    steps.map(({ step }) => step),
    settings.clips,
  );
  if (inputs.length > 1) await assertClipsExistIn(inputs, required);
  const reports: FileReport[] = [];
  for (const [i, { path: input }] of inputs.entries()) {
    const job = { input, output: settings.dryRun ? undefined : outputs[i], clips: settings.clips, rig: settings.rig };
    try {
      reports.push(await bakeFile({ ...job, required: inputs.length > 1 ? [] : required }, steps));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reports.push({ input, status: 'failed', error: error.message, notices: [], clips: [] });
    }
  }
  return reports;
}

/** In a batch a clip need only be in one of the files. Reading stops as soon as all are found. */
export async function assertClipsExistIn(inputs: readonly Input[], patterns: readonly string[]): Promise<void> {
  const names: string[] = [];
  let missing = patterns;
  for (const { path } of inputs) {
    if (missing.length === 0) return;
    // An unreadable file is reported when its turn comes.
    const found = await openGltf(path).then(
      ({ asset }) => asset.clips.map((clip) => clip.name),
      () => [],
    );
    missing = selectClips(found, missing).unmatched;
    names.push(...found);
  }
  assertClipsExist(names, missing);
}
