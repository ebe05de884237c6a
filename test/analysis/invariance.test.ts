import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadPreset } from '../../src/bake/preset.js';
import { withTracks } from '../../src/clip/clip.js';
import { gridTimes } from '../../src/clip/frames.js';
import { createTrack, sampleTrack } from '../../src/clip/track.js';
import * as quat from '../../src/math/quat.js';
import { sum } from '../../src/math/series.js';
import { MODIFIERS } from '../../src/modifiers/registry.js';
import { contained, mapBones } from '../rig/build.js';
import { expectClose, mannequin, runSteps } from '../support/assets.js';

const NAMES = ['Walk_F', 'Run_F', 'Walk_Start_F', 'Walk_Stop_F', 'Turn_L90'];
const whole = await mannequin();
const original = { ...whole, clips: whole.clips.filter(({ name }) => NAMES.includes(name)) };
const steps = loadPreset('auto', MODIFIERS);

function measure(asset) {
  return runSteps(asset, steps).asset.clips.map(({ data, duration }) => {
    const distances = data.curves.get('Distance')?.values ?? [0];
    const amounts = data.curves.get('RotationAmount')?.values ?? [0];
    // A footfall just before a loop's seam is one just after it.
    const timesOf = (name) =>
      data.events
        .filter((event) => event.name === name)
        .map(({ time }) => (time > duration - 0.05 ? time - duration : time));
    return {
      curves: [...data.curves.keys()],
      length: distances.at(-1) - distances[0],
      turn: data.curves.get('RemainingTurnYaw')?.values[0] ?? 0,
      // Keys count in frames of 1/30 s, however many there are.
      keyedTurn: sum(amounts) * 30 * (data.curves.get('RotationAmount')?.times[1] ?? 0),
      strikes: ['Footstep_L', 'Footstep_R'].map(timesOf),
    };
  });
}

const expected = measure(original);

function resampled(clip, fps) {
  const times = gridTimes(clip.duration, fps);
  return withTracks(
    clip,
    clip.tracks.map((track) =>
      createTrack(
        track.bone,
        track.path,
        times,
        times.map((time) => sampleTrack(track, time)),
      ),
    ),
  );
}

test('a rig that is rotated, scaled, renamed or resampled bakes the same motion', () => {
  const change = fc.record({
    yaw: fc.integer({ min: -180, max: 180 }),
    tilt: fc.constantFrom(0, -90, 90, 180),
    scale: fc.constantFrom(0.3, 0.5, 1, 2.5),
    salt: fc.option(fc.nat(1000)),
    fps: fc.constantFrom(24, 25, 30, 50, 60, 120),
  });
  const holds = ({ yaw, tilt, scale, salt, fps }) => {
    const rotation = quat.multiply(quat.fromAxisDegrees([1, 0, 0], tilt), quat.fromYawDegrees(yaw));
    const named =
      salt === null
        ? original.skeleton
        : mapBones(original.skeleton, (_, i) => ({ name: `n${(i * 7919 + salt) % 10007}` }));
    const clips = original.clips.map((clip, i) => ({ ...resampled(clip, fps), name: `c${i}` }));
    measure({ skeleton: contained(named, rotation, scale), clips }).forEach((found, i) => {
      expect(found.curves).toEqual(expected[i].curves);
      expectClose(found.length / scale, expected[i].length, 2e-3);
      expectClose([found.turn, found.keyedTurn], [expected[i].turn, expected[i].keyedTurn], 0.1);
      expectClose(found.strikes, expected[i].strikes, 1 / Math.min(30, fps));
    });
  };
  expect(expected.map(({ length, turn }) => Math.abs(length) + Math.abs(turn) > 1)).toEqual(NAMES.map(() => true));
  fc.assert(fc.property(change, holds), { seed: 7, numRuns: 25 });
});
