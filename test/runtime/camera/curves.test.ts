import { describe, expect, test } from 'vitest';
import { CAMERA_SETTINGS } from '../../../src/runtime/camera/settings.js';
import { settingsSchema } from '../../../src/runtime/settings.js';
import { RATES, stand } from './stand.js';

const near = (values) => values.map((value) => expect.closeTo(value, 5));
const MODES = { Velocity: 'VelocityDirection', Looking: 'LookingDirection', Aiming: 'Aiming' };
const ANY = ['Walking', 'Running', 'Sprinting'];
const SLOW = ['Walking', 'Running'];

/** A cubic from (0, a) to (width, b) with those slopes. */
function hermite(x, width, a, slopeA, b, slopeB) {
  const u = x / width;
  return a + (b - a) * u * u * (3 - 2 * u) + width * u * (1 - u) * (slopeA * (1 - u) - slopeB * u);
}

test.each([
  ['Velocity', 'Standing', ANY, [-3.25, 0, 0.2], [5, 5, 15], 0.5],
  ['Velocity', 'Crouching', ANY, [-3.25, 0, 0.2], [5, 5, 15], 0.3],
  ['Looking', 'Standing', ['Walking'], [-2.8, 0.7, 0.35], [8, 8, 15], 0.4],
  ['Looking', 'Standing', ['Running'], [-2.75, 0.75, 0.35], [4, 6, 15], 0.4],
  ['Looking', 'Standing', ['Sprinting'], [-2.5, 0.7, 0.05], [10, 5, 15], 0.4],
  ['Looking', 'Crouching', SLOW, [-2.5, 0.55, 0.35], [5, 5, 15], 0.25],
  ['Looking', 'Crouching', ['Sprinting'], [-2.5, 0.55, 0.35], [10, 5, 15], 0.25],
  ['Aiming', 'Standing', SLOW, [-2, 0.7, 0.35], [15, 15, 15], 0.5],
  ['Aiming', 'Standing', ['Sprinting'], [-2, 0.7, 0.05], [10, 5, 15], 0.5],
  ['Aiming', 'Crouching', ANY, [-2, 0.6, 0.35], [15, 15, 15], 0.3],
])('%s, %s, %s has its framing from the first tick', (mode, stance, gaits, offset, lag, up) => {
  for (const gait of gaits) {
    const { triple, curve } = stand({ state: { rotationMode: MODES[mode], stance, gait } });
    expect(triple('CameraOffset')).toEqual(near(offset));
    expect(triple('PivotLagSpeed')).toEqual(near(lag));
    expect(triple('PivotOffset')).toEqual(near([0, 0, up]));
    expect(['RotationLagSpeed', 'Weight_FirstPerson', 'Override_Debug'].map(curve)).toEqual([20, 0, 0]);
  }
});

