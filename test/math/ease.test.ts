import { expect, test } from 'vitest';
import { ease, easeAngle, map, stepAngle } from '../../src/math/ease.js';
import { forwardPart, headingOf, rightPart, setFromParts } from '../../src/math/heading.js';

test('map holds outside its range, which may run downward or be empty', () => {
  expect([0, -7.5, -20].map((speed) => map(speed, -5, -10, 0, 1))).toEqual([0, 0.5, 1]);
  expect([1, 2, 3].map((value) => map(value, 2, 2, 10, 20))).toEqual([10, 20, 20]);
});

test('ease closes a share of the gap, never overshoots, and arrives', () => {
  expect(ease(2, 10, 5, 0.05)).toBe(4);
  expect(ease(2, 10, 5, 3)).toBe(10);
  expect(ease(10 - 1e-6, 10, 5, 0.05)).toBe(10);
});

test('angles go the short way round', () => {
  expect(easeAngle(170, -150, 5, 0.1)).toBe(-170);
  expect(stepAngle(-175, 100, 100, 0.1)).toBe(175);
  expect(stepAngle(-175, 178, 100, 0.1)).toBe(178);
});

test.each([ease, easeAngle, stepAngle])('%o stays with no time, and arrives with no rate', (move) => {
  expect(move(10, 50, 0, 0)).toBe(10);
  expect(move(10, 50, 0, 0.01)).toBe(50);
});

test('yaw grows to the right, toward −X', () => {
  expect([headingOf(0, 1), headingOf(-1, 0), headingOf(1, 0), headingOf(0, -1)]).toEqual([0, 90, -90, 180]);
  const out = new Float64Array(3);
  setFromParts(out, 2, 3, 90);
  expect([...out]).toEqual([expect.closeTo(-2), 0, expect.closeTo(-3)]);
  expect([forwardPart(-2, -3, 90), rightPart(-2, -3, 90)]).toEqual([expect.closeTo(2), expect.closeTo(3)]);
});
