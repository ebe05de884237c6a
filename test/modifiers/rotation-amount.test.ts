import { describe, expect, test } from 'vitest';
import * as quat from '../../src/math/quat.js';
import { sum } from '../../src/math/series.js';
import { build, contained, humanRows, UNREAL } from '../rig/build.js';
import { assetOf, expectClose, frames, mannequin, ROOT_ONLY, run } from '../support/assets.js';

const YAWS = [170, 178, -172, -168];
const turning = (fps = 30) => assetOf(ROOT_ONLY, { 'root.yaw': YAWS }, { fps });
const amount = (asset, options?) => run(asset, 'rotation-amount', options).curves.RotationAmount.values;
const speed = (asset, options?) =>
  run(asset, 'rotation-amount', { naming: 'refactored', ...options }).curves.RotationYawSpeed.values;

describe('rotation-amount', () => {
  test.each([
    [30, 1, [8, 10, 4, 0], [0, 240, 300, 120]],
    [30, -2, [0, -16, -20, -8], [0, -480, -600, -240]],
    [60, 1, [16, 20, 8, 0], [0, 480, 600, 240]],
    [30, 0, [0, 0, 0, 0], [0, 0, 0, 0]],
  ])('at %d fps and rate %d, across 180 degrees', (fps, rateScale, amounts, speeds) => {
    expectClose(amount(turning(fps), { rateScale }), amounts);
    expectClose(speed(turning(fps), { rateScale }), speeds);
  });

  test("counts in the clip's own frames when asked", () => {
    expectClose(amount(turning(60), { referenceFps: 'clip' }), [8, 10, 4, 0]);
  });

  test('a right turn is positive', () => {
    const asset = assetOf(ROOT_ONLY, {
      'root.rotation': [
        [0, 0, 0, 1],
        [0, -0.7071, 0, 0.7071],
      ],
    });
    expectClose(amount(asset), [90, 0]);
  });

  test("a loop's spare key copies the opposite end", () => {
    expectClose(amount(turning(), { loop: true }), [8, 10, 4, 8]);
    expectClose(speed(turning(), { loop: true }), [120, 240, 300, 120]);
  });

  test('q next to -q, a late first key and a turned, scaled parent change nothing', () => {
    const tilt = quat.fromAxisDegrees([1, 0, 0], -90);
    const keys = YAWS.map((yaw) => quat.multiply(quat.invert(tilt), quat.multiply(quat.fromYawDegrees(yaw), tilt)));
    const asset = assetOf(contained(ROOT_ONLY, tilt, 0.01), { 'root.rotation': keys }, { start: 2 });
    const { values } = asset.clips[0].tracks[0];
    for (let i = 4; i < 8; i++) values[i] *= -1;
    const curve = run(asset, 'rotation-amount').curves.RotationAmount;
    expectClose(curve.values, [8, 10, 4, 0]);
    expectClose(curve.times, [0, 1 / 30, 2 / 30, 0.1]);
  });

  test('takes the turn from the hips of a rig with no root, and none from a somersault', () => {
    const skeleton = build(humanRows(UNREAL, null));
    const flip = (time) =>
      quat.multiply(quat.fromYawDegrees(40 * time), quat.fromAxisDegrees(normalized([1, 0, 0.2]), 360 * time));
    expect(sum(amount(assetOf(skeleton, { 'pelvis.rotation': frames(1, flip) }), { loop: false }))).toBeCloseTo(40, 2);
  });

  test('reads another bone, under another name', () => {
    const asset = assetOf(build(humanRows()), { 'head.yaw': [0, -5, -15] });
    expectClose(
      run(asset, 'rotation-amount', { bone: 'head', curve: 'Look', loop: false }).curves.Look.values,
      [-5, -10, 0],
    );
    expect(() => run(asset, 'rotation-amount', { bone: 'haed' })).toThrow('unknown bone "haed". Did you mean "head"?');
  });

  test('warns of a root that does not rotate, and skips a single pose', async () => {
    expect(run(await mannequin(), 'rotation-amount', {}, 'Idle').warnings).toMatch('does not rotate');
    expect(run(assetOf(ROOT_ONLY, { 'root.yaw': [10] }), 'rotation-amount').report.reason).toMatch('single pose');
  });
});

function normalized(v) {
  return v.map((component) => component / Math.hypot(...v));
}
