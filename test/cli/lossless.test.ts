import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseContainer, serializeContainer } from '../../src/formats/gltf/container.js';
import { COMPRESSED, editedMannequin } from '../formats/gltf/fixtures.js';
import { locobake, scratchFolder } from '../support/cli.js';
import { expectLosslessBake, haveSameBytes } from '../support/lossless.js';

const FILES = {
  ...COMPRESSED,
  'unknown extensions and extras': () =>
    editedMannequin((json) => {
      json.extensionsUsed = ['VRMC_springBone', 'ACME_tags'];
      json.extensions = { VRMC_springBone: { specVersion: '1.0', springs: [{ joints: [{ node: 3 }] }] } };
      for (const animation of json.animations)
        Object.assign(animation, { extensions: { ACME_tags: {} }, extras: { 2: 'b', a: 1 } });
    }),
  'an extra chunk': () => editedMannequin(() => {}, [{ type: 0x58585858, bytes: Buffer.from('more') }]),
  'animation pointers': () =>
    editedMannequin((json) => {
      json.extensionsUsed = ['KHR_animation_pointer'];
      for (const channel of json.animations.flatMap((animation) => animation.channels)) {
        const pointer = `/nodes/${channel.target.node}/${channel.target.path}`;
        channel.target = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } };
      }
    }),
  'odd spelling': () => {
    const container = parseContainer(editedMannequin(() => {}));
    const text = container.text.replace('{', '{ "extras": {"id": 12345678901234567891, "x": 1.0, "s": "\\u00e9"},\n');
    return serializeContainer({ ...container, text });
  },
};

test.each(Object.keys(FILES))('baking keeps a file with %s', async (kind) => {
  const folder = scratchFolder();
  const [input, once, twice] = ['in.glb', 'once.glb', 'twice.glb'].map((name) => join(folder, name));
  writeFileSync(input, await FILES[kind]());
  for (const preset of ['als', 'lyra']) {
    const [report] = locobake('bake', input, '--preset', preset, '-o', once, '--json').json().files;
    expect(report.clips.some((clip) => clip.status === 'baked')).toBe(true);
    await expectLosslessBake(input, once, report);
    expect(locobake('bake', once, '--preset', preset, '-o', twice).status).toBe(0);
    expect(haveSameBytes(once, twice)).toBe(true);
  }
});
