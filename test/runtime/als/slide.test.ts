import { describe, expect, it } from 'vitest';
import { sampleCharacter } from '../../support/simulate.js';
import { measureSlide } from '../../support/slide.js';
import { isLocked, runToFiles, toward } from './support.js';

const character = await sampleCharacter();
const DIRECTIONS = [0, 45, 90, 135, 180, -135, -90, -45];

describe.each([
  ['walk', { walk: true }],
  ['run', {}],
  ['aimed walk', { walk: true, aim: true }],
])('a steady %s', (_, buttons) => {
  it.each(DIRECTIONS)('at %i° slides under 5 cm/s', async (degrees) => {
    const { folder } = runToFiles(character, { duration: 4, input: [{ time: 0, move: toward(degrees), ...buttons }] });
    const slide = await measureSlide(folder, { from: 2.2 });
    expect(slide.contacts.length).toBeGreaterThanOrEqual(4);
    expect(slide.median).toBeLessThan(0.05);
  });
});

async function expectStillWhileLocked(recording, from) {
  const { folder } = runToFiles(character, recording);
  const slide = await measureSlide(folder, { from, isDown: isLocked });
  expect(new Set(slide.contacts.map(({ side }) => side)).size).toBe(2);
  expect(slide.distance).toBeLessThan(0.01);
}

describe('locked feet slide under 1 cm in all', () => {
  describe.each([
    ['walk', { walk: true }],
    ['run', {}],
    ['sprint', { sprint: true }],
    ['crouch', { crouch: true }],
    ['strafe', { move: [1, 0] }],
  ])('in a stop from a %s', (_, buttons) => {
    it.each([1.5, 1.7, 1.9, 2.1])('at %f s', (time) => {
      const input = [
        { time: 0, move: [0, 1], ...buttons },
        { time, move: [0, 0] },
      ];
      return expectStillWhileLocked({ duration: time + 3, input }, time);
    });
  });

  it.each([50, 90, -90, 125, 135, 170, -170])('in a turn of %i°', (degrees) =>
    expectStillWhileLocked({ duration: 4, input: [{ time: 0.2, look: [degrees, 0] }] }, 0),
  );
});
