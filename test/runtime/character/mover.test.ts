import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Hit } from '../../../src/runtime/world/world.js';
import { drive, RATES, randomInput } from '../../support/character.js';
import { box, ground, plane, slope, solidWorld } from '../../support/solid-world.js';
import { WORLDS } from '../../support/worlds.js';

const FORWARD = { moveForward: 1 };
const near = (...values) => values.map((value) => expect.closeTo(value, 2));
const staysGrounded = (state) => expect(state.movementState).toBe('Grounded');
/** A block across the path, from z = 2 on. */
const ledge = (height) => box([-50, -1, 2], [50, height, 50]);
const stairs = () => [0, 1, 2, 3, 4, 5].map((i) => box([-5, -1, 2 + 0.3 * i], [5, 0.18 * (i + 1), 50]));

const CASES = Object.keys(WORLDS).flatMap((kind) => RATES.map((fps) => ({ kind, fps })));

describe.each(CASES)('among $kind at $fps Hz', ({ kind, fps }) => {
  const among = (solids, position = [0, 0, 0]) =>
    drive({ fps, world: WORLDS[kind]([ground(), ...solids], { position, yawDegrees: 0 }) });

  test('a wall stops it one radius away, with no speed left', () => {
    const { run, state } = among([ledge(3)]);
    run(1, FORWARD);
    run(0.5, {}, () => expect(state.isMoving).toBe(false));
    expect([...state.origin]).toEqual(near(0, 0, 1.65));
  });

  test('it slides along a wall, and stops in a corner, even a sharp one', () => {
    const { run, state } = among([ledge(3), plane([-8, 0, 0], [1, 0, 0])]);
    run(1.5, { moveForward: 1, moveRight: 1 });
    expect(state.velocity[0]).toBeLessThan(-2);
    expect(state.velocity[2]).toBeCloseTo(0, 6);
    expect([...run(3).origin, state.speed]).toEqual(near(-7.65, 0, 1.65, 0));

    const wedge = among(
      [plane([0, 0, 4], [-Math.sqrt(3), 0, -1]), plane([0, 0, 4], [Math.sqrt(3), 0, -1])],
      [0.5, 0, 0],
    );
    expect([...wedge.run(3, FORWARD).origin, wedge.state.speed]).toEqual(near(0, 0, 3.3, 0));
  });

  test.each([0.05, 0.2, 0.45])('it walks up and down a step of %d m without slowing', (height) => {
    const { run, state } = among([ledge(height)]);
    run(0.3, FORWARD);
    run(1, {}, () => expect([state.speed, state.movementState]).toEqual([expect.closeTo(3.75, 6), 'Grounded']));
    expect(state.origin[1]).toBeCloseTo(height, 6);
    expect(run(2, { moveForward: -1 }, staysGrounded).origin[1]).toBeCloseTo(0, 6);
  });

  test.each([0.2, 0.45])('it steps up %d m from rest against the step, on light input', (height) => {
    expect(among([ledge(height)], [0, 0, 1.649]).run(2, { moveForward: 0.1 }).origin[1]).toBeCloseTo(height, 6);
  });

  test('a step of 0.47 m is a wall from below and a fall from above', () => {
    expect([...among([ledge(0.47)]).run(2, FORWARD).origin]).toEqual(near(0, 0, 1.65));
    const { until, state } = among([ledge(0.6)], [0, 0.6, 3]);
    until(() => state.movementState === 'InAir', { moveForward: -1, crouch: true });
    expect(state).toMatchObject({ stance: 'Standing', hasJumped: false });
    expect(state.origin[2]).toBeLessThan(1.7);
    until(() => state.hasLanded);
    expect(state.origin[1]).toBeCloseTo(0, 6);
  });

  test('it sprints up stairs and runs down them', () => {
    const { run } = among(stairs());
    expect(run(1.5, { ...FORWARD, sprint: true }, staysGrounded).origin[1]).toBeCloseTo(1.08, 6);
    expect(run(4, { moveForward: -1 }, staysGrounded).origin[1]).toBeCloseTo(0, 6);
  });

  test.each([25, 44])('it keeps its level speed and its footing on a slope of %d°', (degrees) => {
    const { run, state } = among([slope(2, degrees)]);
    const radians = (degrees * Math.PI) / 180;
    const startZ = run(0.3, FORWARD).origin[2];
    run(2, {}, staysGrounded);
    // A round base touches a slope off its centre.
    const height = (state.origin[2] - 2) * Math.tan(radians) + 0.35 * (1 / Math.cos(radians) - 1);
    expect([...state.origin]).toEqual(near(0, height, startZ + 7.5));
    expect(run(3, { moveForward: -1 }, staysGrounded).origin[1]).toBeCloseTo(0, 6);
  });

  test.each([46, 70])('a slope of %d° cannot be walked or jumped up, and it slides off', (degrees) => {
    const { run, state } = among([slope(2, degrees)]);
    expect([run(2, FORWARD, staysGrounded).origin[1], state.speed]).toEqual(near(0, 0));
    run(1, { moveForward: -1 });
    run(0.8, FORWARD);
    run(4, { jump: true }, () => expect(state.origin[1]).toBeLessThan(0.91));
    expect([state.origin[1], state.movementState]).toEqual([expect.closeTo(0, 2), 'Grounded']);
  });

  test('a ditch with steep sides holds it, and it can walk along', () => {
    const { run, state } = among([plane([0, 1, 0], [2, 1, 0]), plane([0, 1, 0], [-2, 1, 0])], [0.3, 4, 0]);
    expect(run(2).movementState).toBe('Grounded');
    expect(run(1, FORWARD, staysGrounded).speed).toBeCloseTo(3.75, 6);
    expect(state.origin[1]).toBeCloseTo(1 + 0.35 * (Math.sqrt(5) - 1), 1);
  });

  test('a steep funnel holds it, and it can jump from there', () => {
    const sides = [0, 2, 4].map((angle) => plane([0, 1, 0], [4 * Math.sin(angle), 1, 4 * Math.cos(angle)]));
    const { run } = among(sides, [0.1, 4, 0]);
    run(2);
    const bottom = run(0.5, {}, staysGrounded).origin[1];
    expect(run(0.4, { jump: true }).origin[1] - bottom).toBeGreaterThan(0.8);
  });

  test('a low ceiling needs a crouch, and standing up waits for room', () => {
    const { run, until, state } = among([box([-5, 1.4, 2], [5, 3, 5])]);
    expect(run(1, FORWARD).origin[2]).toBeCloseTo(1.65, 2);
    run(1, { crouch: true });
    expect(run(0.5, { crouch: false, jump: true, moveForward: 0 })).toMatchObject({ stance: 'Crouching' });
    until(() => state.stance === 'Standing', FORWARD);
    expect(state.origin[1]).toBeCloseTo(0, 6);
    expect(state.origin[2]).toBeGreaterThan(5.34);
  });

  test('a ceiling cuts a jump short, and a jump lands on a box', () => {
    const { run, state } = among([plane([0, 2.2, 0], [0, -1, 0])]);
    run(0.5, { jump: true }, () => expect(state.origin[1]).toBeLessThan(0.38));
    expect(state.movementState).toBe('Grounded');
    const leaper = among([ledge(0.8)]);
    leaper.run(0.2, FORWARD);
    expect(leaper.run(2, { jump: true }).origin[1]).toBeCloseTo(0.8, 6);
  });

  test.each([1.5, -1.5])('a floor that moves, rising at %d m/s, carries it, through a jump too', (rise) => {
    const { run, state } = among([box([-1, 9, -1], [1, 10, 1], { velocity: [2, rise, 0] })], [0, 10, 0]);
    expect([...run(1, {}, staysGrounded).origin, state.speed]).toEqual(near(2, 10 + rise, 0, 0));
    run(2, { jump: true });
    expect(state.origin[1]).toBeCloseTo(10 + 3 * rise, 6);
    expect(Math.abs(state.origin[0] - 6)).toBeLessThan(2.01 / fps);
  });

  test('a turntable takes it round and turns it', () => {
    const state = among([box([-3, 0, -3], [3, 1, 3], { spinDegreesPerSecond: 90 })], [0, 1, 2]).run(1);
    expect([...state.origin, state.yawDegrees]).toEqual(near(-2, 1, 0, 90));
  });

  test('a moving wall pushes it', () => {
    expect([...among([box([-5, 0, 1], [5, 3, 2], { velocity: [0, 0, -1] })]).run(2).origin]).toEqual(near(0, 0, -1.35));
  });
});