describe.each(RATES)('at %i Hz', (fps) => {
  const looking = { rotationMode: 'LookingDirection' };
  const aiming = { rotationMode: 'Aiming' };
  const velocity = { rotationMode: 'VelocityDirection' };
  const crouch = { stance: 'Crouching' };
  const sprint = { gait: 'Sprinting' };
  const LAG = 'PivotLagSpeed_X';

  test.each([
    [{ gait: 'Running' }, { gait: 'Walking' }, 1.5, LAG, 4, 8],
    [looking, { gait: 'Running' }, 2, LAG, 8, 4],
    [looking, sprint, 0.35, LAG, 8, 10],
    [crouch, sprint, 1.5, LAG, 5, 10],
    [{ ...crouch, ...sprint }, { gait: 'Running' }, 1.5, LAG, 10, 5],
    [aiming, sprint, 0.35, LAG, 15, 10],
    [{ ...aiming, ...sprint }, { gait: 'Running' }, 1, LAG, 10, 15],
    [velocity, crouch, 2, 'PivotOffset_Z', 0.5, 0.3],
    [looking, crouch, 1.75, 'PivotOffset_Z', 0.4, 0.25],
    [crouch, { stance: 'Standing' }, 1.75, 'PivotOffset_Z', 0.25, 0.4],
    [aiming, crouch, 1, 'PivotOffset_Z', 0.5, 0.3],
    [looking, { shoulder: 'Left' }, 0.5, 'CameraOffset_Y', 0.7, -0.7],
    [{ shoulder: 'Left' }, { shoulder: 'Right' }, 0.5, 'CameraOffset_Y', -0.7, 0.7],
    [looking, { action: 'Rolling' }, 0.2, 'PivotLagSpeed_Z', 15, 5],
    [looking, { action: 'LowMantle' }, 0.2, 'PivotLagSpeed_Z', 15, 5],
    [looking, { action: 'LowMantle' }, 0.2, 'PivotLagSpeed_Y', 8, 5],
    [looking, { action: 'HighMantle' }, 0.2, 'PivotLagSpeed_Z', 15, 3],
    [looking, { action: 'HighMantle' }, 0.2, LAG, 8, 5],
    [looking, { action: 'GettingUp' }, 0.2, LAG, 8, 8],
    [{ action: 'Rolling' }, { action: 'None' }, 0.4, LAG, 5, 8],
    [looking, { viewMode: 'FirstPerson' }, 0.1, 'Weight_FirstPerson', 0, 1],
    [{ viewMode: 'FirstPerson' }, { viewMode: 'ThirdPerson' }, 0.1, 'Weight_FirstPerson', 1, 0],
    [{ viewMode: 'FirstPerson' }, { movementState: 'Ragdoll' }, 2, 'Weight_FirstPerson', 1, 0],
    [looking, { movementState: 'Ragdoll' }, 2, 'CameraOffset_X', -2.8, -3.2],
    [{ movementState: 'Ragdoll' }, { movementState: 'Grounded' }, 1, 'CameraOffset_X', -3.2, -2.8],
  ])('from %o, %o blends evenly over %f s in %s', (state, change, seconds, name, from, to) => {
    const { run, curve } = stand({ fps, state });
    for (let tick = 1; tick < seconds * fps + 2; tick++) {
      run(1 / fps, change);
      expect(curve(name)).toBeCloseTo(from + (to - from) * Math.min(1, tick / fps / seconds), 4);
    }
  });

  const DISTANCES = { VelocityDirection: -3.25, LookingDirection: -2.8, Aiming: -2 };
  // Camera1 is 0.25 at 0.3 of the way. Camera2 is 1.75 wide, so 0.2 s of 0.35 is at 1, which is 0.7 past its key.
  const MIDWAY = {
    VelocityDirection: [0.6, 0.25, 2],
    LookingDirection: [0.9, hermite(0.3, 0.7, 0.25, 2.2, 1, 0), 1.5],
    Aiming: [0.2, hermite(0.7, 1.45, 0.2, 1.72, 1, 0), 0.35],
  };
  const modes = Object.values(MODES);

  test.each(modes.flatMap((from) => modes.filter((to) => to !== from).map((to) => [from, to])))(
    '%s gives way to %s along its shape, and the host reports it',
    (from, to) => {
      const { run, curve, host } = stand({ fps, state: { rotationMode: from } });
      const [seconds, share, duration] = MIDWAY[to];
      run(1 / fps, { rotationMode: to });
      expect(host.events.count).toBe(1);
      expect(host.events.at(0)).toMatchObject({ type: 'transition', machine: 'camera', from, to, duration });
      run(seconds - 1 / fps);
      expect(host.events.count).toBe(0);
      expect(curve('CameraOffset_X')).toBeCloseTo(DISTANCES[from] + (DISTANCES[to] - DISTANCES[from]) * share, 5);
      run(duration - seconds + 1 / fps);
      expect(curve('CameraOffset_X')).toBeCloseTo(DISTANCES[to], 6);
    },
  );

  test('the debug view comes and goes along a cubic in 0.35 s', () => {
    const { run, curve, controls } = stand({ fps });
    const cubic = 3 * (2 / 7) ** 2 - 2 * (2 / 7) ** 3;
    controls.debugView = true;
    run(0.1);
    expect(curve('Override_Debug')).toBeCloseTo(cubic, 6);
    run(0.3);
    controls.debugView = false;
    run(0.1);
    expect(curve('Override_Debug')).toBeCloseTo(1 - cubic, 6);
  });
});

test("a ragdoll's framing replaces the shoulder, the action and first person", () => {
  const state = { movementState: 'Ragdoll', shoulder: 'Left', action: 'HighMantle', viewMode: 'FirstPerson' };
  const { triple, curve } = stand({ state });
  expect(['CameraOffset', 'PivotLagSpeed', 'PivotOffset'].flatMap(triple)).toEqual(
    near([-3.2, 0, 0.5, 5, 5, 15, 0, 0, 0.25]),
  );
  expect([curve('Weight_FirstPerson'), curve('RotationLagSpeed')]).toEqual([0, 20]);
});

test('default lengths grow with the size, while rates and lengths that are set do not', () => {
  const cameraFramings = { 'looking.stand.walk': { pivot: [0.1, 0.2, 0.3] } };
  const { triple } = stand({ settings: { size: 2, cameraFramings } });
  expect(['CameraOffset', 'PivotLagSpeed', 'PivotOffset'].flatMap(triple)).toEqual(
    near([-5.6, 1.4, 0.7, 8, 8, 15, 0.1, 0.2, 0.3]),
  );
});

test('a framing that is unknown or malformed is refused', () => {
  const accepts = (cameraFramings) => settingsSchema(CAMERA_SETTINGS).safeParse({ cameraFramings }).success;
  expect(accepts({ ragdoll: { lag: [1, 2, 3], blend: 0 } })).toBe(true);
  for (const wrong of [{ aiming: {} }, { ragdoll: { lag: [1, 2] } }, { ragdoll: { lag: [-1, 2, 3] } }])
    expect(accepts(wrong)).toBe(false);
});

describe('overrides', () => {
  function distanceAfter(seconds, key, override) {
    const { run, curve } = stand({ transitions: { [key]: override } });
    run(0.1);
    run(seconds, { rotationMode: 'Aiming' });
    return curve('CameraOffset_X');
  }

  test('change the time and shape of a transition', () => {
    expect(distanceAfter(0.25, 'camera/LookingDirection>Aiming', { duration: 1, shape: 'linear' })).toBeCloseTo(-2.6);
    expect(distanceAfter(1 / 60, 'camera/Any>Aiming', { style: 'pop' })).toBe(-2);
  });

  test('can make one inertial', () => {
    const after = (seconds) => distanceAfter(seconds, 'camera/Any>Aiming', { style: 'inertial', duration: 0.5 });
    expect(after(1 / 60)).toBeLessThan(-2.7);
    expect(after(0.6)).toBe(-2);
  });

  test('that name no transition are refused', () => {
    expect(() => distanceAfter(0, 'camera/Looking>Aiming', { duration: 1 })).toThrow(/no such transition/);
  });
});
