import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { linear } from '../support/assets.js';
import { clipFile, distancePreset, externalFile, project } from './batch-support.js';

const BAKE = 'bake in --preset p.json --out-dir out';

test('a file is baked again when anything that it depends on changes, and only then', async () => {
  const { gltf, bin } = await externalFile();
  const { baked, write, at, curves } = project({
    'in/a.glb': await clipFile(),
    'in/b.gltf': JSON.stringify({ ...JSON.parse(gltf), images: [{ uri: 'skin.png' }] }),
    'in/data.bin': bin,
  });
  const both = ['in/a.glb', 'in/b.gltf'];
  expect(baked(BAKE)).toEqual(both);
  write('in/a.glb', readFileSync(at('in/a.glb')));
  expect(baked(BAKE)).toEqual([]);
  expect(baked(`${BAKE} --no-cache`)).toEqual(both);

  const { atime, mtime } = statSync(at('in/data.bin'));
  write('in/data.bin', (await externalFile(2)).bin);
  utimesSync(at('in/data.bin'), atime, mtime);
  expect(baked(BAKE)).toEqual(['in/b.gltf']);
  expect((await curves('out/b.gltf')).Distance.values[0]).toBe(-3);
  write('in/skin.png', 'arrives late');
  expect(baked(BAKE)).toEqual(['in/b.gltf']);
  rmSync(at('out/skin.png'));
  write('out/a.glb', 'damaged');
  expect(baked(BAKE)).toEqual(both);

  write('p.json', distancePreset({ sampleRate: 5 }));
  let line = BAKE;
  for (const flag of ['', ' --meters-per-unit 2', ' --clips St*', ' --override']) {
    line += flag;
    expect(baked(line)).toEqual(both);
  }
  expect(baked(line)).toEqual([]);
});

test('files that steps read, and the code of custom modifiers, count too', async () => {
  const source = (value) => clipFile(1, { curves: { A: linear([0], [value]) } });
  const { baked, write, curves, run } = project({
    'in/a.glb': await clipFile(),
    'source.glb': await source(1),
    'p.json': { steps: [{ modifier: 'copy-curves', options: { from: 'source.glb' } }, { modifier: 'tag' }] },
    'locobake.config.json': { modifiers: 'm.mjs' },
    'value.mjs': 'export default 1;',
    'm.mjs': `import value from './value.mjs';
      export default { name: 'tag', bake(_, __, { warn }) {
        warn('mind this');
        return { curves: { B: { times: [0], values: [value] } } };
      } };`,
  });
  const first = run(`${BAKE} --json`);
  const second = run(`${BAKE} --json`);
  expect(second.json().files).toEqual([{ ...first.json().files[0], cached: true }]);
  expect(second.stderr).toContain('Stop: tag: mind this');
  write('source.glb', await source(2));
  expect(baked(BAKE)).toEqual(['in/a.glb']);
  write('value.mjs', 'export default 3;');
  expect(baked(BAKE)).toEqual(['in/a.glb']);
  expect(await curves('out/a.glb')).toMatchObject({ A: { values: [2] }, B: { values: [3] } });
});

test('with --write, what was written counts as baked and a new export does not', async () => {
  const { baked, write, list } = project({ 'a.glb': await clipFile() });
  const line = 'bake a.glb --preset p.json --write';
  expect([baked(line), baked(line)]).toEqual([['a.glb'], []]);
  write('a.glb', await clipFile());
  expect(baked(line)).toEqual(['a.glb']);
  expect(list()).toEqual(['a.glb', 'p.json']);
});

test('a corrupt or unwritable cache does no harm', async () => {
  const { baked, cache, run, at } = project({ 'in/a.glb': await clipFile() });
  baked(BAKE);
  const entry = join(
    cache,
    readdirSync(cache).find((name) => name.endsWith('.entry')),
  );
  for (const damaged of ['', '{]', readFileSync(entry, 'utf8').replace('Distance', 'Nonsense')]) {
    writeFileSync(entry, damaged);
    expect(baked(BAKE)).toEqual(['in/a.glb']);
  }
  const result = run(BAKE, { env: { LOCOBAKE_CACHE_DIR: at('p.json/cache') } });
  expect([result.status, result.stdout]).toEqual([0, expect.stringContaining('1 clip baked')]);
});
