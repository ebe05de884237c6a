import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { curveValueAt, linearCurve, stepCurve } from '../../../src/math/curve.js';
import {
  aboutY,
  arenaOf,
  between,
  curvesOf,
  expectJoints,
  flat,
  forRandomPoses,
  joint,
  jointsOf,
  poseOf,
  yawOf,
} from '../../support/poses.js';

const clipOf = (times, frames, curves = {}, duration = times.at(-1)) => ({
  name: 'Clip',
  duration,
  times: Float32Array.from(times),
  frames: flat(frames.flat()),
  curves: new Map(Object.entries(curves)),
});
const atX = (x) => [joint(aboutY(0), [x, 0, 0])];

function reader(arena, clip, read) {
  const [sampler, out] = [arena.createSampler(clip), arena.createPose()];
  return (seconds) => {
    sampler.sample(out, seconds);
    return read(out);
  };
}

describe('a sampler', () => {
  it('follows the slerp of three.js between any two keys', () => {
    forRandomPoses(({ arena, a, b, c, alpha }) => {
      const pose = reader(arena, clipOf([0, 0.1, 2.1], [c, a, b]), (out) => out)(0.1 + 2 * alpha);
      const expected = a.map(({ t, q, s }, i) => ({
        t: t.clone().lerp(b[i].t, alpha),
        q: q.clone().slerp(b[i].q, alpha),
        s: s.clone().lerp(b[i].s, alpha),
      }));
      expectJoints(pose, expected, 4.4e-4);
    });
  });

  it.each([
    [5, 0.002],
    [14.9, 0.005],
    [60, 0.005],
    [120, 0.005],
    [179, 0.05],
  ])('turns evenly between keys %d degrees apart', (degrees, tolerance) => {
    const clip = clipOf([0, 1], [[joint()], [joint(aboutY(degrees))]]);
    const yawAt = reader(arenaOf([-1]), clip, (out) => yawOf(jointsOf(out)[0]));
    for (let t = 0; t <= 1; t += 1 / 64) expect(Math.abs(yawAt(t) - degrees * t)).toBeLessThan(tolerance);
  });

  it('keeps rotations of unit length between close keys', () => {
    const clip = clipOf([0, 1], [[joint(aboutY(30))], [joint(aboutY(44))]]);
    expect(reader(arenaOf([-1]), clip, (out) => jointsOf(out)[0].q.length())(0.5)).toBeCloseTo(1, 6);
  });

  it('steps at a doubled time, and holds outside its keys', () => {
    const clip = clipOf([0, 0.1, 0.1, 0.5, 0.5], [0, 1, 5, 9, 20].map(atX), {}, 2);
    const xAt = reader(arenaOf([-1]), clip, (out) => +out.joints[0].toFixed(3));
    expect([-1, 0.099, 0.1, 0.3, 0.5, 1, 9, 0.05, Number.NaN].map(xAt)).toEqual([0, 0.99, 5, 7, 20, 20, 20, 0.5, 0]);
  });

  it('reads curves at their own keys, in any order of times', () => {
    const keys = fc.uniqueArray(fc.integer({ min: 0, max: 90 }), { minLength: 1, maxLength: 40 });
    const onKey = fc.integer({ min: 0, max: 90 }).map((frame) => frame / 30);
    const property = fc.property(keys, fc.array(fc.oneof(onKey, between(0, 3)), { minLength: 20 }), (frames, reads) => {
      const times = frames.map((frame) => frame / 30).sort((x, y) => x - y);
      const values = frames.map(Math.sin);
      const curves = { Linear: linearCurve(times, values), Step: stepCurve(times, values) };
      const arena = arenaOf([]);
      const read = reader(arena, clipOf([], [], curves, 3), (out) => curvesOf(arena, out));
      for (const seconds of reads) {
        expect(read(seconds).Linear).toBeCloseTo(curveValueAt(curves.Linear, seconds), 4);
        expect(read(seconds).Step).toBeCloseTo(curveValueAt(curves.Step, seconds), 4);
      }
    });
    fc.assert(property, { seed: 6, numRuns: 40 });
  });

  it('leaves only its own curves in the pose', () => {
    const arena = arenaOf([-1]);
    const curves = { Flat: linearCurve([0, 1], [2, 2]), Empty: linearCurve([], []), Long: linearCurve([0, 4], [0, 4]) };
    const sampler = arena.createSampler(clipOf([0], [atX(3)], curves, 1));
    const out = poseOf(arena, [], { Stale: 1 });
    sampler.sample(out, 2);
    expect([out.joints[0], curvesOf(arena, out)]).toEqual([3, { Flat: 2, Long: 1 }]);
  });

  it('is smooth at the end of an hour', () => {
    const frames = Array.from({ length: 3601 }, (_, second) => second);
    const xAt = reader(
      arenaOf([-1]),
      clipOf(
        frames,
        frames.map((i) => atX(i % 2)),
      ),
      (out) => out.joints[0],
    );
    expect(xAt(3598.123456)).toBeCloseTo(0.123456, 6);
  });

  it('stores frames once for hundreds of clips that share them', () => {
    const arena = arenaOf([-1]);
    const clip = clipOf([...Array(1000).keys()], [...Array(1000).keys()].map(atX));
    const samplers = Array.from({ length: 300 }, () => arena.createSampler({ ...clip }));
    const out = arena.createPose();
    samplers[299].sample(out, 7.5);
    expect(out.joints[0]).toBe(7.5);
    expect(out.address).toBeLessThan(2e6);
  });

  it('refuses a clip of another skeleton', () => {
    expect(() => arenaOf([-1, 0]).createSampler(clipOf([0], [atX(0)]))).toThrow('"Clip" was not compiled for');
  });
});
