import { resolve } from 'node:path';
import type { Asset } from '../clip/asset.js';
import { located } from '../errors.js';
import { inContainerFor } from '../formats/gltf/convert.js';
import { openGltf } from '../formats/gltf/open.js';
import { patchGltf } from '../formats/gltf/patch.js';
import { saveGltf } from '../formats/gltf/save.js';
import type { RigOverrides } from '../rig/rig.js';
import { bakeAsset } from './bake-asset.js';
import { assertClipsExist } from './clip-names.js';
import type { FileReport } from './report.js';
import { filesOf, type ResolvedStep } from './step.js';

export interface FileJob {
  readonly input: string;
  /** Absent for a dry run. */
  readonly output?: string;
  readonly clips?: readonly string[];
  readonly rig?: RigOverrides;
  /** Patterns that must each choose a clip of this file. */
  readonly required?: readonly string[];
}

/** Reads, bakes and writes one file. On any error nothing is written. */
export async function bakeFile(job: FileJob, steps: readonly ResolvedStep[]): Promise<FileReport> {
  const { input, output } = job;
  const { file, asset } = await openGltf(input, (loaded) =>
    output === input ? loaded : inContainerFor(output ?? '', loaded),
  );
  const sources = new Map<string, Asset>();
  for (const path of steps.flatMap(filesOf)) {
    if (!sources.has(path) && resolve(path) !== resolve(input)) sources.set(path, (await openGltf(path)).asset);
  }
  return located(input, () => {
    assertClipsExist(
      asset.clips.map((clip) => clip.name),
      job.required ?? [],
    );
    const baked = bakeAsset(asset, steps, { clips: job.clips, rig: job.rig, sources });
    const patched = patchGltf(file, asset, baked.asset);
    const saved = output === undefined ? [] : saveGltf(patched, output).notices;
    return { input, output, status: 'done', notices: [...baked.notices, ...saved], clips: baked.clips };
  });
}
