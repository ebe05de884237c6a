import { describe, expect, test } from 'vitest';
import { loadCharacter } from '../../src/simulate/character/load.js';
import { scratchFolder } from '../support/cli.js';
import { DEFECTS, tourOf, withDefects } from '../support/plant.js';
import { initPack } from './packs.js';

describe.each(['quaternius', 'knight', 'robot'] as const)('%s', (pack) => {
  test.each(['als', 'lyra'] as const)(
    'under %s has no suspect until a defect is planted',
    async (graph) => {
      const folder = scratchFolder();
      const { output } = await initPack(folder, graph, pack);
      const clean = await loadCharacter(output);
      expect.soft(tourOf(clean).suspects).toEqual([]);
      for (const role of ['stand.walk.forward', 'stand.run.forward']) {
        for (const [cause, { metric }] of Object.entries(DEFECTS)) {
          const { suspects, metrics } = tourOf(await withDefects(folder, output, clean, { [role]: cause }));
          const clip = clean.clips.get(role).name;
          expect
            .soft([suspects[0]?.cause, suspects[0]?.clip, metrics[metric].clips?.[0].name])
            .toEqual([cause, clip, clip]);
        }
      }
    },
    120_000,
  );
});
