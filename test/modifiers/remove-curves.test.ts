import { describe, expect, test } from 'vitest';
import { assetOf, ROOT_ONLY, run, runSteps } from '../support/assets.js';

const { asset } = runSteps(assetOf(ROOT_ONLY, { 'root.z': [0, 1, 2] }), [
  { modifier: 'distance-curves' },
  { modifier: 'create-curves', options: { curves: ['Mask_A=1', 'Mask_B=1'] } },
  { modifier: 'create-events', options: { events: ['Shake=1'], markers: ['Left=1'] } },
]);
const left = (options) => {
  const { curves, markers, events } = run(asset, 'remove-curves', options).clip.data;
  return [...curves.keys(), ...[...markers, ...events].map(({ name }) => name)];
};

describe('remove-curves', () => {
  test('by name, by glob, or all', () => {
    expect(left({ names: ['Distance'] })).toEqual(['Mask_A', 'Mask_B', 'Left', 'Shake']);
    expect(left({ names: ['Mask_*', '!*B'] })).toEqual(['Distance', 'Mask_B', 'Left', 'Shake']);
    expect(left({ all: true })).toEqual(['Left', 'Shake']);
  });

  test('markers and events go only when asked', () => {
    expect(left({ all: true, markers: true })).toEqual(['Shake']);
    expect(left({ all: true, events: true, curves: false })).toEqual(['Distance', 'Mask_A', 'Mask_B', 'Left']);
  });

  test('bake records go with their items', () => {
    const { bakes } = run(asset, 'remove-curves', { names: ['Distance', 'Mask_A'] }).clip.data;
    expect(bakes.map(({ modifier, curves }) => [modifier, ...Object.keys(curves ?? {})])).toEqual([
      ['create-curves', 'Mask_B'],
      ['create-events'],
    ]);
  });

  test('must be told what to remove', () => {
    expect(() => left({})).toThrow('nothing to remove');
    expect(() => left({ all: true, names: ['Distance'] })).toThrow('only one');
  });

  test('an absent name is a warning, even in a clip that was asked for', () => {
    const result = run(asset, 'remove-curves', { names: ['Distnce', 'Left'] }, 'clip');
    expect(result.warnings).toMatch(/Did you mean "Distance"\?\n"Left" is among its markers/);
    expect(result.clip.data).toBe(asset.clips[0].data);
  });
});
