import { expect, test } from 'vitest';
import { keyedCurve } from '../../src/math/keyed-curve.js';

test('steps hold, lines join, and both keep their end values', () => {
  expect([-1, 2.09, 2.1, 9].map(keyedCurve('step 0:20, 2.1:7.5'))).toEqual([20, 20, 7.5, 7.5]);
  expect([0, 1.5, 2.5, 4].map(keyedCurve('lin 1:15, 2:12.5, 3:5'))).toEqual([15, 13.75, 8.75, 5]);
  expect(keyedCurve('lin 3:7')(0)).toBe(7);
});

test('a cubic through the values and slopes of x³ is x³', () => {
  const cube = keyedCurve('cub -1:-1/3, 0:0, 2:8/12');
  for (const x of [-0.7, 0.3, 1, 1.9]) expect(cube(x)).toBeCloseTo(x ** 3, 12);
  expect([cube.firstX, cube.lastX]).toEqual([-1, 2]);
});

test('a corner has a slope on each side', () => {
  expect([0.5, 1.5].map(keyedCurve('cub 0:0/1, 1:1/1/0, 2:1'))).toEqual([0.5, 1]);
});

test.each([
  ['0:0, 1:1', 'does not begin with step, lin or cub'],
  ['lin 0:0, 1', 'has a key, "1", that is not'],
  ['lin 0:1e999', 'has a key'],
  ['cub 1:0, 1:1', 'not in rising order'],
])('refuses %s', (text, message) => {
  expect(() => keyedCurve(text)).toThrow(message);
});
