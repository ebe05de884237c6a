import { expect, test } from 'vitest';
import { isStale } from '../../src/analysis/fingerprint.js';
import { ITEM_KINDS, makerOf } from '../../src/clip/ownership.js';
import { curveValueAt } from '../../src/math/curve.js';
import { expectClose, frames, mannequin, motionOf, run, runSteps } from '../support/assets.js';

const MEASURES = [
  { modifier: 'distance-curves', options: { mode: 'cycle' } },
  { modifier: 'feet-position' },
  { modifier: 'sync-markers' },
  { modifier: 'footsteps' },
];
const whole = await mannequin();
const baked = runSteps({ ...whole, clips: whole.clips.filter(({ name }) => name === 'Walk_F') }, MEASURES).asset;

test.each([
  ['trim', { start: 0.11, end: 0.9 }],
  ['loop', { foot: 'right' }],
  ['mirror', {}],
  ['additive', {}],
])('what was baked is neither stale nor taken for hand-made after %s', (modifier, options) => {
  const { asset, clip } = run(baked, modifier, options);
  expect(clip.tracks).not.toBe(baked.clips[0].tracks);
  expect(clip.data.bakes).toHaveLength(MEASURES.length);
  for (const record of clip.data.bakes) {
    expect(isStale(motionOf(asset), record)).toBe(false);
    for (const kind of ITEM_KINDS)
      for (const name of Object.keys(record[kind] ?? {})) expect(makerOf(clip.data, kind, name)).toBe(record);
  }
});

test.each([
  ['loop', { foot: 'right' }],
  ['mirror', {}],
])('what %s carried along is what a new bake measures', (modifier, options) => {
  const { asset } = run(baked, modifier, options);
  const [carried, measured] = [asset, runSteps(asset, MEASURES).asset].map(({ clips: [{ data }] }) => ({
    distances: frames(1, (time) => curveValueAt(data.curves.get('Distance'), time)),
    times: [...data.markers, ...data.events].map(({ time }) => time),
    names: [...data.markers, ...data.events].map(({ name }) => name),
  }));
  expect(carried.names).toEqual(measured.names);
  expectClose([carried.distances, carried.times], [measured.distances, measured.times]);
});
