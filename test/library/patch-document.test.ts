import { readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { describe, expect, test } from 'vitest';
import { withTracks } from '../../src/clip/clip.js';
import { createTrack } from '../../src/clip/track.js';
import { parseGltf } from '../../src/formats/gltf/load.js';
import { patchGltf } from '../../src/formats/gltf/patch.js';
import { readAsset } from '../../src/formats/gltf/read-asset.js';
import { viewAsFile } from '../../src/library/document-view.js';
import { patchDocument } from '../../src/library/patch-document.js';
import { IDENTITY_TRANSFORM } from '../../src/math/affine.js';
import { createSkeleton } from '../../src/rig/skeleton.js';
import { MANNEQUIN } from '../support/cli.js';
import { khronosIssues } from '../support/khronos.js';

const io = new NodeIO();
const halved = (clip) =>
  withTracks(
    clip,
    clip.tracks.map((track) => ({ ...track, times: track.times.map((time) => time / 2) })),
  );

function underNewRoot({ skeleton, clips }) {
  const [top, added] = [skeleton.labels.indexOf('root'), skeleton.bones.length];
  const bones = skeleton.bones.with(top, { ...skeleton.bones[top], parent: added });
  const rest = { ...IDENTITY_TRANSFORM, translation: [0, 1, 0] };
  const track = createTrack(
    added,
    'translation',
    [0, 1],
    [
      [0, 0, 0],
      [0, 0, 1],
    ],
  );
  return {
    skeleton: createSkeleton([...bones, { name: 'above', parent: skeleton.bones[top].parent, rest, isJoint: true }]),
    clips: clips.with(1, withTracks(clips[1], [...clips[1].tracks, track])),
  };
}

const EDITS = {
  'replaces tracks': (asset) => ({ ...asset, clips: asset.clips.map(halved) }),
  'appends a copy of a clip that it also edits': ({ skeleton, clips }) => ({
    skeleton,
    clips: [...clips.with(1, halved(clips[1])), { ...clips[1], name: 'Copy' }],
  }),
  'puts a copy over another clip': ({ skeleton, clips }) => ({
    skeleton,
    clips: clips.with(0, { ...clips[1], name: clips[0].name }),
  }),
  'adds a joint above the root': underNewRoot,
};

describe('patchDocument', () => {
  test.each(Object.keys(EDITS))('%s as in a file, and leaves nothing unused', async (name) => {
    const document = await io.read(MANNEQUIN);
    const view = viewAsFile(document);
    const asset = readAsset(view);
    patchDocument(document, view, asset, EDITS[name](asset));
    const bytes = await io.writeBinary(document);

    const file = await parseGltf(readFileSync(MANNEQUIN), '.');
    const inFile = readAsset(file);
    const summary = ({ skeleton, clips }) =>
      JSON.stringify([
        skeleton,
        clips.map((clip) => [
          clip.name,
          clip.tracks.map(({ bone, path, times, values }) => [bone, path, times.join(), values.join()]),
        ]),
      ]);
    expect(
      summary(readAsset(await parseGltf(bytes, '.'))) ===
        summary(readAsset(patchGltf(file, inFile, EDITS[name](inFile)))),
    ).toBe(true);
    expect(await khronosIssues(bytes)).toEqual({ errors: [], warnings: [] });
    expect(
      document
        .getRoot()
        .listAccessors()
        .filter((accessor) => accessor.listParents().length < 2),
    ).toHaveLength(0);
  });

  test('reads rotations that are stored as normalized integers', async () => {
    const document = await io.read(MANNEQUIN);
    const channels = document.getRoot().listAnimations()[1].listChannels();
    const index = channels.findIndex((channel) => channel.getTargetPath() === 'rotation');
    const output = channels[index].getSampler().getOutput();
    const floats = output.getArray();
    output.setArray(Int16Array.from(floats, (value) => Math.round(value * 32767))).setNormalized(true);
    const { values } = readAsset(viewAsFile(document)).clips[1].tracks[index];
    expect(Math.max(...values.map((value, i) => Math.abs(value - floats[i])))).toBeLessThan(1e-4);
  });
});
