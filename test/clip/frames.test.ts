import { expect, test } from 'vitest';
import { createClip } from '../../src/clip/clip.js';
import { detectFps, gridTimes, timeOfFrame } from '../../src/clip/frames.js';
import { tabulate } from '../../src/math/series.js';

const fpsOf = (...tracks) =>
  detectFps(
    createClip(
      '',
      tracks.map((times) => ({ times: Float32Array.from(times) })),
    ),
  );
const dense = (fps, count, start = 0) => tabulate(count, (i) => start + i / fps);
const onFrames = (fps, frames) => frames.map((frame) => frame / fps);

test.each([12, 24, 25, 30, 60, 100, 120, 240])('finds %d fps in dense keys, wherever they start', (fps) => {
  expect([fpsOf(dense(fps, 40)), fpsOf(dense(fps, 40, 7.013)), fpsOf([0, 1], dense(fps, 5))]).toEqual([fps, fps, fps]);
});

test.each([
  ['thinned keys', onFrames(24, [0, 1, 4, 9, 11, 20, 31]), 24],
  ['thinned keys with no neighbours', onFrames(30, [0, 2, 7, 12, 19, 30]), 30],
  ['keys mostly on every other frame', onFrames(60, [0, 2, 4, 6, 9, 11, 13, 15]), 60],
  ['two takes joined off the grid', [...dense(24, 17), ...dense(24, 8, 20.8 / 24)], 24],
  ['frames stretched to fit a length', dense(31.2, 14), 31.2],
  ['a last key within a frame', [...dense(24, 20), 19.4 / 24], 24],
  ['every key doubled', dense(24, 20).flatMap((time) => [time, time]), 24],
  ['sparse keys', [0, 0.5, 1.25, 2], 30],
  ['two keys a tenth of a second apart', [0, 0.1], 30],
  ['two keys a frame apart', [0, 1 / 24], 24],
  ['one key', [3], 30],
  ['NTSC', dense(30000 / 1001, 300), 29.97],
  ['NTSC film', dense(24000 / 1001, 300), 23.976],
  ['three hours', dense(120, 3 * 3600 * 120), 120],
])('%s', (_, times, fps) => {
  expect(fpsOf(times)).toBe(fps);
});

test('an hour of NTSC stays within a twentieth of a frame', () => {
  expect(Math.abs(fpsOf(dense(30000 / 1001, 108_000)) - 30000 / 1001) * 3600).toBeLessThan(0.05);
});

test('a grid ends at the duration, without a sliver', () => {
  expect(gridTimes(0.25, 10)).toEqual([0, 0.1, 0.2, 0.25]);
  expect(gridTimes(0.2001, 10)).toEqual([0, 0.1, 0.2001]);
  expect(gridTimes(0, 30)).toEqual([0]);
  expect(() => gridTimes(14_000, 2000)).toThrow(/over the limit/);
});

test('a frame may be a fraction, but not outside the clip', () => {
  expect(timeOfFrame([0, 1, 3], 1.5, 'Lock')).toBe(2);
  expect(() => timeOfFrame([0, 1, 3], 3, 'Lock')).toThrow(/frames are 0 to 2/);
});
