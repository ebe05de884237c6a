import { expect, test } from 'vitest';
import { buildCharacter } from '../../src/simulate/character/load.js';
import { scratchFolder } from '../support/cli.js';
import { writePack } from './packs.js';

const TAKES = {
  'stand.idle': 'Male1_B1_StandToWalk',
  'stand.walk.forward': 'Male1_B1_StandToWalk',
  'stand.walk.left': 'Male1_B22_SideStepLeft',
  'stand.run.forward': 'Male1_C03_Run',
  'crouch.idle': 'Male1_A7_Crouch',
};

test.each(['als', 'lyra'])('raw takes give %s its loops', async (graph) => {
  const assets = [await writePack(scratchFolder(), 'accad')];
  const { clips, fallbacks, notices } = await buildCharacter(
    { version: 1, graph, assets, preset: graph, clips: TAKES },
    '.',
  );
  const cuts = Object.fromEntries(fallbacks.filter(({ kind }) => kind === 'cut').map(({ role, clip }) => [role, clip]));
  expect([cuts, notices]).toEqual([TAKES, []]);
  expect(Object.keys(TAKES).filter((role) => !clips.get(role).loop)).toEqual([]);
  expect(clips.get('stand.run.forward').speed).toBeCloseTo(4.9, 0);
  expect(clips.get('stand.walk.left').speed).toBeGreaterThan(0.3);
  expect(clips.get('stand.walk.right').directionDegrees).toBeCloseTo(90, -1);
  // The actor stands at both ends of the take, and is down in the middle of its 6 s.
  const [start, end] = fallbacks.find(({ role }) => role === 'crouch.idle').span;
  expect(start).toBeGreaterThan(1.5);
  expect(end).toBeLessThan(4.5);
});
