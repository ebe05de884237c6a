import { describe, expect, test } from 'vitest';
import { flatWorld } from '../../../src/runtime/world/flat-world.js';
import { drive, RATES } from '../../support/character.js';

const hasLanded = (state) => state.hasLanded;

describe.each(RATES)('at %i Hz', (fps) => {
  const dt = 1 / fps;
  /** Faces +Z, with the view already at `lookYawDegrees`. */
  const looking = (lookYawDegrees, controls = {}, settings = {}) =>
    drive({ fps, settings, controls: { lookYawDegrees, ...controls } });
  // With this acceleration the first tick ends at top speed.
  const sudden = { accelerationCurve: 'lin 0:1000' };

  test.each([
    ['VelocityDirection', { rotationMode: 'VelocityDirection' }, 800, 12],
    ['VelocityDirection, crouched', { rotationMode: 'VelocityDirection', crouch: true }, 800, 5],
    ['LookingDirection, walking', { walk: true }, 500, 4],
    ['LookingDirection, running', {}, 500, 5],
    ['LookingDirection, sprinting', { sprint: true }, 500, 20],
    ['Aiming', { aim: true }, 1000, 20],
  ])('moving in %s, the target and the facing turn at their own rates', (_name, controls, rate, smoothing) => {
    const { tick } = looking(120, { moveForward: 1, ...controls }, sudden);
    expect(tick().yawDegrees).toBeCloseTo(rate * dt * smoothing * dt, 6);
  });

  test.each([
    ['the path in VelocityDirection', { rotationMode: 'VelocityDirection' }, 75],
    ['the path in a sprint', { sprint: true }, 75],
    ['the aim plus YawOffset in LookingDirection', {}, 10],
    ['the aim in Aiming', { aim: true }, 30],
  ])('moving, it comes to face %s', (_name, controls, yaw) => {
    const { run, feedback } = looking(30, controls);
    Object.assign(feedback, { yawOffsetDegrees: -20, rotationAmount: 3 });
    expect(run(4, { moveForward: 1, moveRight: 1 }).yawDegrees).toBeCloseTo(yaw, 2);
  });

  test('a view that turns fast triples the rate', () => {
    const { tick } = looking(0, { moveForward: 1 }, sudden);
    expect(tick({ lookYawDegrees: -150 }).yawDegrees).toBeCloseTo(-500 * dt * 15 * dt, 6);
  });

  test('at rest it stays within 100° of the aim, in Aiming and first person only', () => {
    expect(looking(150, { aim: true }).tick().yawDegrees).toBeCloseTo(50 * 20 * dt, 9);
    expect(looking(-150, { viewMode: 'FirstPerson' }).run(2).yawDegrees).toBeCloseTo(-50, 4);
    expect(looking(95, { aim: true }).run(1).yawDegrees).toBe(0);
    expect(looking(150).run(1).yawDegrees).toBe(0);
  });

  test('at rest RotationAmount turns it, and the turn is kept when it moves off', () => {
    const { run, tick, feedback } = looking(-90);
    feedback.rotationAmount = -3;
    expect(run(1).yawDegrees).toBeCloseTo(-90, 9);
    feedback.rotationAmount = 0.001;
    expect(run(1).yawDegrees).toBeCloseTo(-90, 9);
    expect(tick({ moveForward: 1 }).yawDegrees).toBeCloseTo(-90, 9);
  });

  test('rolling steers by the input, and other actions hold the yaw', () => {
    const yawDuring = (action, moveRight) => {
      const { tick, feedback } = looking(30);
      Object.assign(feedback, { action, rotationAmount: 3 });
      return tick({ moveRight }).yawDegrees;
    };
    expect(yawDuring('Rolling', 1)).toBeCloseTo(120 * 2 * dt, 9);
    expect([yawDuring('Rolling', 0), yawDuring('GettingUp', 1)]).toEqual([0, 0]);
  });

  test('a fast jump turns along its path, and a slow one keeps its facing', () => {
    const fast = looking(0);
    fast.run(1, { moveRight: 1 });
    expect(fast.tick({ jump: true }).yawDegrees).toBeCloseTo(90 * 5 * dt, 9);
    const slow = looking(0);
    slow.run(1, { moveRight: 0.2 });
    expect(slow.run(0.5, { jump: true, lookYawDegrees: 90 }).yawDegrees).toBe(0);
  });

  test('aiming in the air follows the aim, and letting go holds the yaw reached', () => {
    const world = flatWorld({ position: [0, 10, 0], yawDegrees: 20 });
    const { tick, run, until, state } = drive({ fps, world, controls: { lookYawDegrees: 80 } });
    expect(run(0.2).yawDegrees).toBe(20);
    expect(tick({ aim: true }).yawDegrees).toBeCloseTo(20 + 60 * 15 * dt, 9);
    until(hasLanded, { aim: false });
    expect(state.yawDegrees).toBeCloseTo(20 + 60 * 15 * dt, 9);
  });

  test('the aim follows the view across 180° with no spike in its rate', () => {
    const state = looking(175).tick({ lookYawDegrees: -175, lookPitchDegrees: 120 });
    expect(state.aimYawRate).toBeCloseTo(300, 6);
    expect(state.aimPitchDegrees).toBeCloseTo(89.9 * 30 * dt, 6);
  });
});
