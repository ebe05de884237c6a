import { describe, expect, test } from 'vitest';
import { curveValueAt } from '../../src/math/curve.js';
import { assetOf, FREE_FEET, ROOT_ONLY, run } from '../support/assets.js';

const crossing = (gaps, options = {}, keys = {}) => {
  const asset = assetOf(FREE_FEET, { 'foot_l.x': gaps.map((gap) => gap - 0.1), ...keys });
  const [curve] = Object.values(run(asset, 'feet-crossing', { loop: false, ...options }).curves);
  return gaps.map((_, i) => curveValueAt(curve, i / 30 + 1e-4));
};

describe('feet-crossing', () => {
  test('crossed feet must part by the hysteresis', () => {
    expect(crossing([0.2, -0.05, 0.01, 0.1])).toEqual([0, 1, 1, 0]);
    expect(crossing([0.2, -0.05, 0.01, 0.1], { hysteresis: 0 })).toEqual([0, 1, 0, 0]);
    expect(crossing([0.2, 0, 0, 0.1])).toEqual([0, 0, 0, 0]);
  });

  test('a loop starts in the state that it ends in', () => {
    expect(crossing([0.01, 0.2, -0.05, 0.01], { loop: true })).toEqual([1, 0, 1, 1]);
    expect(crossing([0.01, 0.2, -0.05, 0.01])).toEqual([0, 0, 1, 1]);
  });

  test('left turns with the character, from any heading', () => {
    expect(crossing([0.2, -0.05, 0.01, 0.1], {}, { 'root.yaw': [150, 190, 230, 270] })).toEqual([0, 1, 1, 0]);
  });

  test('a clip in place faces forward, even with its root held aside', () => {
    const keys = { 'root.yaw': [-60, -60, -60], 'foot_l.z': [0.3, -0.3, 0.3] };
    expect(crossing([0.2, 0.2, 0.2], {}, keys)).toEqual([0, 1, 0]);
  });

  test('has both names, and skips a rig without feet', () => {
    const { curves } = run(assetOf(FREE_FEET, { 'foot_l.x': [0.1, 0.1] }), 'feet-crossing', { naming: 'refactored' });
    expect(curves).toEqual({ FeetCrossing: { interpolation: 'STEP', times: [0], values: [0] } });
    expect(run(assetOf(ROOT_ONLY, { 'root.z': [0, 1] }), 'feet-crossing').report.reason).toMatch('no feet');
  });
});
