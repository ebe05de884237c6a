import { describe, expect, test } from 'vitest';
import { assetOf, linear, mannequin, ROOT_ONLY, run, runSteps } from '../support/assets.js';

const travelling = (settings?) => assetOf(ROOT_ONLY, { 'root.z': [0, 1, 2] }, settings);
const distance = (asset, options?) => run(asset, 'distance-curves', { mode: 'start', ...options });

describe('whose curve it is', () => {
  test('a modifier replaces its own output and keeps all else', () => {
    const first = distance(travelling({ curves: { Mine: linear([0], [3]) } }));
    const { curves, clip } = distance(first.asset, { mode: 'end' });
    expect(curves).toMatchObject({ Mine: { values: [3] }, Distance: { values: [-2, -1, 0] } });
    expect(clip.data.bakes).toMatchObject([{ modifier: 'distance-curves', options: { mode: 'end' } }]);
  });

  test('a hand-made curve is kept until overridden', () => {
    const asset = travelling({ curves: { Distance: linear([0], [3]) } });
    expect(distance(asset)).toMatchObject({ curves: { Distance: { values: [3] } }, report: { kept: ['Distance'] } });
    expect(distance(asset, { override: true }).curves.Distance.values).toEqual([0, 1, 2]);
  });

  test('so is a baked one that was edited since', () => {
    const { asset, clip, curves } = distance(travelling());
    const edited = { ...clip.data, curves: new Map([['Distance', { ...curves.Distance, values: [0, 1.5, 2] }]]) };
    expect(distance({ ...asset, clips: [{ ...clip, data: edited }] }).curves.Distance.values).toEqual([0, 1.5, 2]);
  });

  test('a created curve with keys is kept, and one without is filled', () => {
    const after = (curve) =>
      distance(run(travelling(), 'create-curves', { curves: [curve] }).asset).curves.Distance.values;
    expect([after('Distance=0'), after('Distance')]).toEqual([[0], [0, 1, 2]]);
  });

  test("measured markers are not mixed into an animator's", async () => {
    const marked = run(await mannequin(), 'create-events', { markers: ['Left=2'] }, 'Walk_F').asset;
    expect(run(marked, 'sync-markers', {}, 'Walk_F')).toMatchObject({
      clip: { data: { markers: [{ name: 'Left' }] } },
      report: { kept: ['Left'] },
    });
  });

  test('a clip that gets nothing is skipped, and no error even by name', async () => {
    expect(run(await mannequin(), 'footsteps', {}, 'Idle').report).toMatchObject({
      status: 'skipped',
      reason: 'footsteps finds nothing to write',
    });
  });

  test('what a later step declares holds for an earlier one, so that a second run changes nothing', () => {
    const steps = [{ modifier: 'rotation-amount' }, { modifier: 'distance-curves', options: { fps: 60, loop: true } }];
    const once = runSteps(travelling(), steps).asset;
    expect(once.clips[0].data.curves.get('RotationAmount').times).toHaveLength(5);
    expect(runSteps(once, steps).asset.clips[0].data).toEqual(once.clips[0].data);
  });
});
