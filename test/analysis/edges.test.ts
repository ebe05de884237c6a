import { expect, test } from 'vitest';
import { timeStances } from '../../src/analysis/contacts/edges.js';

const STEP_SECONDS = 0.01;

/** The contact of a foot that stays level with the floor at these velocities, and is certainly down in one step. */
function contactOf(velocities, stillStep, bodySpeed) {
  const stride = {
    times: Array.from({ length: velocities.length + 1 }, (_, i) => i * STEP_SECONDS),
    velocities,
    speeds: velocities.map((velocity) => Math.hypot(...velocity)),
    heights: velocities.map(() => 0),
    bodySpeeds: velocities.map(() => bodySpeed),
    floorScores: velocities.map(() => Number.POSITIVE_INFINITY),
  };
  return timeStances(stride, [{ first: stillStep, last: stillStep, level: 0 }])[0];
}

const forward = (speed) => [0, 0, speed];
const upward = (speed) => [0, speed, 0];

test("a runner's foot lifts sooner when it leaves upward than when it leaves forward", () => {
  const speeds = [0.1, 0.5, 1, 1.5, 2, 2.5, 3, 3.5];
  expect(contactOf(speeds.map(upward), 0, 4).lift).toBeCloseTo(0.029, 4);
  expect(contactOf(speeds.map(forward), 0, 4).lift).toBeCloseTo(0.057, 4);
});

test("a sprinter's foot has not landed until it is as slow as a fast runner's", () => {
  const velocities = [6, 5, 4, 3, 2, 1, 0.1].map(forward);
  for (const bodySpeed of [6, 10]) expect(contactOf(velocities, 6, bodySpeed).strike).toBeCloseTo(0.035, 4);
});
