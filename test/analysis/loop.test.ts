import { describe, expect, test } from 'vitest';
import { withTracks } from '../../src/clip/clip.js';
import { assetOf, FREE_FEET, frames, mannequin, motionOf, ROOT_ONLY } from '../support/assets.js';

const swinging = (seconds, extra = {}) =>
  assetOf(FREE_FEET, { 'foot_l.z': frames(seconds, (time) => 0.4 * Math.sin(2 * Math.PI * time)), ...extra });

describe('loop detection', () => {
  test('a whole cycle loops, and three quarters of one does not', () => {
    expect([1, 0.75].map((seconds) => motionOf(swinging(seconds)).loop)).toEqual([true, false]);
  });

  test('a cycle without its closing frame loops', async () => {
    const asset = await mannequin();
    const run = asset.clips.find(({ name }) => name === 'Run_F');
    const tracks = run.tracks.map((track) => ({
      ...track,
      times: track.times.slice(0, -1),
      values: track.values.slice(0, -track.width),
    }));
    expect(motionOf({ ...asset, clips: [withTracks(run, tracks)] }).loop).toBe(true);
  });

  test('steady turning loops, and a turn from rest to rest does not', () => {
    expect(motionOf(swinging(1, { 'root.yaw': frames(1, (time) => 90 * time) })).loop).toBe(true);
    expect(motionOf(swinging(1, { 'root.yaw': frames(1, (time) => 90 * time * time * (3 - 2 * time)) })).loop).toBe(
      false,
    );
  });

  test('a rigid body that is carried along does not', () => {
    expect(motionOf(assetOf(ROOT_ONLY, { 'root.z': [0, 1, 2, 3] })).loop).toBe(false);
  });

  test('a declaration wins', () => {
    expect(motionOf(swinging(1), undefined, { loop: false }).loop).toBe(false);
  });
});
