import { expect, test } from 'vitest';
import { assetOf, ROOT_ONLY, runSteps } from '../support/assets.js';

test('a step that two presets share is reported as skipped once', () => {
  const steps = [{ modifier: 'footsteps' }, { modifier: 'footsteps' }, { modifier: 'foot-lock' }];
  const [{ skips }] = runSteps(assetOf(ROOT_ONLY, { 'root.z': [0, 1, 2] }), steps).clips;
  expect(skips.map(({ modifier }) => modifier)).toEqual(['footsteps', 'foot-lock']);
});
