import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createJudge } from '../../../src/simulate/expect/judge.js';
import { OUTPUT_FILES, runSimulation } from '../../../src/simulate/run.js';
import { scratchFolder } from '../../support/cli.js';
import { sampleCharacter, staged } from '../../support/simulate.js';
import { sampleRecordings } from './support.js';

const character = await sampleCharacter();
const results = [];
for (const { name, path } of sampleRecordings) {
  const recording = await staged(character, path);
  const judge = createJudge(character, recording, recording.fps);
  results.push({ name, recording, summary: runSimulation(character, recording, { judge }).summary });
}

describe('the sample recordings', () => {
  it.each(results)('$name meets its expectations, with no warning or fallback', ({ recording, summary }) => {
    expect(summary.expectations.length).toBeGreaterThan(0);
    expect(summary.expectations.filter(({ met }) => !met)).toEqual([]);
    expect([...recording.notices, ...summary.warnings, ...summary.fallbacks]).toEqual([]);
  });

  it('between them reach every state of every machine', () => {
    const missed = results
      .map(({ summary }) => summary.unreached.states)
      .reduce((a, b) => a.filter((state) => b.includes(state)));
    expect(missed).toEqual([]);
  });

  it('give the same bytes on each tour of the level', () => {
    const { recording } = results.find(({ name }) => name === 'als-level.json');
    const folders = [scratchFolder(), scratchFolder()];
    for (const folder of folders) runSimulation(character, recording, { folder });
    const differing = Object.values(OUTPUT_FILES).filter(
      (file) => !readFileSync(join(folders[0], file)).equals(readFileSync(join(folders[1], file))),
    );
    expect(differing).toEqual([]);
  });
});