test.each(Object.keys(WORLDS))('under random input it never ends a tick inside %s, or stays in the air', (kind) => {
  const solids = [
    ground(),
    ...stairs().slice(0, 3),
    slope(4, 30),
    plane([3, 0, 0], [-2, 1, 0]),
    plane([-3, 0, 0], [1, 0, 0.3]),
    plane([0, 0, -3], [0, -0.4, 1]),
    plane([0, 0, 6], [0, 0, -1]),
    box([-2, 0, -2], [-1, 0.7, -1]),
    box([1, 1.4, -2], [3, 1.6, 1]),
  ];
  const property = fc.property(fc.constantFrom(...RATES), randomInput(40), (fps, input) => {
    const judge = solidWorld(solids);
    const { run, state } = drive({ fps, world: WORLDS[kind](solids) });
    const hit = new Hit();
    for (const { changes, seconds } of input)
      run(seconds, changes, ({ origin: [x, y, z], stance }) => {
        const half = stance === 'Standing' ? 0.9 : 0.6;
        if (!Number.isFinite(x + y + z) || judge.overlapCapsule(hit, [x, y + half + 0.02, z], 0.35, half))
          expect(hit).toBe(`clear at ${[x, y, z]}`);
      });
    run(2, { moveForward: 0, moveRight: 0, jump: false });
    run(0.2, {}, staysGrounded);
    expect(state.speed).toBe(0);
  });
  fc.assert(property, { seed: 6, numRuns: 25 });
});
