import { describe, expect, test } from 'vitest';
import { assetOf, linear, ROOT_ONLY, run } from '../support/assets.js';

const asset = assetOf(ROOT_ONLY, { 'root.z': [0, 0, 0] }, { curves: { Layering_Legs: linear([0], [0]) } });

describe('layering-curves', () => {
  test('v4 adds 17 curves of three keys at 1, and leaves the one that exists', () => {
    const { curves, report } = run(asset, 'layering-curves');
    expect(report.curves.map((name) => curves[name].values)).toEqual(Array(17).fill([1, 1, 1]));
    expect(report.curves).toEqual(
      expect.arrayContaining(['Layering_Arm_R_LS', 'Enable_HandIK_L', 'HipOrientation_Bias']),
    );
    expect(curves.Layering_Legs.values).toEqual([0]);
    expect(report.kept).toEqual(['Layering_Legs']);
  });

  test('refactored with slots adds 25 one-key curves', () => {
    const { curves, report } = run(asset, 'layering-curves', { naming: 'refactored', slots: true });
    expect(report.curves.map((name) => curves[name].values)).toEqual([...Array(19).fill([0]), ...Array(6).fill([1])]);
    expect(report.curves).toEqual(expect.arrayContaining(['ViewBlock', 'LayerArmLeftLocalSpace', 'LayerLegsSlot']));
  });

  test('values are not clamped', () => {
    const options = { names: ['Layering_Legs'], value: -1, override: true, keyEachFrame: false };
    expect(run(asset, 'layering-curves', options).curves).toEqual({ Layering_Legs: linear([0], [-1]) });
  });

  test('v4 has no slots', () => {
    expect(() => run(asset, 'layering-curves', { slots: true })).toThrow('only ALS-Refactored');
  });
});
