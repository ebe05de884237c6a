import { describe, expect, it } from 'vitest';
import { loadCharacter } from '../../../src/simulate/character/load.js';
import { LYRA_CHARACTER, sampleCharacter } from '../../support/simulate.js';
import { measureSlide } from '../../support/slide.js';
import { runToFiles, withClips } from '../als/support.js';

const CURVING = [
  { time: 0, move: [0, 1] },
  ...Array.from({ length: 60 }, (_, i) => ({ time: 3 + i / 60, look: [i / 2, 0] })),
  { time: 4.5, move: [0, 0] },
];

describe.each([
  ['ALS', sampleCharacter],
  ['Lyra', () => loadCharacter(LYRA_CHARACTER)],
])('cycleFootLock under %s', (_, load) => {
  it('holds the feet of cycles that slip by 15%, through a curve and into a stop, with no pop', async () => {
    const slipping = withClips(await load(), (clip) => (clip.loop ? { ...clip, speed: clip.speed * 1.15 } : clip));
    const travel = async (cycleFootLock: boolean) => {
      const character = { ...slipping, settings: { ...slipping.settings, cycleFootLock } };
      const { at, folder, summary } = runToFiles(character, { duration: 6, input: CURVING }, { fps: 60 });
      const shareOver = async (from, to) => (await measureSlide(folder, { from, to })).median / at(from).speed;
      return { straight: await shareOver(2, 3), curving: await shareOver(3.2, 4), pops: summary.metrics.posePop.count };
    };
    expect((await travel(false)).straight).toBeGreaterThan(0.1);
    const { straight, curving, pops } = await travel(true);
    expect(straight).toBeLessThan(0.01);
    expect(curving).toBeLessThan(0.01);
    expect(pops).toBe(0);
  });
});
