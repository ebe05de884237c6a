import { join } from 'node:path';
import { Logger, NodeIO } from '@gltf-transform/core';
import { KHRONOS_EXTENSIONS } from '@gltf-transform/extensions';
import { expect, test } from 'vitest';
import { parseGltf } from '../../src/formats/gltf/load.js';
import { openGltf } from '../../src/formats/gltf/open.js';
import { readAsset } from '../../src/formats/gltf/read-asset.js';
import { bake, bakeFiles } from '../../src/index.js';
import { scratchFolder } from '../support/cli.js';
import { corpusPath, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';
import { khronosIssues } from '../support/khronos.js';

const io = new NodeIO().registerExtensions(KHRONOS_EXTENSIONS).setLogger(new Logger(Logger.Verbosity.SILENT));
const RECIPE = {
  preset: 'auto',
  steps: [
    { modifier: 'root-motion', kinds: ['cycle'], options: { mode: 'from-feet' } },
    { modifier: 'ik-bones', kinds: ['cycle'], options: { create: true } },
  ],
};
const summary = ({ skeleton, clips }) => ({
  bones: skeleton.bones.map(({ name, parent, isJoint }) => [name, parent, isJoint]),
  clips: clips.map(({ name, tracks, data }) => [name, tracks.length, data.curves, data.markers, data.events]),
});

test.each([KNIGHT, QUATERNIUS, ROBOT, 'khronos-samples/CesiumMan.glb', 'khronos-samples/Fox.glb'])(
  '%s gets the same curves and bones as a document and as a file',
  async (name) => {
    const output = join(scratchFolder(), 'baked.glb');
    expect(await bakeFiles(corpusPath(name), { ...RECIPE, output })).toMatchObject([{ status: 'done' }]);
    const document = await io.read(corpusPath(name));
    const errorsBefore = (await khronosIssues(await io.writeBinary(document))).errors.length;
    const bytes = await io.writeBinary(await document.transform(bake(RECIPE)));
    expect(summary(readAsset(await parseGltf(bytes, '.')))).toEqual(summary((await openGltf(output)).asset));
    expect((await khronosIssues(bytes)).errors).toHaveLength(errorsBefore);
  },
  60_000,
);
