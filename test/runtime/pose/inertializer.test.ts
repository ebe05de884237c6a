import { describe, expect, it } from 'vitest';
import {
  aboutY,
  arenaOf,
  curvesOf,
  expectJoints,
  forRandomPoses,
  joint,
  jointsOf,
  poseOf,
  yawOf,
} from '../../support/poses.js';

/** Bollo's quintic, in seconds. */
function quintic(x0, velocity, duration, t) {
  const v = Math.min(0, velocity);
  const T = v < 0 ? Math.min(duration, (-5 * x0) / v) : duration;
  const a = Math.max(0, (-8 * v * T - 20 * x0) / T ** 2);
  const A = -(a * T ** 2 + 6 * v * T + 12 * x0) / (2 * T ** 5);
  const B = (3 * a * T ** 2 + 16 * v * T + 30 * x0) / (2 * T ** 4);
  const C = -(3 * a * T ** 2 + 12 * v * T + 20 * x0) / (2 * T ** 3);
  return t >= T ? 0 : A * t ** 5 + B * t ** 4 + C * t ** 3 + (a / 2) * t ** 2 + v * t + x0;
}

/** Feeds one number to every kind of channel, checks that they agree, and returns it as it comes out. */
function channels() {
  const arena = arenaOf([-1]);
  const inertializer = arena.createInertializer([arena.curveSlot('Bypassed')]);
  const step = (x, dt, request = 0) => {
    const curves = { Up: x, Down: -x, Bypassed: x };
    const pose = poseOf(arena, [joint(aboutY(20 + 100 * x), [0.6 * x, 0, -0.8 * x], [1, 3 + x, 1])], curves);
    inertializer.apply(pose, dt, request);
    const [out] = jointsOf(pose);
    const { Up, Down, Bypassed } = curvesOf(arena, pose);
    for (const other of [-Down, out.t.x / 0.6, out.t.z / -0.8, out.s.y - 3, (yawOf(out) - 20) / 100]) {
      expect(other).toBeCloseTo(Up, 4);
    }
    expect(Bypassed).toBeCloseTo(x, 4);
    return Up;
  };
  return { step, inertializer };
}

describe('an inertializer', () => {
  it('is half way at half time, from rest', () => {
    const { step } = channels();
    step(1, 0.1);
    expect([step(0, 0.25, 0.5), step(0, 0.25), step(0, 0.25)]).toEqual([0.5, 0, 0]);
  });

  it.each([
    ['moving away', 0.9],
    ['closing slowly', 1.02],
    ['closing briskly', 1.12],
    ['closing so fast that it ends early', 1.5],
  ])('follows the quintic when %s', (_, older) => {
    const { step } = channels();
    step(older, 0.5);
    step(1, 0.02);
    for (let tick = 1; tick <= 20; tick++) {
      const x = step(0, 0.03, tick === 1 ? 0.5 : 0);
      expect(x).toBeCloseTo(quintic(1, (1 - older) / 0.02, 0.5, tick * 0.03), 4);
      expect(x).toBeGreaterThanOrEqual(0);
    }
  });

  it('starts a second request from its present output', () => {
    const { step } = channels();
    step(1, 0.1);
    const [older, last] = [step(0, 0.1, 0.5), step(0, 0.1)];
    expect(step(-0.5, 0.1, 0.4)).toBeCloseTo(quintic(last + 0.5, (last - older) / 0.1, 0.4, 0.1) - 0.5, 4);
  });

  it('keeps its velocity through a tick of no time', () => {
    const { step } = channels();
    step(1.1, 0.1);
    step(1, 0.1);
    step(1, 0);
    expect(step(0, 0.1, 0.5)).toBeCloseTo(quintic(1, -1, 0.5, 0.1), 4);
  });

  it('pops with nothing remembered, and after a reset', () => {
    const { step, inertializer } = channels();
    expect(step(1, 0.1, 0.5)).toBe(1);
    step(0, 0.1, 0.5);
    inertializer.reset();
    expect(step(-1, 0.1, 0.5)).toBe(-1);
  });

  it('keeps a curve that the new pose lacks until it has faded', () => {
    const arena = arenaOf([]);
    const inertializer = arena.createInertializer([]);
    const poses = [poseOf(arena, [], { Gone: 2 }), arena.createPose(), arena.createPose()];
    for (const [i, pose] of poses.entries()) inertializer.apply(pose, 0.25, i === 1 ? 0.5 : 0);
    expect(poses.map((pose) => curvesOf(arena, pose))).toEqual([{ Gone: 2 }, { Gone: 1 }, {}]);
  });

  it('goes from any pose to any other by the shortest way', () => {
    forRandomPoses(({ arena, a, b }) => {
      const inertializer = arena.createInertializer([]);
      const after = (joints, dt, request = 0) => {
        const pose = poseOf(arena, joints);
        inertializer.apply(pose, dt, request);
        return pose;
      };
      after(a, 0.1);
      expectJoints(after(a, 0.1, 1), a);
      expectJoints(after(b, 0, 1), a);
      const halfWay = a.map(({ t, q, s }, i) => ({
        t: t.clone().lerp(b[i].t, 0.5),
        q: q.clone().slerp(b[i].q, 0.5),
        s: s.clone().lerp(b[i].s, 0.5),
      }));
      expectJoints(after(b, 0.5), halfWay, 1e-4);
      expectJoints(after(b, 0.5), b);
    });
  });
});
