import { describe, expect, it } from 'vitest';
import { alsDefinition } from '../../../src/runtime/als/definition.js';
import { characterWith, run, sampleCharacter } from '../../support/simulate.js';
import { measureSlide } from '../../support/slide.js';
import { gapDegrees, runToFiles, sampleRecordings, toward, withClips } from './support.js';

const sample = await sampleCharacter();
const bare = await characterWith({ clips: { 'stand.idle': 'Idle', 'stand.run.forward': 'Run_F' } });
const tour = sampleRecordings.find(({ name }) => name === 'als-tour.json').path;

function expectToGetThrough(character) {
  const { rows } = run(character, tour, { fps: 30 });
  expect(rows.filter((row) => Object.values(row).some(Number.isNaN))).toEqual([]);
  expect(rows.at(-1).state).toBe('NotMoving');
}

describe('the roles', () => {
  it('name only each other as twins and neighbours, and the sample fills them all', () => {
    const ids = alsDefinition.roles.map(({ id }) => id);
    const named = alsDefinition.roles.flatMap(({ twin, neighbors = [] }) => (twin ? [twin, ...neighbors] : neighbors));
    expect(named.filter((id) => !ids.includes(id))).toEqual([]);
    expect([...sample.clips.keys()].sort()).toEqual(ids.sort());
  });
});

describe('a character with an idle and one run', () => {
  it('gets through the tour', () => expectToGetThrough(bare));

  it.each([90, -170])('comes round to a view %i° away', (degrees) => {
    const { at } = run(bare, { duration: 3, input: [{ time: 0.2, look: [degrees, 0] }] });
    expect(gapDegrees(at(3).yaw, degrees)).toBeLessThan(3);
  });

  it('keeps up with an aim', () => {
    const { at } = run(bare, { duration: 3, input: [{ time: 0.2, aim: true, look: [-120, 0] }] });
    expect(gapDegrees(at(3).yaw, -120)).toBeLessThan(50);
  });

  it.each([0, 90, 180, -135])('faces its travel at %i°, and so does not slide', async (degrees) => {
    const { at, folder } = runToFiles(bare, { duration: 4, input: [{ time: 0, move: toward(degrees) }] });
    expect(gapDegrees(at(4).yaw, degrees)).toBeLessThan(1);
    expect((await measureSlide(folder, { from: 2.5 })).median).toBeLessThan(0.05);
  });
});

describe('the sample', () => {
  it.each([
    /^crouch/,
    /^crouch\.(walk|e)/,
    /^air\.jump/,
    /^air\.(f|jump\.loop)/,
    /^land\.\w+$/,
    /moving$/,
    /\.stop\./,
    /\.step\./,
    /sprint\.forward$/,
    /(lean|accelerate)\.(left|center|forward)/,
  ])('gets through the tour without %s', (pattern) =>
    expectToGetThrough(withClips(sample, (clip, role) => (pattern.test(role) ? undefined : clip))),
  );
});
