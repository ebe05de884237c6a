import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../src/errors.js';
import { CHARACTER_SETTINGS } from '../../../src/runtime/character/settings.js';
import { settingsSchema } from '../../../src/runtime/settings.js';
import { drive, RATES, randomInput } from '../../support/character.js';

describe.each(RATES)('gait at %i Hz', (fps) => {
  const toward = (degrees) => ({
    moveForward: Math.cos((degrees * Math.PI) / 180),
    moveRight: Math.sin((degrees * Math.PI) / 180),
  });

  test.each([
    ['49° off the view', toward(-49), 'Sprinting'],
    ['51° off the view', toward(-51), 'Running'],
    ['backward in VelocityDirection', { ...toward(180), rotationMode: 'VelocityDirection' }, 'Sprinting'],
    ['with input of 0.91', { moveForward: 0.91 }, 'Sprinting'],
    ['with input of 0.9', { moveForward: 0.9 }, 'Running'],
    ['while aiming', { moveForward: 1, aim: true }, 'Running'],
    ['while crouched', { moveForward: 1, crouch: true }, 'Running'],
    ['with walk on', { moveForward: 1, walk: true }, 'Sprinting'],
  ])('a sprint %s', (_name, changes, gait) => {
    expect(drive({ fps }).run(2, { sprint: true, ...changes })).toMatchObject({ allowedGait: gait, gait });
  });

  test('the gait shown follows the speed', () => {
    const { run } = drive({ fps });
    run(1, { moveForward: 1, sprint: true }, ({ gait, speed }) =>
      expect(gait).toBe(speed > 3.85 ? 'Sprinting' : speed >= 1.85 ? 'Running' : 'Walking'),
    );
    run(1, { sprint: false, walk: true }, ({ gait, speed }) =>
      expect(gait).toBe(speed >= 1.85 ? 'Running' : 'Walking'),
    );
  });

  test('without input it should move only above 1.5 m/s, and the yaws of its path and input hold', () => {
    const { run, state } = drive({ fps });
    run(1, { moveRight: -1 });
    run(1, { moveRight: 0 }, () => expect(state.shouldMove).toBe(state.speed > 1.5));
    expect(state).toMatchObject({ isMoving: false, hasInput: false, velocityYawDegrees: -90, inputYawDegrees: -90 });
  });
});

describe('controls', () => {
  test('a held jump acts once, and one pressed in the air not at all', () => {
    const { run } = drive({ controls: { jump: true } });
    let jumps = 0;
    const count = (state) => {
      jumps += state.hasJumped;
    };
    run(0.3, {}, count);
    run(0.1, { jump: false }, count);
    run(3, { jump: true }, count);
    expect(jumps).toBe(1);
  });

  test('jump stands a crouching character up, until crouch is pressed anew', () => {
    const { tick, run } = drive({ controls: { crouch: true } });
    expect(tick({ jump: true })).toMatchObject({ stance: 'Standing', movementState: 'Grounded' });
    expect(run(1).stance).toBe('Standing');
    tick({ crouch: false, jump: false });
    expect(tick({ crouch: true }).stance).toBe('Crouching');
    expect(tick({ crouch: false, jump: true }).hasJumped).toBe(true);
  });

  test('a crouch asked for in the air waits for the ground', () => {
    const { run } = drive();
    expect(run(0.5, { jump: true, crouch: true })).toMatchObject({ stance: 'Standing', movementState: 'InAir' });
    expect(run(0.5).stance).toBe('Crouching');
  });

  test('an action holds off jumps and changes of stance, and rolling crouches', () => {
    const { tick, feedback } = drive();
    feedback.action = 'GettingUp';
    expect(tick({ jump: true, crouch: true })).toMatchObject({ hasJumped: false, stance: 'Standing' });
    feedback.action = 'Rolling';
    expect(tick({ crouch: false }).stance).toBe('Crouching');
    feedback.action = 'None';
    expect(tick().stance).toBe('Standing');
  });

  test('first person and VelocityDirection put each other out', () => {
    const { tick } = drive({ settings: { rotationMode: 'VelocityDirection' } });
    for (const [changes, rotationMode, viewMode] of [
      [{}, 'VelocityDirection', 'ThirdPerson'],
      [{ viewMode: 'FirstPerson' }, 'LookingDirection', 'FirstPerson'],
      [{ aim: true }, 'Aiming', 'FirstPerson'],
      [{ viewMode: 'ThirdPerson' }, 'Aiming', 'ThirdPerson'],
      [{ aim: false }, 'VelocityDirection', 'ThirdPerson'],
      [{ viewMode: 'FirstPerson' }, 'LookingDirection', 'FirstPerson'],
      [{ rotationMode: 'VelocityDirection' }, 'VelocityDirection', 'ThirdPerson'],
      [{}, 'VelocityDirection', 'ThirdPerson'],
    ])
      expect(tick(changes)).toMatchObject({ rotationMode, viewMode });
  });
});

