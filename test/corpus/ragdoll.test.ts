import { expect, test } from 'vitest';
import { buildCharacter } from '../../src/simulate/character/load.js';
import { scratchFolder } from '../support/cli.js';
import { corpusPath, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';
import { MOST_JOLT, watchBody } from '../support/ragdoll.js';
import { run, staged } from '../support/simulate.js';

test.each([
  [QUATERNIUS, 'Idle_Loop', 'Walk_Loop', 0.11],
  [KNIGHT, 'Idle', 'Walking_A', 0.56],
  [ROBOT, 'Idle', 'Walking', 1.27],
])(
  '%s settles as a ragdoll and stands up again, with only an idle and a walk',
  async (name, idle, walk, headRadius) => {
    const folder = scratchFolder();
    const clips = { 'stand.idle': idle, 'stand.walk.forward': walk };
    const character = await buildCharacter({ version: 1, graph: 'als', assets: [corpusPath(name)], clips }, folder);
    const leg = character.skeleton.rig.legLengthMeters;
    for (const move of [
      [0, 1],
      [1, -1],
    ]) {
      const input = [
        { time: 0, move },
        { time: 0.4, ragdoll: true, move: [0, 0] },
        { time: 7, ragdoll: false },
      ];
      run(character, await staged(character, { duration: 9, start: { position: [0, 3, 0] }, input }), { folder });
      const body = await watchBody(folder, character, 9);
      expect(body.stretch(0.45, 6.9)).toBeLessThan(1e-4);
      expect(body.fastest(0.45, 6.9)).toBeLessThan(11);
      expect(body.fastest(6.5, 6.9)).toBeLessThan(0.05);
      expect(body.lowest(0.45, 6.9)).toBeGreaterThan(-0.02 * leg);
      expect(body.jolt(0.38, 0.44)).toBeLessThan(MOST_JOLT);
      expect(body.jolt(6.98, 7.02)).toBeLessThan(MOST_JOLT * Math.max(1, leg));
      expect(body.at(9).head.y).toBeGreaterThan(body.at(0).head.y - 3 - 0.1 * leg);
      // Two of these have huge heads, which the bones alone would leave half buried.
      expect(body.at(6.9).head.y).toBeGreaterThan(0.7 * character.settings.ragdollHeadRadius);
      expect(character.settings.ragdollHeadRadius / headRadius).toBeCloseTo(1, 1);
    }
  },
);
