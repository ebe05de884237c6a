import { expect, test } from 'vitest';
import { sum } from '../../src/math/series.js';
import { run } from '../support/assets.js';
import { corpusAsset, importedTakes, KNIGHT, QUATERNIUS } from '../support/corpus.js';

const turnOf = (asset, clip) => sum(run(asset, 'rotation-amount', {}, clip).curves.RotationAmount.values);

test("Knight's spin sums to +360 degrees", async () => {
  expect(turnOf(await corpusAsset(KNIGHT), '2H_Melee_Attack_Spin')).toBeCloseTo(360, 2);
});

test("Quaternius's roll ends at 4.99 m", async () => {
  const { Distance } = run(await corpusAsset(QUATERNIUS), 'distance-curves', { mode: 'start' }, 'Roll_RM').curves;
  expect(Distance.values.at(-1)).toBeCloseTo(4.99, 2);
});

// The corpus gives the hip line's turn with left positive.
test.each(
  Object.entries({ B9: 103, B10: 48, B12: -82, B14: -144, B15: -188, C11: 110, C13: 134, C15: -60, C17: -192 }),
)('ACCAD %s turns as its hip line does', async (take, leftDegrees) => {
  expect(Math.abs(turnOf(await importedTakes(), `Male1_${take}_*`) + leftDegrees)).toBeLessThan(10);
});

test('a rig without feet is told so', async () => {
  expect(run(await corpusAsset('kenney/character-soldier.glb'), 'feet-position').report.reason).toMatch(
    'the rig has no feet',
  );
});
