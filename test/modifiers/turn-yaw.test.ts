import { describe, expect, test } from 'vitest';
import { assetOf, expectClose, keysOf, ROOT_ONLY, run } from '../support/assets.js';

const turn = (yaws, options = {}) => run(assetOf(ROOT_ONLY, { 'root.yaw': yaws }), 'turn-yaw', options);

describe('turn-yaw', () => {
  test('a left turn runs from -90 to 0, and the weight drops where it ends', () => {
    const { RemainingTurnYaw, TurnYawWeight } = turn([0, -30, -80, -90, -90]).curves;
    expectClose(RemainingTurnYaw.values, [-90, -60, -10, 0, 0]);
    expectClose(keysOf(TurnYawWeight), [
      [0, 1],
      [0.1, 0],
    ]);
    expect([RemainingTurnYaw.unit, TurnYawWeight.interpolation]).toEqual(['deg', 'STEP']);
  });

  test('keeps the sign and size of a turn past 180', () => {
    expectClose(turn([0, 90, 180, 270]).curves.RemainingTurnYaw.values, [270, 180, 90, 0]);
  });

  test('an overshoot is still turning, unless it is within the tolerance', () => {
    expectClose(turn([0, 90, 92, 90]).curves.TurnYawWeight.times, [0, 0.1]);
    expectClose(turn([0, 90, 92, 90], { tolerance: 3, weightCurve: 'W' }).curves.W.times, [0, 1 / 30]);
  });

  test('a clip that does not turn gets zeros and a warning', () => {
    const { curves, warnings } = turn([0, 5, 0.5]);
    expect([curves.RemainingTurnYaw.values, curves.TurnYawWeight.values]).toEqual([[0, 0, 0], [0]]);
    expect(warnings).toMatch('does not rotate');
  });

  test('refuses one name for both curves', () => {
    expect(() => turn([0, 90], { curve: 'TurnYawWeight' })).toThrow('its own name');
  });
});
