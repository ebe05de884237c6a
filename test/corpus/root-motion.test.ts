import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rigOf } from '../../src/clip/rig-of.js';
import { openGltf } from '../../src/formats/gltf/open.js';
import { maximum } from '../../src/math/series.js';
import { largestDrawnShift, loadFileWithThree } from '../modifiers/joints.js';
import { motionOf, writeAsset } from '../support/assets.js';
import { locobake, scratchFolder } from '../support/cli.js';
import { corpusPath, importedTakes, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';
import { khronosIssues } from '../support/khronos.js';

const TENTH_MM = 1e-4;
const TAKES = 'imported ACCAD takes';
const FILES = [
  KNIGHT,
  QUATERNIUS,
  ROBOT,
  'khronos-samples/CesiumMan.glb',
  'khronos-samples/Fox.glb',
  'kenney/character-soldier.glb',
  TAKES,
];

const inputOf = async (name) =>
  name === TAKES ? writeAsset(join(scratchFolder(), 'takes.glb'), await importedTakes()) : corpusPath(name);

function apply(input, ...args) {
  const output = join(scratchFolder(), 'out.glb');
  const { status, stderr } = locobake(args[0], input, ...args.slice(1), '-o', output);
  expect(status, stderr).toBe(0);
  return output;
}

/** Runs a command that is to add no validator error, and to change nothing the second time. */
async function applyOnce(input, ...args) {
  const output = apply(input, ...args);
  expect((await khronosIssues(output)).errors.length).toBe((await khronosIssues(input)).errors.length);
  expect(readFileSync(apply(output, ...args)).equals(readFileSync(output))).toBe(true);
  return output;
}

async function expectDrawnAlike(input, output) {
  const { asset } = await openGltf(input);
  const { roles, metersPerUnit } = rigOf(asset);
  const nodes = [...asset.skeleton.bones.keys()].filter((bone) => bone !== roles.root);
  const [before, after] = await Promise.all([input, output].map(loadFileWithThree));
  const shifts = asset.clips.map((_, index) => largestDrawnShift(before, after, index, { nodes }));
  expect(maximum(shifts) * metersPerUnit).toBeLessThan(TENTH_MM);
}

test.each(FILES)('%s is drawn as before after extraction', { timeout: 120_000 }, async (name) => {
  const input = await inputOf(name);
  // Named bones are followed in every clip, so that files which play in place are put to the test too.
  const bone = name.startsWith('kenney') ? 'torso' : 'pelvis';
  const flags = name === TAKES ? [] : ['--position-bones', bone, '--heading-bones', bone];
  await expectDrawnAlike(input, await applyOnce(input, 'root-motion', '--mode', 'extract', ...flags));
});

test.each(FILES.filter((name) => !name.startsWith('kenney')))(
  '%s keeps its roles with IK bones added, and every mode settles in one run',
  { timeout: 120_000 },
  async (name) => {
    const input = await inputOf(name);
    for (const mode of ['extract', 'in-place', 'from-feet', 'zero'])
      await applyOnce(input, 'root-motion', '--mode', mode);
    const output = await applyOnce(input, 'ik-bones', '--create');
    const [before, after] = await Promise.all([input, output].map(async (path) => rigOf((await openGltf(path)).asset)));
    expect(after.roles).toEqual({ root: before.skeleton.bones.length, ...before.roles });
    expect(after.sceneToRig).toEqual(before.sceneToRig);
  },
);

test('extraction puts the travel of captured takes on the root, and none of a sway', { timeout: 120_000 }, async () => {
  const before = await importedTakes();
  const { asset } = await openGltf(apply(await inputOf(TAKES), 'root-motion', '--mode', 'extract'));
  for (const { name } of before.clips) {
    const [was, is] = [before, asset].map((each) => motionOf(each, name));
    expect(is.fps).toBe(30);
    if (name.includes('Sway')) expect([is.carrier.travel, is.carrier.turn]).toEqual([undefined, undefined]);
    if (was.travelSource !== 'pelvis') continue;
    expect(is.travelSource, name).toBe('root');
    expect(is.carrier.yawDegrees.at(-1), name).toBeCloseTo(was.carrier.yawDegrees.at(-1), 1);
  }
});
