import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diffFiles } from '../../src/library/diff.js';
import { writeAsset } from '../support/assets.js';
import { locobakeIn, scratchFolder } from '../support/cli.js';
import { sound, withKeys } from '../support/rules.js';

const both = sound('Idle', 'Walk_F');
const raised = withKeys(sound('Walk_F'), 'pelvis.translation', ([x, y, z], _, key) => [
  x,
  y + (key === 6 ? 0.004 : 0),
  z,
]);

async function folderOf(files) {
  const folder = scratchFolder();
  for (const each of ['a', 'b']) mkdirSync(join(folder, each));
  for (const [name, asset] of Object.entries(files)) await writeAsset(join(folder, name), asset);
  return folder;
}

test('two files', async () => {
  const folder = await folderOf({ 'a.glb': both, 'a.gltf': both, 'b.glb': raised });
  const diff = (...args) => locobakeIn(folder, 'diff', 'a.glb', ...args);
  expect(diff('a.gltf')).toMatchObject({ status: 0, stdout: 'a.glb -> a.gltf: 2 clips, the same to 0 mm and 0°\n' });
  const { status, stdout } = diff('b.glb');
  expect(status).toBe(1);
  expect(stdout).toMatch(/clips removed: Idle\n {2}Walk_F\n {4}position 4 mm at "pelvis", 0.2 s/);
  expect(diff('b.glb', '--clips', 'Walk*', '--max-millimeters', '5').status).toBe(0);
  const reports = await diffFiles(join(folder, 'a.glb'), join(folder, 'b.glb'));
  expect(diff('b.glb', '--json').json().files[0].differences).toEqual(reports[0].differences);
}, 30_000);

test('two folders', async () => {
  const folder = await folderOf({
    'a/same.glb': both,
    'b/same.gltf': both,
    'a/walk.glb': sound('Walk_F'),
    'b/walk.glb': raised,
    'a/old.glb': both,
    'b/new.glb': both,
    'a/junk.glb': both,
  });
  writeFileSync(join(folder, 'b/junk.glb'), 'junk');
  expect(locobakeIn(folder, 'diff', 'a', 'b')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('5 files: 1 same, 1 different, 1 added, 1 removed, 1 failed'),
    stderr: expect.stringContaining('junk.glb'),
  });
});

test.each([
  [['missing.glb'], 'missing.glb'],
  [['a'], 'two files or two folders'],
  [['a.glb', '--clips', 'Idel'], 'Did you mean "Idle"'],
  [['a.glb', '--max-degrees', '-1'], '--max-degrees'],
])('unusable input exits 2: %s', async (args, message) => {
  const folder = await folderOf({ 'a.glb': both });
  expect(locobakeIn(folder, 'diff', 'a.glb', ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
