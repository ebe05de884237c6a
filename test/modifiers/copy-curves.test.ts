import { describe, expect, test } from 'vitest';
import { clipOf, expectClose, frames, keysOf, linear, ROOT_ONLY, run } from '../support/assets.js';

const lasting = (seconds, settings) => clipOf(ROOT_ONLY, { 'root.z': frames(seconds, (time) => time) }, settings);
const STEP = { interpolation: 'STEP', unit: 'x', times: [0, 0.5], values: [1, 2] };
const asset = {
  skeleton: ROOT_ONLY,
  clips: [
    lasting(2, { name: 'source', curves: { Ramp: linear([0, 2], [0, 1]), Step: STEP } }),
    lasting(1, { name: 'target', start: 3, curves: { Ramp: linear([0], [9]), Own: linear([0], [5]) } }),
  ],
};
const copy = (options, clip = 'target') => run(asset, 'copy-curves', { fromClip: 'source', ...options }, clip);

describe('copy-curves', () => {
  test('keep cuts at the end of the target', () => {
    expectClose(keysOf(copy({}).curves.Ramp), [
      [0, 0],
      [1, 0.5],
    ]);
  });

  test('stretch fits the keys to the target', () => {
    expectClose(keysOf(copy({ time: 'stretch' }).curves.Ramp), [
      [0, 0],
      [1, 1],
    ]);
  });

  test("keeps interpolation and unit, and the target's other curves", () => {
    expect(copy({}).curves).toMatchObject({ Step: STEP, Own: linear([0], [5]) });
  });

  test('copies only the named curves, and warns of one that is absent', () => {
    const { curves, warnings } = copy({ names: ['Step', 'Rmap'] });
    expect(curves.Ramp.values).toEqual([9]);
    expect(curves.Step).toEqual(STEP);
    expect(warnings).toMatch('no curve "Rmap". Did you mean "Ramp"?');
  });

  test('onto itself changes nothing', () => {
    expect(copy({}, 'source').clip).toBe(asset.clips[0]);
  });

  test('needs a source that exists', () => {
    expect(() => copy({ fromClip: 'sorce' })).toThrow('Did you mean "source"?');
    expect(() => copy({ fromClip: undefined })).toThrow('name the source clip');
  });
});

test('a source name that two clips share is refused', () => {
  const twins = { ...asset, clips: [...asset.clips, lasting(1, { name: 'source' })] };
  expect(() => run(twins, 'copy-curves', { fromClip: 'source' }, 'target')).toThrow('several clips are named "source"');
});
