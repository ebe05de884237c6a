import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRONOS_EXTENSIONS } from '@gltf-transform/extensions';
import { describe, expect, test } from 'vitest';
import { openGltf } from '../../src/formats/gltf/open.js';
import * as library from '../../src/index.js';
import {
  bake,
  bakeFiles,
  copyCurves,
  distanceCurves,
  feetPosition,
  InputError,
  readClipData,
  removeCurves,
  rotationAmount,
  syncMarkers,
} from '../../src/index.js';
import { MODIFIERS } from '../../src/modifiers/registry.js';
import { MANNEQUIN, scratchFolder } from '../support/cli.js';

const io = new NodeIO().registerExtensions(KHRONOS_EXTENSIONS);

async function open() {
  const logged = [];
  const logger = Object.fromEntries(
    ['debug', 'info', 'warn', 'error'].map((level) => [level, (text) => logged.push(`${level} ${text}`)]),
  );
  const document = (await io.read(MANNEQUIN)).setLogger(logger);
  const animations = document.getRoot().listAnimations();
  const having = (curve) => animations.filter((each) => readClipData(each).curves[curve]).map((each) => each.getName());
  return { document, animations, having, logged };
}

describe('transforms', () => {
  test.each(MODIFIERS.map(({ name }) => name))('%s is exported', (name) => {
    const exported = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    expect(() => ({ ...library })[exported]({ nonsense: 1 })).toThrow(`${exported}: unknown name "nonsense"`);
  });

  test('a preset stores in a document just what it stores in a file', async () => {
    const output = join(scratchFolder(), 'baked.glb');
    await bakeFiles(MANNEQUIN, { preset: 'auto', output });
    const { document, animations } = await open();
    const accessors = document.getRoot().listAccessors();
    await document.transform(bake({ preset: 'auto' }));
    const expected = (await openGltf(output)).file.json.animations.map(({ extras }) => extras ?? {});
    expect(animations.map((animation) => animation.getExtras())).toStrictEqual(expected);
    expect(expected.some(({ locobake }) => locobake?.curves.Feet_Position)).toBe(true);
    expect(
      document
        .getRoot()
        .listAccessors()
        .every((accessor, i) => accessor === accessors[i]),
    ).toBe(true);
  });

  test('choose clips by name, kind and motion, and keep other extras', async () => {
    const { document, animations, having } = await open();
    const walk = animations.find((each) => each.getName() === 'Walk_F').setExtras({ author: 'me' });
    await document.transform(
      feetPosition({ clips: '{Walk,Run}_F' }),
      rotationAmount({ kinds: ['turn'], where: { turn: { min: 80, max: 100 } } }),
      removeCurves({ all: true, clips: ['Run*'] }),
    );
    expect([having('Feet_Position'), having('RotationAmount')]).toEqual([['Walk_F'], ['Turn_R90']]);
    expect(walk.getExtras().author).toBe('me');
  });

  test('take rig overrides, and files that options name', async () => {
    const from = join(scratchFolder(), 'source.glb');
    await bakeFiles(MANNEQUIN, { steps: [{ modifier: 'create-curves', options: { curves: ['A=1'] } }], output: from });
    const { document, animations, having } = await open();
    await document.transform(
      copyCurves({ from, fromClip: 'Idle', clips: 'Walk_F' }),
      distanceCurves({ clips: 'Walk_F', mode: 'cycle', rig: { metersPerUnit: 2 } }),
    );
    expect(having('A')).toEqual(['Walk_F']);
    expect(
      readClipData(animations.find((each) => each.getName() === 'Walk_F')).curves.Distance.values.at(-1),
    ).toBeCloseTo(3);
  });

  test("report, and warn through the document's logger", async () => {
    const { document, logged } = await open();
    const reports = [];
    await document.transform(
      rotationAmount({ clips: 'Idle', onReport: (report) => reports.push(report) }),
      distanceCurves({ clips: 'Id*' }),
    );
    expect(reports).toMatchObject([{ notices: [], clips: [{ name: 'Idle', curves: ['RotationAmount'] }] }]);
    expect(logged).toEqual([
      expect.stringMatching('^warn rotation-amount: clip "Idle": the root does not rotate'),
      expect.stringMatching('^info distance-curves: skipped clip "Idle"'),
    ]);
  });

  test('wrong options fail at once', () => {
    expect(() => feetPosition({ clip: 'Walk' })).toThrow('feetPosition: unknown name "clip". Did you mean "clips"?');
    expect(() => syncMarkers({ technique: 'grond' })).toThrow(/^syncMarkers: technique: expected one of/);
    expect(() => bake({ preset: 'lira' })).toThrow('Did you mean "lyra"?');
    expect(() => bake({ steps: [{ modifier: 'foot-lock', options: { release: -1 } }] })).toThrow(
      'steps[0].options.release',
    );
    expect(() => bake({})).toThrow(InputError);
  });

  test('an error leaves the document as it was', async () => {
    const { document, having } = await open();
    const steps = [{ modifier: 'feet-position' }, { modifier: 'distance-curves', clips: 'Idle' }];
    await expect(document.transform(bake({ steps }))).rejects.toThrow('cannot apply');
    await expect(document.transform(feetPosition({ clips: 'Wlak_F' }))).rejects.toThrow('Did you mean "Walk_F"?');
    expect(having('Feet_Position')).toEqual([]);
  });

  test('an empty document gets a notice', async () => {
    const { document, logged } = await open();
    await new Document().setLogger(document.getLogger()).transform(bake({ preset: 'auto' }));
    expect(logged).toEqual(['warn bake: It has no clips.']);
  });
});
