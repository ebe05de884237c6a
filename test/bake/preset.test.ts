import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtInPresets, loadPreset } from '../../src/bake/preset.js';
import { MODIFIERS } from '../../src/modifiers/registry.js';
import { scratchFolder } from '../support/cli.js';

function load(content, others = {}) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'shared'));
  for (const [name, value] of Object.entries({ 'mine.json': content, ...others })) {
    writeFileSync(
      join(folder, name),
      typeof value === 'string' || Buffer.isBuffer(value) ? value : JSON.stringify({ version: 1, ...value }),
    );
  }
  return { folder, steps: loadPreset(join(folder, 'mine.json'), MODIFIERS) };
}

describe('presets', () => {
  test.each(builtInPresets())('%s is valid', (name) => {
    expect(loadPreset(name, MODIFIERS).length).toBeGreaterThan(0);
  });

  test('extended steps come first, and each path is relative to the file that gives it', () => {
    const { folder, steps } = load(
      { extends: ['lyra', 'shared\\base.json'], steps: [{ modifier: 'feet-position' }] },
      { 'shared/base.json': { steps: [{ modifier: 'copy-curves', options: { from: 'source.glb' } }] } },
    );
    expect(steps.slice(0, -2)).toEqual(loadPreset('lyra', MODIFIERS));
    expect(steps.slice(-2)).toMatchObject([
      { options: { from: join(folder, 'shared/source.glb') } },
      { modifier: 'feet-position' },
    ]);
  });

  test.each(['utf8', 'utf16le'])(
    'a byte-order mark, CRLF, comments and trailing commas are accepted in %s',
    (encoding) => {
      const text = '\uFEFF{\r\n// why\r\n"version": 1, /* how */ "steps": [{ "modifier": "feet-position", },],\r\n}';
      expect(load(Buffer.from(text, encoding)).steps).toMatchObject([{ modifier: 'feet-position' }]);
    },
  );

  test.each([
    [
      { steps: [{ modifier: 'feet-postion' }] },
      'steps[0].modifier: unknown modifier "feet-postion". Did you mean "feet-position"?',
    ],
    [
      { steps: [{ modifier: 'distance-curves', options: { mode: 'halt' } }] },
      'steps[0].options.mode: expected one of auto, start, cycle, stop, pivot, end, land; found "halt".',
    ],
    [
      { steps: [{ modifier: 'distance-curves', options: { 'sample-rate': 9 } }] },
      'steps[0].options: unknown name "sample-rate". Did you mean "sampleRate"?',
    ],
    [
      { steps: [{ modifier: 'feet-position', options: { handover: 2 } }] },
      'steps[0].options.handover: must be at most 1; found 2.',
    ],
    [
      { steps: [{ modifier: 'create-curves', options: { curves: [{ nmae: 'A' }] } }] },
      'steps[0].options.curves[0]: unknown name "nmae". Did you mean "name"?',
    ],
    [{ step: [] }, 'unknown name "step". Did you mean "steps"?'],
    [{ extends: 'lira' }, 'extends: unknown preset "lira". Did you mean "lyra"?'],
    [{ version: 2 }, 'it is version 2, and this release reads version 1.'],
    [{ version: undefined }, 'version: expected 1; it is missing.'],
    ['{\n  "version": 1\n  "steps": []\n}', 'not valid JSON: comma expected at line 3, column 3.'],
  ])('%j names the file, the place and the remedy', (content, message) => {
    expect(() => load(content)).toThrow(`mine.json: ${message}`);
  });

  test('a circle of extends is refused', () => {
    expect(() => load({ extends: 'other.json' }, { 'other.json': { extends: 'mine.json' } })).toThrow('extends itself');
  });
});
