import { describe, expect, test } from 'vitest';
import { flatWorld } from '../../../src/runtime/world/flat-world.js';
import { drive, RATES } from '../../support/character.js';

const above = (height) => flatWorld({ position: [0, height, 0], yawDegrees: 0 });
const hasLanded = (state) => state.hasLanded;

describe.each(RATES)('at %i Hz', (fps) => {
  const dt = 1 / fps;

  test.each([
    ['Normal', [1.75, 3.75, 6.5, 1.65]],
    ['Responsive', [1.75, 4, 7, 1.5]],
    ['Sluggish', [1.5, 3.25, 6, 1.5]],
  ])('%s settles at its speeds, from below and from above', (movementModel, [walk, run, sprint, aimWalk]) => {
    const character = drive({ fps, settings: { movementModel } });
    for (const [changes, speed, gait] of [
      [{ walk: true }, walk, 'Walking'],
      [{}, run, 'Running'],
      [{ sprint: true }, sprint, 'Sprinting'],
      [{ sprint: true, aim: true }, run, 'Running'],
      [{ walk: true, aim: true }, aimWalk, 'Walking'],
      [{ crouch: true, sprint: true }, 2, 'Running'],
      [{ crouch: true, walk: true }, 1.5, 'Walking'],
    ]) {
      const state = character.run(3, { moveForward: 1, walk: false, sprint: false, aim: false, ...changes });
      expect([state.speed, state.gait]).toEqual([expect.closeTo(speed, 9), gait]);
    }
  });

  test('light input lowers the top speed, down to a least one, and a diagonal is no faster', () => {
    expect(drive({ fps }).run(2, { moveForward: 0.5 }).speed).toBeCloseTo(1.875, 9);
    expect(drive({ fps }).run(2, { moveForward: 0.02 }).speed).toBeCloseTo(0.25, 9);
    const { velocity } = drive({ fps, controls: { lookYawDegrees: 90 } }).run(2, { moveForward: 1, moveRight: 1 });
    expect([...velocity]).toEqual([expect.closeTo(-3.75 / Math.SQRT2, 9), 0, expect.closeTo(-3.75 / Math.SQRT2, 9)]);
  });

  test('starts at 20 m/s², or 25 when crouched', () => {
    const state = drive({ fps }).run(0.1, { moveForward: 1 });
    expect([state.speed, state.acceleration[2]]).toEqual([expect.closeTo(2, 9), expect.closeTo(20, 9)]);
    expect(drive({ fps }).tick({ moveForward: 1, crouch: true }).acceleration[2]).toBeCloseTo(25, 9);
  });

  // The integral of v / D(v): 1.75²/30 = 0.102 from a walk, 0.406 more from a run and 1.791 more from a sprint.
  test.each([
    ['walk', { walk: true }, 1.75, 0.102],
    ['run', {}, 3.75, 0.508],
    ['sprint', { sprint: true }, 6.5, 2.299],
  ])('brakes from a %s in the distance that its deceleration gives', (_gait, changes, speed, meters) => {
    const { run, until, state } = drive({ fps });
    const startZ = run(2, { moveForward: 1, ...changes }).origin[2];
    until(() => state.speed === 0, { moveForward: 0 });
    // A tick moves at the speed that it ends with, which loses up to half a tick's travel.
    expect(state.origin[2] - startZ).toBeLessThan(meters);
    expect(state.origin[2] - startZ).toBeGreaterThan(meters - 0.55 * speed * dt);
  });

  test('friction swings the velocity toward the input', () => {
    const { run, tick } = drive({ fps, settings: { accelerationCurve: 'step 0:20, 1.99:0' } });
    run(1, { moveForward: 1 });
    const { velocity } = tick({ moveForward: 0, moveRight: 1 });
    expect([...velocity]).toEqual([expect.closeTo(-3.75 * 4 * dt, 9), 0, expect.closeTo(3.75 * (1 - 4 * dt), 9)]);
  });

  test('a jump peaks at 0.90 m after 0.43 s and lasts 0.857 s', () => {
    const { tick, state } = drive({ fps });
    const heights = [0, tick({ jump: true }).origin[1]];
    expect(state).toMatchObject({ hasJumped: true, movementState: 'InAir' });
    while (!tick().hasLanded) heights.push(state.origin[1]);
    const peak = Math.max(...heights);
    expect(peak).toBeCloseTo(0.9, 2);
    expect(heights.indexOf(peak)).toBe(Math.round((4.2 / 9.8) * fps));
    expect(heights.length).toBe(Math.ceil((8.4 / 9.8) * fps));
    expect(state).toMatchObject({ movementState: 'Grounded', landingSpeed: expect.closeTo(4.2, 9) });
    expect(state.origin[1]).toBe(0);
    expect(tick()).toMatchObject({ hasJumped: false, hasLanded: false, movementState: 'Grounded' });
  });

  test('a fall lands at √(2gh), and no faster than the terminal speed', () => {
    const { until, state } = drive({ fps, world: above(5) });
    expect(state.movementState).toBe('InAir');
    expect(until(hasLanded)).toBe(Math.ceil(Math.sqrt(10 / 9.8) * fps) / fps);
    expect(state.landingSpeed).toBeCloseTo(Math.sqrt(98), 9);
    expect(drive({ fps, world: above(300) }).run(5).velocity[1]).toBe(-40);
  });

  test('air control is 4.5 m/s² at first and then 2.25, and nothing brakes', () => {
    const { tick, run } = drive({ fps, world: above(50) });
    expect(tick({ moveForward: 1 }).acceleration[2]).toBeCloseTo(4.5, 9);
    const { speed, acceleration } = run(0.5);
    expect(acceleration[2]).toBeCloseTo(2.25, 9);
    expect(run(0.5, { moveForward: 0 }).speed).toBe(speed);
  });

  test('landing adds friction to braking for half a second', () => {
    const brakingAfter = (seconds, moveForward) => {
      const { run, until, tick } = drive({ fps, settings: { frictionCurve: 'lin 0:1', brakingCurve: 'lin 0:0' } });
      run(1, { moveForward: 1 });
      until(hasLanded, { jump: true, moveForward });
      const { speed } = run(seconds);
      return -tick({ moveForward: 0 }).acceleration[2] / speed;
    };
    expect(brakingAfter(0.2, 0)).toBeCloseTo(3, 1);
    expect(brakingAfter(0.2, 1)).toBeCloseTo(0.5, 1);
    expect(brakingAfter(0.5, 1)).toBeCloseTo(0, 9);
  });

  test('root motion replaces the velocity and turns the character', () => {
    const { run, feedback, state } = drive({ fps, world: flatWorld({ position: [0, 0, 0], yawDegrees: 90 }) });
    feedback.hasRootMotion = true;
    feedback.rootVelocity.set([1, 0, 2]);
    run(1, { moveForward: -1 });
    expect([...state.origin]).toEqual([expect.closeTo(-2, 9), 0, expect.closeTo(1, 9)]);
    feedback.rootYawDegreesPerSecond = 30;
    expect(run(1).yawDegrees).toBeCloseTo(120, 9);
  });
});

test('a long tick is moved in parts of at most 0.05 s, and in no more than 8', () => {
  // 1, 2, 3 and 3.75 m/s for 0.05 s each; then 2 m/s and seven times 3.75 m/s for 0.1 s each.
  expect(drive().tick({ moveForward: 1 }, 0.2).origin[2]).toBeCloseTo(0.4875, 9);
  expect(drive().tick({ moveForward: 1 }, 0.8).origin[2]).toBeCloseTo(2.825, 9);
});
