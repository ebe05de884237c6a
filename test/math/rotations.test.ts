import fc from 'fast-check';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import * as affine from '../../src/math/affine.js';
import * as quat from '../../src/math/quat.js';
import { wrapDegrees } from '../../src/math/scalar.js';
import { expectClose } from '../support/assets.js';

const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);
const vector = (min, max) => fc.tuple(between(min, max), between(min, max), between(min, max));
const rotation = fc.tuple(between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)).map(quat.normalize);
const transform = fc.record({ translation: vector(-5, 5), rotation, scale: vector(0.2, 3) });
const check = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 200 });
const inThree = ({ translation, rotation, scale }) =>
  new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale));

test('products and inverses agree with three.js', () => {
  check(transform, transform, (a, b) => {
    const ours = affine.multiply(affine.fromTransform(a), affine.invert(affine.fromTransform(b)));
    expectClose(affine.toMatrix4(ours), inThree(a).multiply(inThree(b).invert()).toArray(), 1e-9);
  });
});

test('decomposing and composing gives the same matrix, reflected ones too', () => {
  check(transform, fc.boolean(), ({ translation, rotation, scale }, reflect) => {
    const matrix = affine.compose(translation, rotation, reflect ? scale.with(1, -scale[1]) : scale);
    expectClose(affine.fromTransform(affine.decompose(matrix)), matrix, 1e-9);
  });
});

test('yaw is positive to the right, and wraps into (-180, 180]', () => {
  expectClose(quat.rotate(quat.fromYawDegrees(90), [0, 0, 1]), [-1, 0, 0]);
  expect([180, -180, 190, 540].map(wrapDegrees)).toEqual([180, 180, -170, 180]);
});
