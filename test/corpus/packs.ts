import { join } from 'node:path';
import { importFiles } from '../../src/bake/import-files.js';
import { loadGltf, withJson } from '../../src/formats/gltf/load.js';
import { saveGltf } from '../../src/formats/gltf/save.js';
import { initCharacter } from '../../src/library/init.js';
import { corpusPath, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';

/** The corpus's clip packs, and the same packs as another studio might have exported them. */

export const PACKS = {
  quaternius: { file: QUATERNIUS, idle: 'Idle_Loop', walk: 'Walk_Loop' },
  knight: { file: KNIGHT, idle: 'Idle', walk: 'Walking_A' },
  robot: { file: ROBOT, idle: 'Idle', walk: 'Walking' },
  accad: { file: 'accad', idle: 'Male1_A2_Sway', walk: 'Male1_B3_Walk' },
};
export type PackName = keyof typeof PACKS;

function contained(json, transform: object) {
  const scene = json.scenes[json.scene ?? 0];
  const nodes = [...json.nodes, { name: 'Export', children: scene.nodes, ...transform }];
  return { ...json, nodes, scene: 0, scenes: [{ ...scene, nodes: [nodes.length - 1] }] };
}

/** What `renamed` calls the clip at an index. */
export const blankName = (index: number) => `clip${index}`;

export const VARIANTS = {
  original: (json) => json,
  renamed: (json) => ({
    ...json,
    nodes: json.nodes.map((node, i) => ({ ...node, name: `n${i}` })),
    animations: json.animations.map((animation, i) => ({ ...animation, name: blankName(i) })),
  }),
  turned: (json) => contained(json, { rotation: [0, 1, 0, 0] }),
  centimeters: (json) => contained(json, { scale: [100, 100, 100] }),
  minimal: (json, { idle, walk }) => ({
    ...json,
    animations: json.animations.filter(({ name }) => name === idle || name === walk),
  }),
};
export type VariantName = keyof typeof VARIANTS;

const imported = new Map<string, Promise<unknown>>();

async function sourceOf(pack: PackName, folder: string) {
  if (pack !== 'accad') return corpusPath(PACKS[pack].file);
  const output = join(folder, 'accad.glb');
  if (!imported.has(output)) imported.set(output, importFiles([corpusPath('accad')], { output }));
  await imported.get(output);
  return output;
}

/** Writes a pack into `folder` with these changes, in order, and gives its path. */
export async function writePack(folder: string, pack: PackName, ...variants: VariantName[]) {
  const source = await sourceOf(pack, folder);
  if (variants.every((variant) => variant === 'original')) return source;
  const file = await loadGltf(source);
  const json = variants.reduce((each, variant) => VARIANTS[variant](each, PACKS[pack]), file.json);
  const path = join(folder, `${pack}-${variants.join('-')}.glb`);
  saveGltf(withJson(file, json), path);
  return path;
}

/** Runs `init` on such a pack. The report's `output` is the character file. */
export async function initPack(folder: string, graph: 'als' | 'lyra', pack: PackName, ...variants: VariantName[]) {
  const output = join(folder, `${[pack, ...variants, graph].join('-')}.json`);
  return initCharacter(await writePack(folder, pack, ...variants), { graph, output, force: true });
}
