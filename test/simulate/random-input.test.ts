import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUTTONS, OVERLAYS, SHOULDERS } from '../../src/runtime/input/controls.js';
import { randomInput } from '../support/character.js';
import { levelJudge } from '../support/level-judge.js';
import { play } from '../support/live-run.js';
import { characterWith, SAMPLE_LEVEL, sampleCharacter, staged } from '../support/simulate.js';

const sample = await sampleCharacter();
const CHARACTERS = {
  sample,
  'small, sluggish': {
    ...sample,
    settings: { size: 0.5, movementModel: 'Sluggish', runSpeed: 3.75, gravity: 9.8, terminalSpeed: 40 },
  },
  'two-clip': await characterWith({
    clips: Object.fromEntries(['stand.idle', 'stand.walk.forward'].map((role) => [role, sample.clips.get(role).name])),
  }),
};
const RELEASED = { moveForward: 0, moveRight: 0, ...Object.fromEntries(BUTTONS.map((button) => [button, false])) };
const onLevel = await staged(sample, { duration: 1, world: { level: SAMPLE_LEVEL } });
const level = await levelJudge(SAMPLE_LEVEL);

const ACTIONS = [
  ...['roll', 'debugView'].map((button) => fc.record({ [button]: fc.boolean() })),
  { weight: 2, arbitrary: fc.record({ ragdoll: fc.constantFrom(true, false, false, false) }) },
  fc.record({ shoulder: fc.constantFrom(...SHOULDERS) }),
];
const LAYERS = [
  fc.record({ overlay: fc.constantFrom(...OVERLAYS) }),
  fc.record({
    montage: fc.record({
      clip: fc.constantFrom('action.mantle.low', 'stand.run.left', 'look.up').map((role) => sample.clips.get(role)),
      slot: fc.constantFrom('UpperBody', 'Arm L', 'Arm R', 'Head', 'Spine', 'Pelvis', 'Legs', 'Curves'),
      keepAim: fc.boolean(),
    }),
  }),
];

test.each([
  ['sample', 10],
  ['sample', 30],
  ['sample', 60],
  ['sample', 144],
  ['small, sluggish', 30],
  ['two-clip', 30],
])('the %s character keeps sound values and is never stuck under random input at %i Hz', (kind, fps) => {
  // An overlay with no clip is rightly warned of.
  const inputs = randomInput(60, ...ACTIONS, ...(kind === 'two-clip' ? [] : LAYERS));
  // A lone walk of 1.5 m/s runs at 1.35 times its speed.
  const runSpeed = kind === 'two-clip' ? 2.025 : 3.75;
  const property = fc.property(fc.constantFrom(0, 0, 3, 40), inputs, (height, input) => {
    const { runtime, read, run } = play(CHARACTERS[kind], fps, [0, height, 0]);
    for (const { changes, seconds } of input) run(seconds, changes);

    run(7, RELEASED);
    expect([read('state'), read('stance'), runtime.placement.speed]).toEqual(['NotMoving', 'Standing', 0]);
    const fading = runtime.graph.machines.filter((m) => m.isRelevant && m.weightOf(m.current) < 1 - 1e-6);
    expect(fading.map(({ name }) => name)).toEqual([]);

    run(2, { moveForward: 1 });
    expect([read('state'), runtime.placement.speed]).toEqual(['Moving', expect.closeTo(runSpeed, 6)]);
  });
  fc.assert(property, { seed: fps, numRuns: 3, endOnFailure: true });
});

/** A contact may be this deep. */
const TOUCH_METERS = 0.002;

function intrusionOf({ placement, camera }, time) {
  level.seek(time);
  const aroundLens = level.touched(camera.position, camera.nearMeters);
  if (aroundLens) return `the camera is in ${aroundLens}`;
  if (placement.movementState === 'Mantling' || placement.movementState === 'Ragdoll') return undefined;
  const [x, y, z] = placement.origin;
  const halfHeight = placement.stance === 'Crouching' ? 0.6 : 0.9;
  const aroundBody = level.touched([x, y + halfHeight + 0.02, z], 0.35 - TOUCH_METERS, halfHeight - TOUCH_METERS);
  return aroundBody && `the capsule, at ${[x, y, z]}, is in ${aroundBody}`;
}

test('the judge of the level finds a shape that touches a mesh, is swallowed by one, or meets the platform', () => {
  level.seek(4);
  expect(level.touched([8, 1, 3.7], 0.35, 0.9)).toBe('Ledge_2m');
  expect(level.touched([8, 1, 3.6], 0.35, 0.9)).toBeUndefined();
  expect(level.touched([8, 1, 5.5], 0.1)).toBe('Ledge_2m');
  expect([5.5, 11.5].map((z) => level.touched([-16, 0.3, z], 0.1))).toEqual([undefined, 'Platform']);
});

/** Before each obstacle, and on the tower. */
const STARTS = [...[-16, -12, -8, -4, 0, 4, 8, 12].map((x) => [x, 0, 3.2]), [16, 4, 14]];
/** Random moves alone would soon wander off the level. */
const CHARGES = fc.record({ moveRight: fc.constant(0), moveForward: fc.constant(1), jump: fc.boolean() });

test.each([20, 60])('on the sample level at %i Hz, capsule and camera stay out of it and nothing sticks', (fps) => {
  const seen = new Set();
  const check = (runtime, time) => {
    seen.add(runtime.placement.action);
    return intrusionOf(runtime, time);
  };
  const inputs = randomInput(40, ...ACTIONS, ...LAYERS, { weight: 4, arbitrary: CHARGES });
  STARTS.forEach((position, i) => {
    const property = fc.property(inputs, (input) => {
      const { runtime, read, run } = play(sample, fps, position, { recording: onLevel, check });
      run(0.4, { moveForward: 1, jump: true, crouch: position[0] === -12 });
      for (const { changes, seconds } of input) run(seconds, changes);

      run(2, RELEASED);
      // One that began by itself, in a roll off a ledge, lies until it is told to rise.
      if (read('movementState') === 'Ragdoll') run(0.1, { jump: true });
      run(3, RELEASED);
      expect([read('state'), read('movementState'), read('action')]).toEqual(['NotMoving', 'Grounded', 'None']);
      const canLeave = [0, 90, 180, 270].some((lookYawDegrees) => {
        run(0.4, { moveForward: 1, lookYawDegrees });
        return read('state') === 'Moving' && runtime.placement.speed > 1;
      });
      expect(canLeave).toBe(true);
    });
    fc.assert(property, { seed: fps + i, numRuns: 1, endOnFailure: true });
  });
  expect([...seen].sort()).toEqual(['GettingUp', 'HighMantle', 'LowMantle', 'None', 'Rolling']);
});
