import { existsSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { importBvh } from '../../src/formats/bvh/import.js';
import { loadGltf } from '../../src/formats/gltf/load.js';
import { readAsset } from '../../src/formats/gltf/read-asset.js';

const folder = resolve(process.env.LOCOBAKE_CORPUS ?? '../shared/corpus');
if (!existsSync(folder)) throw new Error(`No corpus at ${folder}. Set LOCOBAKE_CORPUS to its folder.`);

export const corpusPath = (name: string) => join(folder, name);
export const corpusFiles = (pattern: string) => globSync(pattern, { cwd: folder }).sort();
export const corpusAsset = async (name: string) => readAsset(await loadGltf(corpusPath(name)));

export const KNIGHT = 'kaykit/Knight.glb';
export const QUATERNIUS = 'quaternius-ual/AnimationLibrary_Godot_Standard.gltf';
export const ROBOT = 'robot-expressive/RobotExpressive.glb';

let accad: Promise<unknown> | undefined;

/** All ACCAD takes as one asset, as `import` would write it. */
export function importedTakes() {
  const sourceOf = (input) => ({ input, clip: basename(input, '.bvh'), bytes: readFileSync(corpusPath(input)) });
  accad ??= Promise.resolve(importBvh(corpusFiles('accad/*.bvh').map(sourceOf)).asset);
  return accad;
}
