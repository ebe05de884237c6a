import { describe, expect, it } from 'vitest';
import { cardinalOf } from '../../../src/runtime/lyra/base/cardinal.js';
import { ValuesRefresher } from '../../../src/runtime/lyra/base/refresh.js';
import { LyraCharacterState } from '../../../src/runtime/lyra/movement/state.js';
import { LYRA_SETTINGS } from '../../../src/runtime/lyra/settings.js';
import { LyraValues } from '../../../src/runtime/lyra/values.js';
import { resolveSettings } from '../../../src/runtime/settings.js';

/** A world vector that many degrees to the right of +Z. */
const along = (degrees, length) => [
  -Math.sin((degrees * Math.PI) / 180) * length,
  0,
  Math.cos((degrees * Math.PI) / 180) * length,
];

/** Gives a function that changes the character, and returns the values after a tick of 0.1 s. */
function stepper(first = {}) {
  const [character, values] = [Object.assign(new LyraCharacterState(), first), new LyraValues()];
  const refresher = new ValuesRefresher(character, resolveSettings(LYRA_SETTINGS), values, () => {});
  refresher.refresh(0);
  const step = (changes = {}) => {
    Object.assign(character, changes);
    character.speed = Math.hypot(character.velocity[0], character.velocity[2]);
    refresher.refresh(0.1);
    return values;
  };
  return { values, step };
}

describe('a cardinal', () => {
  it.each([
    [55, undefined, 'Forward'],
    [60, 'Forward', 'Forward'],
    [60, 'Right', 'Right'],
    [66, 'Forward', 'Right'],
    [-60, 'Backward', 'Left'],
    [-125, undefined, 'Backward'],
    [120, 'Backward', 'Backward'],
    [114, 'Backward', 'Right'],
  ])('at %i° coming from %s is %s', (degrees, held, cardinal) => {
    expect(cardinalOf(degrees, 10, held)).toBe(cardinal);
  });

  it('is held only by a character that was moving', () => {
    const { step } = stepper();
    const directions = [along(60, 1), along(0, 1), along(60, 1), along(0, 0), along(60, 1)].map(
      (velocity) => step({ velocity }).velocityDirection,
    );
    expect(directions).toEqual(['Right', 'Forward', 'Forward', 'Forward', 'Right']);
  });
});

describe('the values', () => {
  it('show no change at time 0', () => {
    expect(stepper({ yawDegrees: 80, isCrouching: true, isAds: true }).values).toMatchObject({
      yawDeltaDegrees: 0,
      hasCrouchChanged: false,
      hasAdsChanged: false,
      stance: 'Crouch',
    });
  });

  it("give travel in the actor's frame, and against the root", () => {
    const { values, step } = stepper({ yawDegrees: 170 });
    values.rootYawOffsetDegrees = 70;
    expect(step({ velocity: along(-100, 2), displacementMeters: 0.2 })).toMatchObject({
      localVelocity: { right: expect.closeTo(2), forward: expect.closeTo(0) },
      displacementSpeed: 2,
      velocityDegrees: expect.closeTo(90),
      velocityDegreesWithOffset: expect.closeTo(20),
      velocityDirection: 'Forward',
      velocityDirectionNoOffset: 'Right',
    });
  });

  it('lean by the rate of turn, the short way round, and less when aiming', () => {
    const { step } = stepper({ yawDegrees: 175 });
    expect(step({ yawDegrees: -175 }).leanDegrees).toBeCloseTo(3.75);
    expect(step({ yawDegrees: 175, isAds: true }).leanDegrees).toBeCloseTo(-2.5);
  });

  it.each([
    ['sliding sideways at 1 m/s', along(90, 1), true],
    ['fully blocked', along(0, 0), true],
    ['sliding at 2.5 m/s', along(90, 2.5), false],
    ['setting off', along(0, 1), false],
  ])('tell a wall: %s', (_, velocity, isWall) => {
    expect(stepper().step({ velocity, acceleration: along(0, 24) }).isRunningIntoWall).toBe(isWall);
  });

  it('turn the pivot direction halfway on each tick, but at once for a full reversal', () => {
    const { step } = stepper();
    expect(step({ acceleration: along(0, 24) }).directionFromAcceleration).toBe('Backward');
    expect(step({ acceleration: along(180, 24) }).directionFromAcceleration).toBe('Forward');
    expect([...step({ acceleration: along(90, 5) }).pivotDirection]).toEqual([
      expect.closeTo(-Math.SQRT1_2),
      expect.closeTo(-Math.SQRT1_2),
    ]);
    expect(step().directionFromAcceleration).toBe('Left');
  });

  it('time a jump, and keep the time of the fall after landing', () => {
    const { step } = stepper();
    const jump = { movementState: 'InAir', velocity: [0, 5, 0] };
    expect(step(jump).secondsToApex).toBeCloseTo(0.51, 3);
    step({ velocity: [0, 0, 0] });
    expect(step()).toMatchObject({ isFalling: true, secondsToApex: 0, secondsFalling: 0.2 });
    expect(step({ movementState: 'Grounded' })).toMatchObject({ isFalling: false, secondsFalling: 0.2 });
    expect(step(jump).secondsFalling).toBe(0);
  });

  it('count from the last shot', () => {
    const { step } = stepper();
    const seconds = [false, true, false, false].map((isFiring) => step({ isFiring }).secondsSinceFired);
    expect(seconds).toEqual([Number.POSITIVE_INFINITY, 0, 0.1, 0.2]);
  });
});
