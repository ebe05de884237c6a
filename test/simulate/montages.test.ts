import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test, vi } from 'vitest';
import * as physics from '../../src/runtime/world/physics.js';
import { buildCharacter } from '../../src/simulate/character/load.js';
import { ALS_CHARACTER, run, staged } from '../support/simulate.js';

const clips = { 'stand.idle': 'Idle', 'stand.walk.forward': 'Walk_F' };
const character = await buildCharacter(
  { ...JSON.parse(readFileSync(ALS_CHARACTER, 'utf8')), clips },
  dirname(ALS_CHARACTER),
  { montageClips: ['Roll', 'Add_Land_Heavy'] },
);

const noteOf = ({ weight, seconds, montage }) => ({ weight, seconds, keepsAim: montage.keepsAim });

/** The weight and clip time of the montages after each tick. */
function play(duration, ...input) {
  const ticks = [];
  const observe = ({ graph: { montages } }) =>
    ticks.push(Array.from({ length: montages.count }, (_, i) => noteOf(montages.at(i))));
  const result = run(character, { duration, input }, { observers: [{ observe }] });
  return { ...result, playingAt: (seconds) => ticks[Math.round(seconds * 60)] };
}

test('a clip with no role plays at its rate and blends, with what the preset bakes', () => {
  const montage = { clip: 'Roll', slot: 'BaseLayer', rate: 2, blendIn: 0.1, blendOut: 0.3, keepAim: false };
  const { playingAt, at } = play(1.5, { time: 0.5, montage });
  expect(playingAt(0.5)).toEqual([]);
  expect(playingAt(0.55)).toMatchObject([{ weight: expect.closeTo(0.5), seconds: expect.closeTo(0.1) }]);
  expect(playingAt(1.1)).toMatchObject([{ weight: expect.closeTo(0.5), keepsAim: false }]);
  expect(playingAt(1.5)).toEqual([]);
  expect(at(0.7)['curve.Mask_AimOffset']).toBe(1);
  expect(at(1.5).z).toBe(0);
});

test('root motion moves the character when it is asked for', () => {
  const { at } = play(2, { time: 0, montage: { clip: 'Roll', slot: 'BaseLayer', rootMotion: true } });
  expect(at(2).z).toBeCloseTo(2.6, 1);
});

test('a stop fades out its own slot alone', () => {
  const { playingAt } = play(
    1,
    { time: 0, montage: { clip: 'Add_Land_Heavy', slot: 'BaseLayer' } },
    { time: 0, montage: { clip: 'Walk_F', slot: 'UpperBody' } },
    { time: 0.3, montage: { slot: 'UpperBody', stop: true, blendOut: 0.4 } },
  );
  expect(playingAt(0.5)).toMatchObject([{ weight: 1 }, { weight: expect.closeTo(0.5) }]);
});

test.each([
  [{ clip: 'Rol', slot: 'BaseLayer' }, 'input[0]: montage: unknown clip "Rol". Did you mean "Roll"?'],
  [{ clip: 'Roll', slot: 'upperbody' }, 'input[0]: montage: unknown slot "upperbody". Did you mean "UpperBody"?'],
  [{ stop: true, slot: 'Arm_L' }, 'Did you mean "Arm L"?'],
])('%j is refused', (montage, message) => {
  expect(() => play(1, { time: 0.5, montage })).toThrow(message);
});

test('the physics engine waits for a recording that can need it', async () => {
  const load = vi.spyOn(physics, 'loadPhysics');
  await staged(character, { input: [{ time: 0, roll: true, ragdoll: false }] });
  expect(load).not.toHaveBeenCalled();
  await staged(character, { input: [{ time: 0, ragdoll: true }] });
  expect(load).toHaveBeenCalled();
  expect(physics.isPhysicsLoaded()).toBe(true);
});
