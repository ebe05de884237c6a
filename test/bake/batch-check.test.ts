import { readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { dedup, resample } from '@gltf-transform/functions';
import { expect, test } from 'vitest';
import { MANNEQUIN } from '../support/cli.js';
import { clipFile, distancePreset, project } from './batch-support.js';

async function transform(path, ...transforms) {
  const io = new NodeIO();
  await io.write(path, await (await io.read(path)).transform(...transforms));
}

function stretch(document) {
  const keys = document.getRoot().listAnimations()[0].listSamplers()[0].getOutput();
  keys.setArray(keys.getArray().map((value) => value * 1.1));
}

const outcome = ({ status, stdout }) => [status, stdout.trim().split('\n').at(-1).trim()];

test('inputs are checked for missing and stale items, and nothing is written', async () => {
  const { run, at, write, contents } = project({ 'a.glb': await clipFile() });
  const check = () => run('bake a.glb --preset p.json --check');
  const before = contents();
  expect(outcome(check())).toEqual([1, 'Stop: curve "Distance" is missing']);
  expect(run('bake a.glb --preset p.json --check --write --json').json().files).toMatchObject([
    { status: 'stale', problems: [{ clip: 'Stop', item: 'Distance', state: 'missing' }] },
  ]);
  expect(contents()).toEqual(before);
  run('bake a.glb --preset p.json --write');
  expect(outcome(check())).toEqual([0, 'a.glb: up to date']);
  write('p.json', distancePreset({ sampleRate: 7 }));
  expect(outcome(check())).toEqual([1, 'Stop: curve "Distance" is stale: it was baked with other options']);
  write('p.json', distancePreset());
  await transform(at('a.glb'), stretch);
  expect(outcome(check())).toEqual([1, expect.stringContaining('the motion has changed since it was baked')]);
});

test('outputs are checked against their inputs', async () => {
  const { run, write } = project({ 'in/a.glb': await clipFile() });
  const line = 'bake in --preset p.json --out-dir out';
  expect(outcome(run(`${line} --check`))).toEqual([1, 'the file is missing']);
  run(line);
  expect(run(`${line} --check`).status).toBe(0);
  write('in/a.glb', await clipFile(1.01));
  expect(run(`${line} --check`)).toMatchObject({ status: 1, stdout: expect.stringMatching(/Stop: the motion is not/) });
  write('out/a.glb', 'damaged');
  expect(outcome(run(`${line} --check`))).toEqual([1, expect.stringContaining('it cannot be read')]);
});

test('a lossless optimiser makes nothing stale', async () => {
  const { run, at } = project({ 'a.glb': readFileSync(MANNEQUIN) });
  run('bake a.glb -o b.glb');
  await transform(at('b.glb'), resample({ tolerance: 1e-6 }), dedup());
  expect(outcome(run('bake a.glb -o b.glb --check'))).toEqual([0, 'b.glb: up to date']);
  expect(outcome(run('bake b.glb --check'))).toEqual([0, 'b.glb: up to date']);
});

test('edits are checked in outputs, and in inputs when they settle', async () => {
  const { run } = project({
    'a.glb': readFileSync(MANNEQUIN),
    'mirror.json': { steps: [{ modifier: 'mirror', clips: 'Turn_L90' }] },
    'still.json': { steps: [{ modifier: 'root-motion', clips: 'Walk_F', options: { mode: 'in-place' } }] },
  });
  run('bake a.glb --preset mirror.json -o b.glb');
  expect(run('bake a.glb --preset mirror.json -o b.glb --check').status).toBe(0);
  expect(run('bake b.glb --preset mirror.json --check')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is changed on every run (by mirror)'),
  });
  const statuses = ['--check', '--write', '--check'].map(
    (flag) => run(`bake a.glb --preset still.json ${flag}`).status,
  );
  expect(statuses).toEqual([1, 0, 0]);
});
