import { describe, expect, test } from 'vitest';
import { withTracks } from '../../src/clip/clip.js';
import { assetOf, expectClose, FREE_FEET, frames, mannequin, ROOT_ONLY, run } from '../support/assets.js';

const along = (axis, values) => assetOf(ROOT_ONLY, { [`root.${axis}`]: values }, { fps: 2 });
const bake = (asset, options) => run(asset, 'distance-curves', { sampleRate: 2, ...options });

describe('distance-curves', () => {
  test.each([
    ['start', [0, 0.25, 1, 2], [0, 0.25, 1, 2]],
    ['cycle', [3, 4, 5], [0, 1, 2]],
    ['stop', [0, 1, 1.5, 1.5], [-1.5, -0.5, 0, 0]],
    ['auto', [0, 1, 1.5, 1.5], [-1.5, -0.5, 0, 0]],
    ['stop', [0, 1, 2], [-2, -1, 0]],
    ['end', [0, 1, 1.5], [-1.5, -0.5, 0]],
    ['pivot', [0, 1, 1.5, 1, 0], [-1.5, -0.5, 0, 0.5, 1.5]],
  ])('%s over %j', (mode, z, distances) => {
    const { curves, warnings } = bake(along('z', z), { mode });
    expectClose(curves.Distance.values, distances);
    expectClose(
      curves.Distance.times,
      z.map((_, i) => i / 2),
    );
    expect([curves.Distance.unit, warnings]).toEqual(['m', '']);
  });

  test('auto counts from the start of a clip that is never slow enough, and warns when that goes backwards', () => {
    const asset = along('z', [0, 1, 1.5, 1, 0]);
    const { curves, warnings } = bake(asset, {});
    expectClose(curves.Distance.values, [0, 1, 1.5, 1, 0]);
    expect(warnings).toMatch('decreases at 1.5 s');
    expectClose(bake(asset, { stopSpeed: 1.1 }).curves.Distance.values, [-1, 0, 0.5, 0, 1]);
  });

  test('land measures height, under its own name', () => {
    expectClose(bake(along('y', [2, 1.5, 0, 0]), { mode: 'land' }).curves.GroundDistance.values, [-2, -1.5, 0, 0]);
  });

  test('land without a falling root ends when the feet touch, not when the hips stop sinking', () => {
    const fall = (time) => Math.max(0, 0.8 - 5 * time * time);
    const feet = frames(1, (time) => 0.08 + fall(time));
    const hips = frames(1, (time) => 0.95 + fall(time) - Math.max(0, time - 0.4) * 0.3);
    const asset = assetOf(FREE_FEET, { 'pelvis.y': hips, 'foot_l.y': feet, 'foot_r.y': feet });
    expectClose(bake(asset, { mode: 'land', sampleRate: 5 }).curves.GroundDistance.values, [-0.8, -0.6, 0, 0, 0, 0]);
  });

  test('path, axis, zeroTime and curve', () => {
    const corner = assetOf(
      ROOT_ONLY,
      {
        'root.translation': [
          [0, 0, 0],
          [0, 1, 3],
          [4, 1, 3],
        ],
      },
      { fps: 2 },
    );
    const values = (options) => bake(corner, { mode: 'start', curve: 'D', ...options }).curves.D.values;
    expectClose(values({}), [0, 3, 5]);
    expectClose(values({ path: true }), [0, 3, 7]);
    expectClose(values({ axis: 'x' }), [0, 0, 4]);
    expectClose(values({ axis: 'xyz' }), [0, Math.sqrt(10), Math.sqrt(26)]);
    expectClose(values({ zeroTime: 0.25, path: true }), [-1.5, 1.5, 5.5]);
    expect(() => values({ zeroTime: 2 })).toThrow('past the end');
  });

  test('the last key is at the end of the clip, between samples', () => {
    expectClose(
      bake(along('z', [0, 1, 2]), { mode: 'start', sampleRate: 2.5 }).curves.Distance.times,
      [0, 0.4, 0.8, 1],
    );
  });

  test.each([
    ['Walk_F', 'cycle'],
    ['Run_F', 'cycle'],
    ['Walk_Start_F', 'start'],
    ['Walk_Stop_F', 'stop'],
  ])('%s in place gets from its feet what its root motion gave', async (name, mode) => {
    const asset = await mannequin();
    const root = asset.skeleton.labels.indexOf('root');
    const clips = asset.clips.map((clip) =>
      withTracks(
        clip,
        clip.tracks.filter(({ bone }) => bone !== root),
      ),
    );
    const distances = (of) => run(of, 'distance-curves', { mode }, name).curves.Distance.values;
    expectClose(distances({ ...asset, clips }), distances(asset), 0.01);
  });

  test('no travel is a skip', async () => {
    expect(run(await mannequin(), 'distance-curves', {}, 'Idl?').report.reason).toMatch('does not travel');
  });
});
