import { describe, expect, test } from 'vitest';
import * as quat from '../../src/math/quat.js';
import { assetOf, expectClose, FREE_FEET, keysOf, ROOT_ONLY, run } from '../support/assets.js';

const bake = (keys, options = {}, skeleton = ROOT_ONLY, settings = {}) =>
  run(assetOf(skeleton, keys, { fps: 10 }), 'motion-curve', { sampleRate: 10, loop: false, ...options, ...settings });
const values = (keys, options?, skeleton?) => Object.values(bake(keys, options, skeleton).curves)[0].values;
const FORWARD = { 'root.z': [0, 0.1, 0.3] };

describe('motion-curve', () => {
  test('a speed has no key at 0, except in a loop', () => {
    const { root_translation_speed_Z: curve } = bake(FORWARD, { type: 'translation_speed' }).curves;
    expectClose(keysOf(curve), [
      [0.1, 1],
      [0.2, 2],
    ]);
    expect(curve.unit).toBe('m/s');
    expectClose(values(FORWARD, { type: 'translation_speed', normalize: true }), [0.5, 1]);
    expectClose(values(FORWARD, { type: 'translation_speed', loop: true }), [2, 1, 2]);
    expectClose(
      values(
        {
          'root.translation': [
            [0, 0, 0],
            [0.3, 9, -0.4],
          ],
        },
        { type: 'translation_speed', axis: 'xz' },
      ),
      [5],
    );
  });

  test('a rotation is unwrapped: yaw about y, right-handed about x', () => {
    const turn = { 'root.yaw': [0, 100, 200, 150] };
    expectClose(values(turn, { type: 'rotation', axis: 'y' }), [0, 100, 200, 150]);
    for (const axis of ['y', 'xyz'])
      expectClose(values(turn, { type: 'rotation_speed', axis }), [1000, 1000, 500], 0.01);
    const pitch = { 'root.rotation': [0, 30].map((degrees) => quat.fromAxisDegrees([1, 0, 0], degrees)) };
    expectClose(values(pitch, { type: 'rotation', axis: 'x' }), [0, 30]);
    expectClose(
      values(
        {
          'root.scale': [
            [1, 1, 1],
            [1, 2, 1],
          ],
        },
        { type: 'scale', axis: 'y' },
      ),
      [1, 2],
    );
  });

  test('measures in each space', () => {
    const keys = { 'root.z': [1, 2], 'root.yaw': [-90, -90], 'foot_l.z': [0.2, 0.5] };
    const foot = (options) => values(keys, { bone: 'foot_l', ...options }, FREE_FEET);
    expectClose(foot({}), [0.9, 1.9]);
    expectClose(foot({ space: 'local' }), [0.2, 0.5]);
    expectClose(foot({ relativeToFirstFrame: true }), [0, 0.3]);
    expectClose(foot({ relativeTo: 'foot_r', axis: 'x' }), [0.2, 0.2]);
    expectClose(foot({ space: 'relative', relativeTo: 'foot_r', axis: 'x', relativeToFirstFrame: true }), [0.2, -0.8]);
  });

  test('the root is the trajectory, where the hips carry it', () => {
    expectClose(
      values({ 'pelvis.z': [0, 1, 2], 'foot_l.z': [0, 1, 2], 'foot_r.z': [0, 1, 2] }, {}, FREE_FEET),
      [0, 1, 2],
    );
  });

  test('drops the sign, then does the arithmetic, then normalizes', () => {
    const keys = { 'root.z': [-4, 1, 2] };
    expectClose(values(keys, { absolute: true, op: 'subtract', operand: 2, normalize: true }), [1, 0.5, 0]);
    expectClose(
      ['add', 'multiply', 'divide'].map((op) => values(keys, { op, operand: 2 })[0]),
      [-2, -8, -2],
    );
    expect(values(keys, { axis: 'x', normalize: true })).toEqual([0, 0, 0]);
  });

  test.each([
    [{ op: 'divide', operand: 0 }, 'divide by 0'],
    [{ op: 'add' }, '"operand"'],
    [{ axis: 'xz' }, 'x, y or z'],
    [{ type: 'rotation_speed', axis: 'xz' }, 'x, y, z or xyz'],
    [{ space: 'relative' }, '"relativeTo"'],
    [{ bone: 'rot' }, 'Did you mean "root"'],
  ])('refuses %j', (options, message) => {
    expect(() => bake(FORWARD, options)).toThrow(message);
  });

  test('a pose has a position and no speed', () => {
    expectClose(values({ 'root.z': [2] }), [2]);
    expect(bake({ 'root.z': [2] }, { type: 'translation_speed' }).report.reason).toMatch('single pose');
  });
});
