import { describe, expect, it } from 'vitest';
import { run, sampleCharacter } from '../../support/simulate.js';
import { sampleRecordings } from './support.js';

const character = await sampleCharacter();
const results = sampleRecordings.map(({ name, path }) => ({ name, summary: run(character, path).summary }));

describe('the sample recordings', () => {
  it.each(results)('$name meets its expectations, with no warning or fallback', ({ summary }) => {
    expect(summary.expectations.length).toBeGreaterThan(0);
    expect(summary.expectations.filter(({ met }) => !met)).toEqual([]);
    expect([...summary.warnings, ...summary.fallbacks]).toEqual([]);
  });

  it('between them reach every state but those of a jump from a ledge', () => {
    const missed = results
      .map(({ summary }) => summary.unreached.states)
      .reduce((a, b) => a.filter((state) => b.includes(state)));
    expect(missed).toEqual(['jump/JumpLoop', 'jump/Flail']);
  });
});
