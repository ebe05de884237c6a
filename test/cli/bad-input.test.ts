import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inspectAsset } from '../../src/bake/inspect.js';
import { InputError } from '../../src/errors.js';
import { parseContainer } from '../../src/formats/gltf/container.js';
import { inContainerFor } from '../../src/formats/gltf/convert.js';
import { parseGltf } from '../../src/formats/gltf/load.js';
import { patchGltf } from '../../src/formats/gltf/patch.js';
import { readAsset } from '../../src/formats/gltf/read-asset.js';
import { editedMannequin, glbOf, writeSmallFile } from '../formats/gltf/fixtures.js';
import { runSteps } from '../support/assets.js';
import { locobakeIn, MANNEQUIN, scratchFolder } from '../support/cli.js';

const SOUND = readFileSync(MANNEQUIN);
const keysOf = (json) => json.accessors[json.animations[0].samplers[0].output];
const changed = (pick, fields) => editedMannequin((json) => Object.assign(pick(json), fields));
const stored = (locobake) => changed((json) => json.animations[0], { extras: { locobake } });

function expectRefusal(bytes, args, cause) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'hero.glb'), bytes);
  const { status, stderr } = locobakeIn(folder, ...args);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/unexpected fault|\n\s+at /);
  expect(stderr.trim().split('\n').length).toBeLessThanOrEqual(2);
  expect(status).toBe(2);
  expect(readdirSync(folder)).toEqual(['hero.glb']);
  expect(readFileSync(join(folder, 'hero.glb')).equals(Buffer.from(bytes))).toBe(true);
}

test.each([
  ['a truncated file', SOUND.subarray(0, SOUND.length >> 1), /truncated/],
  ['truncated JSON', '{"asset": {"version": "2.0"},\n "nodes": [', /truncated or invalid/],
  ['an empty file', '', /it is empty/],
  ['a picture', Buffer.from('\x89PNG\r\n', 'latin1'), /not a glTF file/],
  ['other JSON', '{"name": "hero"}', /no "asset"/],
  ['a missing buffer', changed((json) => json.buffers[0], { uri: 'hero.bin' }), /missing buffer "hero.bin"/],
  ['an accessor past its view', changed(keysOf, { byteOffset: 2 ** 28 }), /accessor \d+ is out of range/],
  ['an accessor that is not there', changed((json) => json.animations[0].samplers[0], { input: 1e6 }), /out of range/],
  ['a billion keys', changed(keysOf, { count: 1e9 }), /over the limit/],
  [
    'cyclic nodes',
    editedMannequin(({ nodes }) => nodes.push({ children: [nodes.length + 1] }, { children: [nodes.length] })),
    /cycle/,
  ],
  [
    'a NaN key',
    editedMannequin((json, bytes) => {
      const { bufferView, byteOffset = 0 } = keysOf(json);
      bytes.writeFloatLE(Number.NaN, (json.bufferViews[bufferView].byteOffset ?? 0) + byteOffset);
    }),
    /clip ".+": key 0 of the \w+ of ".+NaN/,
  ],
  ['a later stored version', stored({ version: 2 }), /version 2.*Upgrade/],
  ['malformed stored data', stored({ version: 1, curves: { A: { times: 0 } } }), /curves.A.times: expected a list/],
])('%s is refused by bake and inspect', (_, bytes, cause) => {
  const named = new RegExp(`hero.glb: .*${cause.source}`);
  expectRefusal(bytes, ['bake', 'hero.glb', '--preset', 'als', '--write'], named);
  expectRefusal(bytes, ['inspect', 'hero.glb'], named);
});

test.each([
  ['bake hero.glb --preset als --clips Idel', /Did you mean "Idle/],
  ['bake hero.glb --preset lira', /Did you mean "lyra"/],
  ['bake her.glb --preset als', /Did you mean "hero.glb"/],
  ['bake hero.glb --preset als --dry-rum', /Did you mean --dry-run/],
  ['distance-curves hero.glb --mode stpo', /Did you mean "stop"/],
  ['rotation-amount hero.glb --bone pelvsi', /Did you mean "pelvis"/],
])('%s names the nearest', (line, cause) => {
  expectRefusal(SOUND, [...line.split(' '), '-o', 'out/hero.glb'], cause);
});

test('any one wrong value in the JSON ends in a result or an input error', async () => {
  const folder = scratchFolder();
  const addStored = (json) => {
    const curves = { A: { times: [0], values: [1] } };
    json.animations[0].extras.locobake = {
      version: 1,
      start: 0,
      fps: 30,
      curves,
      bakes: [{ modifier: 'x', curves: { A: '0' } }],
    };
  };
  const { text, binaryChunk } = parseContainer(readFileSync(writeSmallFile(folder, { views: 'sparse' }, addStored)));
  const pathsIn = (value) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
      : [];
  const wrong = fc.constantFrom(undefined, null, -1, 0, 1, 0.5, 1e30, 'x', true, [], {}, [null], [{}]);
  const faults = [];
  let results = 0;
  for (const [path, value] of fc.sample(fc.tuple(fc.constantFrom(...pathsIn(JSON.parse(text))), wrong), {
    seed: 1,
    numRuns: 3000,
  })) {
    const json = JSON.parse(text);
    path.slice(0, -1).reduce((parent, key) => parent[key], json)[path.at(-1)] = value;
    try {
      const file = await parseGltf(glbOf(json, binaryChunk), folder);
      const asset = readAsset(file);
      inspectAsset(asset, {});
      const baked = runSteps(asset, [{ modifier: 'create-curves', options: { naming: 'refactored' } }]).asset;
      const clips = baked.clips.map((clip) => ({ ...clip, tracks: clip.tracks.slice(-1) }));
      const skeleton = { ...asset.skeleton };
      inContainerFor('b.glb', patchGltf(inContainerFor('a.gltf', file), asset, { skeleton, clips }));
      results++;
    } catch (error) {
      if (!(error instanceof InputError))
        faults.push(`${path.join('.')} = ${JSON.stringify(value)}: ${error.stack.split('\n', 2)}`);
    }
  }
  expect(faults).toEqual([]);
  expect(results).toBeGreaterThan(500);
});
