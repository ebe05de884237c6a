import { expect, test } from 'vitest';
import { createTrack, sampleTrack } from '../../src/clip/track.js';

const near = (values) => values.map((value) => expect.closeTo(value, 6));
const ramp = createTrack(
  0,
  'translation',
  [1, 2, 4],
  [
    [0, 0, 0],
    [2, 0, 0],
    [2, 8, 0],
  ],
);

test('LINEAR blends between keys and holds outside them', () => {
  expect([0, 1.5, 3, 9].map((time) => sampleTrack(ramp, time))).toEqual([
    [0, 0, 0],
    [1, 0, 0],
    [2, 4, 0],
    [2, 8, 0],
  ]);
});

test('STEP changes on the frame whose 32-bit time was rounded up', () => {
  const track = { ...createTrack(0, 'other', [0, 0.1], [[0], [1]]), interpolation: 'STEP' };
  expect(track.times[1]).toBeGreaterThan(0.1);
  expect([0.099, 0.1].map((time) => sampleTrack(track, time))).toEqual([[0], [1]]);
});

test('CUBICSPLINE reproduces a cubic', () => {
  // t³ from 1 to 3, whose slopes are 3 and 27.
  const values = Float32Array.of(99, 1, 3, 27, 27, 99);
  const track = { ...createTrack(0, 'other', [1, 3], [[0], [0]]), interpolation: 'CUBICSPLINE', values };
  expect([1, 1.5, 2, 3].flatMap((time) => sampleTrack(track, time))).toEqual(near([1, 3.375, 8, 27]));
});

test('rotations take the short way at an even rate, and come out at unit length', () => {
  const values = Float32Array.of(0, 0, 0, 1, 0, -Math.SQRT1_2, 0, -Math.SQRT1_2);
  const track = { bone: 0, path: 'rotation', interpolation: 'LINEAR', width: 4, times: Float32Array.of(0, 1), values };
  expect(sampleTrack(track, 0.25)).toEqual(near([0, Math.sin(Math.PI / 16), 0, Math.cos(Math.PI / 16)]));
  expect(sampleTrack({ ...track, values: values.map((value) => 2 * value) }, 0)).toEqual([0, 0, 0, 1]);
});

test('two keys at one time are a jump', () => {
  const track = createTrack(0, 'other', [0, 1, 1, 2], [[0], [1], [5], [7]]);
  expect([0.5, 1, 1.5].flatMap((time) => sampleTrack(track, time))).toEqual([0.5, 5, 6]);
});

test('new rotation keys are put in one hemisphere', () => {
  expect(
    createTrack(
      0,
      'rotation',
      [0, 1],
      [
        [0, 0, 0, 1],
        [0, 0, 0, -1],
      ],
    ).values[7],
  ).toBe(1);
});
