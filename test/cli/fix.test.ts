import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withTracks } from '../../src/clip/clip.js';
import { openGltf } from '../../src/formats/gltf/open.js';
import { fixFiles } from '../../src/library/fix.js';
import { startAtFrame } from '../../src/modifiers/loop/start.js';
import { linear, motionOf, run, writeAsset } from '../support/assets.js';
import { locobakeIn, MANNEQUIN, scratchFolder } from '../support/cli.js';
import { khronosIssues } from '../support/khronos.js';
import { sound, withClips, withKeys } from '../support/rules.js';

const walk = sound('Walk_F');
const late = (asset) =>
  withClips(asset, (clip) =>
    withTracks(
      clip,
      clip.tracks.map((track) => ({ ...track, times: track.times.map((time) => time + 0.5) })),
    ),
  );
const storedIn = (path) => JSON.parse(readFileSync(path, 'utf8')).animations[0].extras.locobake;

test('repairs a file once, and its stored times follow', async () => {
  const folder = scratchFolder();
  const path = await writeAsset(join(folder, 'a.gltf'), late(run(walk, 'sync-markers').asset));
  const [before, bytes] = [storedIn(path), readFileSync(path)];
  expect(locobakeIn(folder, 'fix', 'a.gltf', '--dry-run').stdout).toContain(
    'fixed Walk_F: moved the keys 0.5 s earlier',
  );
  expect(readFileSync(path).equals(bytes)).toBe(true);

  const { files } = locobakeIn(folder, 'fix', 'a.gltf', '--write', '--json').json();
  expect(files).toMatchObject([{ fixed: [{ rule: 'late-start', clip: 'Walk_F', value: 0.5 }], left: [] }]);
  expect(storedIn(path).markers[1].time).toBeCloseTo(before.markers[1].time - 0.5, 5);
  expect((await khronosIssues(path)).errors).toEqual([]);
  const once = readFileSync(path);
  expect(locobakeIn(folder, 'fix', 'a.gltf', '--write')).toMatchObject({
    status: 0,
    stdout: 'a.gltf: nothing to fix\n',
  });
  expect(readFileSync(path).equals(once)).toBe(true);
});

test('a file with nothing to fix keeps its bytes', async () => {
  const output = join(scratchFolder(), 'out.glb');
  expect(await fixFiles(MANNEQUIN, { output, footSlide: true })).toMatchObject([{ fixed: [], left: [] }]);
  expect(readFileSync(output).equals(readFileSync(MANNEQUIN))).toBe(true);
});

test('the starting foot is that of the whole batch, in workers and in shards', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'in'));
  const odd = { ...walk, clips: [startAtFrame(motionOf(walk), 15)] };
  for (const [name, asset] of Object.entries({ a: odd, b: walk, c: sound('Run_F') }))
    await writeAsset(join(folder, 'in', `${name}.glb`), asset);
  const fixedBy = (...flags) =>
    locobakeIn(folder, 'fix', 'in', '--out-dir', 'out', '--json', ...flags)
      .json()
      .files.flatMap(({ fixed }) => fixed.map(({ file, rule }) => `${file} ${rule}`));
  expect(fixedBy('--jobs', '2')).toEqual([`${join('in', 'a.glb')} start-foot`]);
  expect([...fixedBy('--shard', '1/2'), ...fixedBy('--shard', '2/2')]).toEqual([`${join('in', 'a.glb')} start-foot`]);
  expect(locobakeIn(folder, 'diff', 'out/a.glb', 'in/b.glb').status).toBe(0);
}, 30_000);

test("follows the config's limits", async () => {
  const folder = scratchFolder();
  const source = await writeAsset(join(folder, 'a.glb'), late(walk));
  writeFileSync(
    join(folder, 'locobake.config.json'),
    JSON.stringify({ version: 1, validate: { rules: { 'late-start': { limit: 1 } } } }),
  );
  expect(locobakeIn(folder, 'fix', source, '--dry-run').stdout).toContain('nothing to fix');
  expect(locobakeIn(folder, 'fix', source, '--dry-run', '--no-config').stdout).toContain('1 fixed');
});

test('hand-made curves that were keyed for another length are still found afterwards', async () => {
  const folder = scratchFolder();
  const curves = new Map([['Blink', linear([0, 1], [0, 1])]]);
  const source = withClips(late(walk), (clip) => ({ ...clip, data: { ...clip.data, curves } }));
  const path = await writeAsset(join(folder, 'a.gltf'), source);
  const json = JSON.parse(readFileSync(path, 'utf8'));
  json.animations[0].extras.locobake.duration = 2;
  writeFileSync(path, JSON.stringify(json));
  for (const fixed of [1, 0]) {
    const { status, stdout } = locobakeIn(folder, 'fix', 'a.gltf', '--write');
    expect([status, stdout]).toEqual([1, expect.stringMatching(new RegExp(`${fixed} fixed, 1 left[^]*"Blink"`))]);
  }
});

test('errors that stay exit 1, and bad usage 2', async () => {
  const folder = scratchFolder();
  await writeAsset(
    join(folder, 'nan.glb'),
    withKeys(walk, 'head.rotation', (q, _, key) => (key === 2 ? [Number.NaN, 0, 0, 1] : q)),
  );
  copyFileSync(MANNEQUIN, join(folder, 'good.glb'));
  writeFileSync(join(folder, 'junk.glb'), 'junk');
  const fix = (...args) => locobakeIn(folder, 'fix', ...args);
  expect(fix('nan.glb', '--dry-run')).toMatchObject({ status: 1, stdout: expect.stringContaining('[non-finite]') });
  expect(fix('junk.glb', 'good.glb', '--dry-run')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('junk.glb'),
  });
  for (const [args, message] of [
    [['good.glb'], 'say where to write'],
    [['good.glb', '--dry-run', '--rules', 'late-strat'], 'Did you mean "late-start"'],
    [['good.glb', '--dry-run', '--rules', 'foot-float'], 'no repair for "foot-float"'],
    [['good.glb', '--dry-run', '--clips', 'Wlak_F'], 'Did you mean "Walk_F"'],
  ])
    expect(fix(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
}, 30_000);

test("a stale bake of a custom modifier is redone through the config's module", async () => {
  const folder = scratchFolder();
  const at = (name) => join(folder, name);
  writeFileSync(
    at('length.mjs'),
    `import { defineModifier } from ${JSON.stringify(new URL('../../dist/index.js', import.meta.url).href)};
    export default defineModifier({ name: 'length', summary: 'Its length.', bake: (clip) => ({ curves: { Length: clip.times.map(() => clip.duration) } }) });`,
  );
  writeFileSync(at('locobake.config.json'), JSON.stringify({ version: 1, modifiers: ['./length.mjs'] }));
  await writeAsset(at('a.gltf'), sound('Walk_Stop_F'));
  expect(locobakeIn(folder, 'length', 'a.gltf', '--write')).toMatchObject({ status: 0 });
  const { asset } = await openGltf(at('a.gltf'));
  const slow = (track) => ({ ...track, times: track.times.map((time) => 2 * time) });
  await writeAsset(
    at('b.gltf'),
    withClips(asset, (clip) => withTracks(clip, clip.tracks.map(slow))),
  );
  expect(locobakeIn(folder, 'fix', 'b.gltf', '--write', '--no-config').status).toBe(1);
  expect(locobakeIn(folder, 'fix', 'b.gltf', '--write').status).toBe(0);
  expect(storedIn(at('b.gltf')).curves.Length.values[0]).toBeCloseTo(2 * asset.clips[0].duration, 4);
}, 30_000);