describe('time', () => {
  test('a tick of no time changes nothing, and loses no press', () => {
    const { run, tick } = drive();
    const before = structuredClone(run(0.1, { moveForward: 1, lookYawDegrees: 90 }));
    expect({ ...tick({ jump: true, lookYawDegrees: 0 }, 0) }).toEqual(before);
    expect(tick().hasJumped).toBe(true);
  });

  test.each([-0.01, Number.NaN, Number.POSITIVE_INFINITY])('a tick of %d s is refused', (dt) => {
    expect(() => drive().tick({}, dt)).toThrow(InputError);
  });

  test('random input keeps every value finite and in bounds, and ends at rest', () => {
    const setup = [fc.constantFrom(2, ...RATES), fc.constantFrom('Normal', 'Responsive', 'Sluggish'), randomInput(60)];
    const property = fc.property(...setup, (fps, movementModel, input) => {
      const { run, tick, state } = drive({ fps, settings: { movementModel } });
      const check = () => {
        const numbers = [...Object.values(state), ...state.origin, ...state.velocity, ...state.acceleration];
        if (numbers.some((value) => typeof value === 'number' && !Number.isFinite(value))) expect(state).toBe('finite');
        if (state.speed > 7.04 || state.origin[1] < 0 || state.origin[1] > 0.901) expect(state).toBe('in bounds');
      };
      for (const { changes, seconds } of input) {
        check(tick(changes, seconds / 10));
        run(seconds, {}, check);
      }
      expect(run(4, { moveForward: 0, moveRight: 0, jump: false })).toMatchObject({
        speed: 0,
        movementState: 'Grounded',
      });
    });
    fc.assert(property, { seed: 6, numRuns: 40 });
  });
});

describe('settings', () => {
  const speedWith = (settings, changes = {}) => drive({ settings }).run(3, { moveForward: 1, ...changes }).speed;

  test('half the size covers half the path in the same time', () => {
    const [whole, half] = [1, 0.5].map((size) => {
      const { run } = drive({ settings: { size } });
      run(1, { moveForward: 1, sprint: true });
      run(0.3, { moveForward: 0, moveRight: 1 });
      return run(0.4, { jump: true }).origin;
    });
    expect([...half]).toEqual([...whole].map((meters) => expect.closeTo(meters / 2, 9)));
  });

  test('a speed that is set is not scaled, and the other gaits keep their order around it', () => {
    expect(speedWith({ size: 0.5, runSpeed: 3 })).toBeCloseTo(3, 9);
    expect(speedWith({ runSpeed: 8 }, { sprint: true })).toBeCloseTo(8, 9);
    expect(speedWith({ runSpeed: 1 }, { walk: true })).toBeCloseTo(1, 9);
    expect(speedWith({ walkSpeed: 0.875 }, { walk: true, aim: true })).toBeCloseTo(0.825, 9);
  });

  test('settings at odds with each other are named', () => {
    expect(() => drive({ settings: { walkSpeed: 3, runSpeed: 2 } })).toThrow('runSpeed (2 m/s) is less than walkSpeed');
    expect(() => drive({ settings: { capsuleRadius: 0.7 } })).toThrow('crouchHalfHeight (0.6 m) is less than');
  });

  test('the schema takes every default, and refuses unknown names and bad values', () => {
    const schema = settingsSchema(CHARACTER_SETTINGS);
    const defaults = Object.entries(CHARACTER_SETTINGS).map(([name, setting]) => [name, setting.default]);
    expect(schema.safeParse(Object.fromEntries(defaults)).success).toBe(true);
    for (const bad of [{ runSped: 4 }, { runSpeed: 0 }, { movementModel: 'Fast' }, { brakingCurve: 'lin 1' }])
      expect(schema.safeParse(bad).success).toBe(false);
  });
});
