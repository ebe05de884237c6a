import { describe, expect, test } from 'vitest';
import { feetPositionCurve } from '../../src/modifiers/feet-position.js';
import { assetOf, expectClose, FREE_FEET, frames, keysOf, mannequin, ROOT_ONLY, run } from '../support/assets.js';

const spans = (list) => list.map(([strike, lift]) => ({ strike, lift }));
const keysFor = (left, right, loop, handover = 0.6) =>
  keysOf(feetPositionCurve({ left: spans(left), right: spans(right) }, { duration: 1, loop }, handover));

describe('feet-position', () => {
  test('a loop continues across its seam', () => {
    expectClose(keysFor([[0.1, 0.7]], [[0.6, 1.2]], true), [
      [0, -0.2],
      [0.1, -1],
      [0.4, 0.2],
      [0.6, 1],
      [0.9, -0.2],
    ]);
  });

  test('a loop that starts on a strike ends on its value', () => {
    expectClose(keysFor([[0, 0.6]], [[0.5, 1.1]], true), [
      [0, -1],
      [0.3, 0.2],
      [0.5, 1],
      [0.8, -0.2],
      [1, -1],
    ]);
  });

  test('without a loop, 0.2 comes before the first strike and the last foot holds; an early lift hands over early', () => {
    expectClose(keysFor([[0.6, 0.7]], [[0.1, 0.2]], false), [
      [0, 0.2],
      [0.1, 1],
      [0.2, -0.2],
      [0.6, -1],
    ]);
  });

  test('of simultaneous strikes the left wins', () => {
    expectClose(keysFor([[0.5, 1]], [[0.5, 1]], false), [
      [0, -0.2],
      [0.5, -1],
    ]);
  });

  test("follows the mannequin's walk, under either name", async () => {
    const { FootPlanted } = run(
      await mannequin(),
      'feet-position',
      { naming: 'refactored', handover: 0.5 },
      'Walk_F',
    ).curves;
    expect(FootPlanted.interpolation).toBe('STEP');
    expectClose(keysOf(FootPlanted), [
      [0, -1],
      [0.25, 0.2],
      [0.5, 1],
      [0.75, -0.2],
      [1, -1],
    ]);
  });

  test('is 0, with a warning, when no foot comes down', () => {
    const dangling = frames(1, () => [0.5, 0, 0, 0.866]);
    const asset = assetOf(FREE_FEET, {
      'root.y': frames(1, () => 1),
      'foot_l.rotation': dangling,
      'foot_r.rotation': dangling,
    });
    const { curves, warnings } = run(asset, 'feet-position');
    expect(curves.Feet_Position.values).toEqual([0]);
    expect(warnings).toMatch('neither foot');
  });

  test('says that a rig has no feet: a skip, or an error for a clip that was named', () => {
    const asset = assetOf(ROOT_ONLY, { 'root.z': [0, 1] });
    expect(run(asset, 'feet-position').report).toMatchObject({
      status: 'skipped',
      reason: expect.stringMatching('no feet'),
    });
    expect(() => run(asset, 'feet-position', {}, 'clip')).toThrow(
      'clip "clip": feet-position cannot apply: the rig has no feet',
    );
  });
});
