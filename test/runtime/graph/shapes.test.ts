import { expect, test } from 'vitest';
import { blendShape, SHAPE_NAMES } from '../../../src/runtime/graph/shapes.js';

test.each([
  ['linear', 0.25, 0.25],
  ['cubic', 0.25, 0.15625],
  ['sine', 1 / 3, 0.25],
  ['easeIn', 0.5, 0.25],
  ['easeIn3', 0.5, 0.125],
  ['easeOut', 0.5, 0.75],
  ['easeOut4', 0.5, 0.9375],
  ['quad', 0.25, 0.125],
  ['quad', 0.75, 0.875],
  ['inOut5', 0.25, 1 / 64],
  ['expIn', 0.8, 0.25],
  ['expOut', 0.2, 0.75],
  // Half way along a Hermite segment: the mean of its ends, plus width × (first slope − last slope)/8.
  ['ChangeStance', 0.2, 0.2 - (0.4 * 2.73) / 8],
  ['AimIn', 0.198, 0.247],
  ['AimOut', 0.75, 0.75 + (0.5 * 3.12) / 8],
  ['SwitchIn', 0.2, 0],
  ['SwitchOut', 0.35, 0.6],
  ['SwitchOut', 0.7, 1],
  ['Camera1', 0.3, 0.25],
  ['Camera2', 0.3 / 1.75, 0.2],
  ['lin 2:0, 4:0.8, 6:1', 0.25, 0.4],
  ['lin 0:-1, 1:3', 0.75, 1],
])('%s at %f is %f', (shape, progress, weight) => {
  expect(blendShape(shape)(progress)).toBeCloseTo(weight, 9);
});

test.each(SHAPE_NAMES)('%s rises from 0 to 1', (name) => {
  const weights = Array.from({ length: 101 }, (_, i) => blendShape(name)(i / 100));
  expect([weights[0], weights[100]]).toEqual([0, 1]);
  expect(weights).toEqual(weights.toSorted((a, b) => a - b));
});

test('a bad shape is told with its remedy', () => {
  expect(() => blendShape('cubik')).toThrow('unknown shape "cubik". Did you mean "cubic"?');
  expect(() => blendShape('lin 0:1')).toThrow('has one key');
  expect(() => blendShape('0:0, 1:1')).toThrow('does not begin with step, lin or cub');
});
