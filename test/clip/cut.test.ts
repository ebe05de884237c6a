import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createClip, EMPTY_CLIP_DATA } from '../../src/clip/clip.js';
import { cutClip } from '../../src/clip/cut.js';
import { sampleTrack } from '../../src/clip/track.js';
import * as quat from '../../src/math/quat.js';
import { expectClose, keysOf, linear } from '../support/assets.js';

const TIMES = [1, 1.4, 2, 3];
const SHAPES = {
  translation: (i) => [i, i * i, -i],
  rotation: (i) => quat.fromAxisDegrees([0.6, 0.8, 0], 70 * i),
  other: (i) => [i / 3, 1 - i / 3],
};

function trackOf(path, interpolation, times = TIMES) {
  const values = times.flatMap((_, i) => {
    const value = SHAPES[path](i);
    const slope = (phase) => value.map((_, k) => 0.5 * Math.sin(i + k + phase));
    return interpolation === 'CUBICSPLINE' ? [...slope(0), ...value, ...slope(1)] : value;
  });
  const width = SHAPES[path](0).length;
  return {
    bone: 0,
    path,
    interpolation,
    width,
    channel: 3,
    times: new Float32Array(times),
    values: new Float32Array(values),
  };
}

const tracks = Object.keys(SHAPES).flatMap((path) =>
  ['STEP', 'LINEAR', 'CUBICSPLINE'].flatMap((kind) => [
    trackOf(path, kind),
    trackOf(path, kind, [1.5, 2.2]),
    trackOf(path, kind, [2]),
  ]),
);

test('a cut plays as the part that it was cut from, in every interpolation', () => {
  const clip = createClip('clip', tracks);
  const time = fc.integer({ min: 0, max: 40 }).map((step) => step / 20);
  const check = (a, b) => {
    const [from, to] = [Math.min(a, b), Math.max(a, b)];
    const cut = cutClip(clip, from, to);
    expectClose([cut.start, cut.duration], [0, to - from], 1e-6);
    cut.tracks.forEach((track, i) => {
      expect(track).toMatchObject({ channel: 3, interpolation: tracks[i].interpolation });
      const at = [0, 0.137, 0.519, 0.883, 1].map((share) => share * (to - from));
      const expected = at.map((seconds) => [...sampleTrack(tracks[i], 1 + from + seconds)]);
      expectClose(
        at.map((seconds) => sampleTrack(track, seconds)),
        expected,
        5e-5,
      );
    });
  };
  fc.assert(fc.property(time, time, check), { seed: 1, numRuns: 60 });
});

test('a spline of rotations is cut into keys of unit length', () => {
  const [{ values }] = cutClip(createClip('clip', [trackOf('rotation', 'CUBICSPLINE')]), 0.2, 1.5).tracks;
  for (let i = 4; i < values.length; i += 12) expect(Math.hypot(...values.subarray(i, i + 4))).toBeCloseTo(1, 6);
});

test('curves, markers, events and windows are shifted and cut', () => {
  const { data } = cutClip(
    createClip('clip', tracks, {
      ...EMPTY_CLIP_DATA,
      curves: new Map([
        ['Ramp', linear([0, 1, 2], [0, 10, 0])],
        ['Steps', { interpolation: 'STEP', times: [0, 0.5, 1, 1.8], values: [1, 2, 3, 4] }],
        ['Constant', linear([0], [7])],
      ]),
      markers: [0.2, 0.5, 1.2, 1.9].map((time) => ({ name: 'Left', time })),
      events: [
        { name: 'Before', time: 0, duration: 0.5 },
        { name: 'Across', time: 0.2, duration: 1.7, data: 1 },
        { name: 'Hit', time: 1, duration: 0 },
      ],
    }),
    0.5,
    1.5,
  );
  expect([...data.curves.values()].map((curve) => keysOf(curve).flat())).toEqual([
    [0, 5, 0.5, 10, 1, 5],
    [0, 2, 0.5, 3],
    [0, 7],
  ]);
  expect(data.markers.map(({ time }) => time)).toEqual([0, 0.7]);
  expect(data.events).toEqual([
    { name: 'Across', time: 0, duration: 1, data: 1 },
    { name: 'Hit', time: 0.5, duration: 0 },
  ]);
});
