import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createControls } from '../../../src/runtime/input/controls.js';
import { exactStopDistance, unrealStopDistance } from '../../../src/runtime/lyra/movement/braking.js';
import { LyraCharacter } from '../../../src/runtime/lyra/movement/character.js';
import { MOVEMENT_SETTINGS } from '../../../src/runtime/lyra/movement/settings.js';
import { LyraCharacterState } from '../../../src/runtime/lyra/movement/state.js';
import { LyraVelocity } from '../../../src/runtime/lyra/movement/velocity.js';
import { resolveSettings } from '../../../src/runtime/settings.js';
import { flatWorld } from '../../../src/runtime/world/flat-world.js';
import { expectClose } from '../../support/assets.js';

function drive(settings = {}, fps = 60) {
  const controls = createControls();
  const character = new LyraCharacter(resolveSettings(MOVEMENT_SETTINGS, settings), flatWorld(), controls);
  const hold = (changes, seconds = 1 / fps) => {
    Object.assign(controls, changes);
    for (let i = 0; i < Math.round(seconds * fps); i++) character.tick(controls, 1 / fps);
    return character.state;
  };
  return { hold, state: character.state };
}

test('from 6 m/s the stop takes 0.424 m, of which Unreal predicts 0.290', () => {
  const braking = { friction: 8, deceleration: 14 };
  expectClose([exactStopDistance(6, braking), unrealStopDistance(6, braking)], [0.424, 0.29], 1e-3);
  expect(exactStopDistance(6, { friction: 0, deceleration: 14 })).toBeCloseTo(36 / 28);
  expect(drive({ prediction: 'unreal' }).hold({ moveForward: 1 }, 1).stopDistanceMeters).toBeCloseTo(0.29, 2);
});

test("Unreal's pivot distance from 6 m/s is 0.150 m, and 0 along the input", () => {
  const state = new LyraCharacterState();
  const rules = new LyraVelocity(resolveSettings(MOVEMENT_SETTINGS, { prediction: 'unreal' }), state);
  state.acceleration[2] = -24;
  expect(rules.pivotDistance(Float64Array.of(0, 0, 6), 1 / 60)).toBeCloseTo(0.15, 6);
  expect(rules.pivotDistance(Float64Array.of(0, 0, -6), 1 / 60)).toBe(0);
});

test('the capsule rests where the first tick of braking predicted, at any speed, friction and tick rate', () => {
  const number = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(number(0.05, 1), number(0, 20), fc.constantFrom(10, 30, 60, 120), (moveForward, friction, fps) => {
      const { hold } = drive({ separateBrakingFriction: true, brakingFriction: friction }, fps);
      const { origin, speed } = hold({ moveForward }, 0.5);
      const stopsAt = origin[2] + exactStopDistance(speed, { friction, deceleration: 14 });
      const first = hold({ moveForward: 0 });
      expect(first.origin[2] + first.stopDistanceMeters).toBeCloseTo(stopsAt, 4);
      expect(hold({}, 1).origin[2]).toBeCloseTo(stopsAt, 4);
      expect(first.speed).toBe(0);
    }),
    { seed: 8 },
  );
});

test.each([30, 60, 120])('a pivot turns round where it was predicted to at %i Hz', (fps) => {
  const { hold, state } = drive({}, fps);
  hold({ moveForward: 1 }, 1);
  hold({ moveForward: -1 });
  const predicted = state.origin[2] + state.pivotDistanceMeters;
  expect(state.pivotDistanceMeters).toBeGreaterThan(0);
  const furthest = Math.max(...Array.from({ length: fps }, () => hold({}).origin[2]));
  expect(furthest).toBeCloseTo(predicted, 6);
  expect(state.pivotDistanceMeters).toBe(0);
});

test('top speed follows the stance and the length of the input, along the view', () => {
  const speedWith = (controls) => drive().hold({ moveForward: 1, ...controls }, 1).speed;
  const cases = [{}, { crouch: true }, { aim: true }, { moveForward: 0.5 }, { moveRight: 1 }];
  expectClose(cases.map(speedWith), [6, 3, 3, 3, 6]);
  const state = drive().hold({ moveForward: 1, lookYawDegrees: 90 });
  expectClose([...state.acceleration, ...state.velocity], [-24, 0, 0, -0.4, 0, 0]);
  expectClose([state.yawDegrees, state.displacementMeters], [90, 0.4 / 60]);
});

test('a jump keeps its speed without input, steers a little with it, and is not repeated while held', () => {
  const { hold, state } = drive();
  hold({ moveForward: 1 }, 1);
  expect(hold({ jump: true, moveForward: 0 }).hasJumped).toBe(true);
  hold({}, 0.5);
  expectClose([state.speed, state.origin[1], state.groundDistanceMeters], [6, 25 / 19.6, 25 / 19.6], 1e-3);
  expect(hold({ moveForward: -1 }, 0.25).speed).toBeCloseTo(6 - 0.4 * 24 * 0.25);
  expect(hold({}, 0.5)).toMatchObject({ movementState: 'Grounded', groundDistanceMeters: 0 });
});

test('the flags follow their controls', () => {
  const on = { crouch: true, aim: true, fire: true, melee: true, dash: true };
  const flags = { isCrouching: true, isAds: true, isFiring: true, isMelee: true, isDashing: true };
  expect(drive().hold(on)).toMatchObject(flags);
});
