import { expect, test } from 'vitest';
import { openGltf } from '../../../src/formats/gltf/open.js';
import { scratchFolder } from '../../support/cli.js';
import { khronosIssues } from '../../support/khronos.js';
import { NODES, writeSmallFile } from './fixtures.js';

const read = async (layout?, edit?) => (await openGltf(writeSmallFile(scratchFolder(), layout, edit))).asset;

test.each(['own', 'shared', 'sparse'])('the fixture with %s views is valid', async (views) => {
  expect((await khronosIssues(writeSmallFile(scratchFolder(), { views }))).errors).toEqual([]);
});

test.each(['own', 'shared', 'strided', 'sparse'])('reads floats and normalised integers in %s views', async (views) => {
  const [translation, rotation] = (await read({ views, buffers: 'several' })).clips[0].tracks;
  expect([...translation.values]).toEqual([0, 1, 0, 0, 1, 1, 0, 1, 2]);
  const half = expect.closeTo(Math.SQRT1_2, 4);
  expect([...rotation.values]).toEqual([0, 0, 0, 1, half, 0, 0, half, -1, 0, 0, 0]);
});

test('sparse values replace those of a view, without changing it', async () => {
  const { clips } = await read({}, ({ accessors, animations }) => {
    const [translation, , scale, , , switches] = animations[0].samplers.map(({ output }) => accessors[output]);
    const indices = { bufferView: switches.bufferView, componentType: 5121 };
    translation.sparse = { count: 1, indices, values: { bufferView: scale.bufferView, byteOffset: 12 } };
    scale.bufferView = translation.bufferView;
  });
  expect([...clips[0].tracks[0].values]).toEqual([0, 1, 0, 2, 2, 2, 0, 1, 2]);
  expect([...clips[0].tracks[2].values]).toEqual([0, 1, 0, 0, 1, 1, 0, 1, 2]);
});

test('reads node matrices, late first keys, weights and pointers', async () => {
  const { skeleton, clips } = await read({}, (json) => {
    json.nodes[NODES.prop].matrix = [0, 0, -2, 0, 0, 3, 0, 0, 4, 0, 0, 0, 5, 6, 7, 1];
    json.animations[1].channels[0].target = {
      path: 'pointer',
      extensions: { KHR_animation_pointer: { pointer: '/nodes/2/translation' } },
    };
  });
  const rotation = [0, Math.SQRT1_2, 0, Math.SQRT1_2].map((value) => expect.closeTo(value, 9));
  expect(skeleton.bones[NODES.prop].rest).toEqual({ translation: [5, 6, 7], rotation, scale: [2, 3, 4] });
  expect(clips[0].tracks.slice(4).map(({ path, width }) => `${path} ${width}`)).toEqual([
    'other 2',
    'other 4',
    'other 1',
  ]);
  expect(clips[1]).toMatchObject({ start: 0.25, duration: 0.5, tracks: [{ bone: NODES.leg, path: 'translation' }] });
});

test('a meshopt fallback that was not shipped is not needed', async () => {
  const extensions = { EXT_meshopt_compression: { fallback: true } };
  const { clips } = await read({}, (json) => json.buffers.push({ uri: 'fallback.bin', byteLength: 8, extensions }));
  expect(clips).toHaveLength(2);
});

test('accessors without data cannot claim all memory', async () => {
  const inflate = (json) => {
    json.accessors[json.skins[0].inverseBindMatrices] = { componentType: 5126, type: 'MAT4', count: 10_000_000 };
  };
  await expect(read({}, inflate)).rejects.toThrow(/hold no data/);
});
