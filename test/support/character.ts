import fc from 'fast-check';
import { AlsCharacter } from '../../src/runtime/character/character.js';
import { CHARACTER_SETTINGS } from '../../src/runtime/character/settings.js';
import { createControls, ROTATION_MODES, VIEW_MODES } from '../../src/runtime/input/controls.js';
import { resolveSettings } from '../../src/runtime/settings.js';
import { flatWorld } from '../../src/runtime/world/flat-world.js';

export const RATES = [30, 60, 120];

/** A capsule with no animation, and ways to drive it. Controls hold until they are changed. */
export function drive({ fps = 60, settings = {}, world = flatWorld(), controls: first = {} } = {}) {
  const controls = { ...createControls(), ...first };
  const character = new AlsCharacter(resolveSettings(CHARACTER_SETTINGS, settings), world, controls);
  const { state, feedback } = character;

  function tick(changes = {}, dt = 1 / fps) {
    world.advance(dt);
    character.tick(Object.assign(controls, changes), dt);
    return state;
  }

  function run(seconds, changes = {}, afterTick = () => {}) {
    for (let i = 0; i < Math.round(seconds * fps); i++) afterTick(tick(changes));
    return state;
  }

  /** Ticks at least once, and returns the seconds that it took. */
  function until(isDone, changes = {}) {
    for (let ticks = 1; ticks < 20 * fps; ticks++) if (isDone(tick(changes))) return ticks / fps;
    throw new Error(`Never happened: ${isDone}`);
  }

  return { character, state, feedback, tick, run, until };
}

const axis = fc.oneof(fc.constantFrom(-1, 0, 1), fc.double({ min: -1, max: 1, noNaN: true }), hundredths(-1, 1));

function hundredths(low, high) {
  return fc.integer({ min: low * 100, max: high * 100 }).map((value) => value / 100);
}

/** Changes to the controls, each with the time until the next. `others` are further kinds of change. */
export function randomInput(count, ...others) {
  const changes = fc.oneof(
    { weight: 4, arbitrary: fc.record({ moveRight: axis, moveForward: axis }) },
    { weight: 1, arbitrary: fc.constant({ moveRight: 0, moveForward: 0 }) },
    {
      weight: 2,
      arbitrary: fc.record({ lookYawDegrees: hundredths(-400, 400), lookPitchDegrees: hundredths(-95, 95) }),
    },
    ...['sprint', 'walk', 'crouch', 'aim', 'jump'].map((button) => fc.record({ [button]: fc.boolean() })),
    fc.record({ rotationMode: fc.constantFrom(...ROTATION_MODES) }),
    fc.record({ viewMode: fc.constantFrom(...VIEW_MODES) }),
    ...others,
  );
  const seconds = fc.constantFrom(0, 0.02, 0.05, 0.1, 0.2, 0.4, 1);
  return fc.array(fc.record({ changes, seconds }), { minLength: count, maxLength: count });
}
