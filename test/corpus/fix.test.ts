import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { openGltf } from '../../src/formats/gltf/open.js';
import { diffFiles } from '../../src/library/diff.js';
import { fixFiles } from '../../src/library/fix.js';
import { scratchFolder } from '../support/cli.js';
import { corpusAsset, corpusPath, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';
import { newFindings } from '../support/fix.js';
import { khronosIssues } from '../support/khronos.js';

const MESH2MOTION = 'mesh2motion/human-addon-animations.glb';

test.each([
  [QUATERNIUS, ['Jog_Fwd_Loop seam-position', 'Walk_Loop foot-slide']],
  [KNIGHT, ['Walking_A foot-slide', 'Walking_B foot-slide', 'Walking_C foot-slide']],
  ['khronos-samples/CesiumMan.glb', ['animation_0 late-start', 'animation_0 closing-frame-missing']],
  ['khronos-samples/Fox.glb', ['Walk foot-slide']],
  [MESH2MOTION, ['Run Anime late-start']],
  [ROBOT, ['Dance quaternion-flip']],
])(
  '%s is repaired once, and nothing new is found',
  async (name, expected) => {
    const output = join(scratchFolder(), basename(name));
    const [{ fixed }] = await fixFiles(corpusPath(name), { output, footSlide: true });
    expect(fixed.map(({ clip, rule }) => `${clip} ${rule}`)).toEqual(expect.arrayContaining(expected));
    expect(newFindings(await corpusAsset(name), (await openGltf(output)).asset)).toEqual([]);
    const [before, after] = await Promise.all([corpusPath(name), output].map(khronosIssues));
    expect(after.errors.length).toBeLessThanOrEqual(before.errors.length);
    expect(after.warnings.length).toBeLessThanOrEqual(before.warnings.length);

    const bytes = readFileSync(output);
    expect(await fixFiles(output, { write: true, footSlide: true })).toMatchObject([{ fixed: [] }]);
    expect(readFileSync(output).equals(bytes)).toBe(true);
  },
  60_000,
);

test('aligning signs and moving the start change no pose', async () => {
  const output = join(scratchFolder(), 'out.glb');
  await fixFiles(corpusPath(MESH2MOTION), { output, rules: ['quaternion-*', 'late-start'] });
  const [{ differences, largest }] = await diffFiles(corpusPath(MESH2MOTION), output);
  expect(new Set(differences.map(({ subject }) => subject))).toEqual(new Set(['start']));
  expect(largest.millimeters).toBeLessThan(0.1);
}, 60_000);
