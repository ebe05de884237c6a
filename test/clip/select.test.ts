import { expect, test } from 'vitest';
import { selectClips } from '../../src/clip/select.js';

const NAMES = ['Walk', 'walk_back', 'Run', 'Armature|mixamo.com|Layer0', 'Jump [2]', 'What?', 'Whats'];
const chosen = (patterns) => NAMES.filter(selectClips(NAMES, patterns).includes);

test.each([
  [undefined, NAMES],
  ['Walk', ['Walk']],
  ['Walk, r*', ['Walk', 'Run']],
  ['WALK*', ['Walk', 'walk_back']],
  ['{walk,r?n}', ['Walk', 'Run']],
  [['walk*', '!*back'], ['Walk']],
  ['!*a*', ['Run', 'Jump [2]']],
  ['*|Layer0', ['Armature|mixamo.com|Layer0']],
  ['Jump [2]', ['Jump [2]']],
  ['What?', ['What?']],
])('%j', (patterns, names) => {
  expect(chosen(patterns)).toEqual(names);
});

test('tells exact names from globs, and which patterns chose nothing', () => {
  const selection = selectClips(NAMES, ['Run', 'Walk*', 'Swim*']);
  expect([selection.isExact('Run'), selection.isExact('Walk'), selection.unmatched]).toEqual([true, false, ['Swim*']]);
});
