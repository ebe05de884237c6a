import { expect, test } from 'vitest';
import { sampleBone } from '../../src/clip/sampling.js';
import {
  assetOf,
  expectClose,
  frames,
  keysOf,
  linear,
  mannequin,
  motionOf,
  ROOT_ONLY,
  run,
} from '../support/assets.js';

const SOURCE = assetOf(
  ROOT_ONLY,
  { 'root.z': frames(2, (time) => time) },
  {
    start: 1,
    curves: {
      Distance: linear([0, 2], [0, 2]),
      RemainingTurnYaw: linear([0, 2], [90, 0]),
      Other: linear([0, 2], [0, 2]),
    },
    declared: { loop: true, kind: 'cycle', speed: 1, turn: 90, rateScale: 2 },
  },
);

test.each([
  { start: 0.5, end: 1.5 },
  { startFrame: 15, endFrame: 45 },
])('%o keeps that second', (options) => {
  const { clip, curves } = run(SOURCE, 'trim', options);
  expectClose([clip.start, clip.duration, sampleBone(ROOT_ONLY, clip, 0, 0).translation[2]], [0, 1, 0.5], 1e-6);
  expectClose(
    Object.values(curves).map((curve) => keysOf(curve).flat()),
    [
      [0, 0, 1, 1],
      [0, 45, 1, 0],
      [0, 0.5, 1, 1.5],
    ],
  );
  expect(clip.data.declared).toEqual({ rateScale: 2 });
});

test.each([
  [{}, /nothing to trim to/],
  [{ start: 1, startFrame: 3 }, /not both/],
  [{ start: 1, end: 0.5 }, /lies after the end/],
  [{ endFrame: 61 }, /endFrame 61 is past its end, which is frame 60/],
  [{ cycle: true }, /no feet/],
])('%o is refused', (options, message) => {
  expect(() => run(SOURCE, 'trim', options, 'clip')).toThrow(message);
});

test('a clip that is one cycle is left alone, and one without any is refused', async () => {
  const asset = await mannequin();
  expect(run(asset, 'trim', { cycle: true }, 'Walk_F').report.reason).toBe('it is one cycle already');
  expect(() => run(asset, 'trim', { cycle: true }, 'Idle')).toThrow(/no whole gait cycle/);
});

test('a cut between frames keeps the frame rate', async () => {
  const source = await mannequin();
  for (const start of [0.01, 0.11, 0.125])
    expect(motionOf(run(source, 'trim', { start, end: 0.9 }, 'Walk_F').asset, 'Walk_F').fps).toBe(30);
});
