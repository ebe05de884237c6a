import { expect, test } from 'vitest';
import { flatWorld } from '../../../src/runtime/world/flat-world.js';
import { Hit } from '../../../src/runtime/world/world.js';

const world = flatWorld();

test.each([
  ['ray', (hit) => world.castRay(hit, [1, 3, 0], [0, -4, 8]), 0.75, 0],
  ['sphere', (hit) => world.sweepSphere(hit, [1, 3, 0], [0, -4, 8], 1), 0.5, 1],
  ['capsule', (hit) => world.sweepCapsule(hit, [1, 3, 0], [0, -4, 8], 0.5, 2), 0.25, 2],
])('a %s stops where its lowest point meets the floor', (_shape, sweep, fraction, height) => {
  const hit = new Hit();
  expect(sweep(hit)).toBe(true);
  expect(hit.fraction).toBe(fraction);
  expect([...hit.center, ...hit.point, ...hit.normal]).toEqual([1, height, 8 * fraction, 1, 0, 8 * fraction, 0, 1, 0]);
});

test('a sweep that falls short, or leaves the floor or runs along it, meets nothing', () => {
  expect(world.castRay(new Hit(), [0, 3, 0], [0, -2, 0])).toBe(false);
  expect(world.sweepSphere(new Hit(), [0, 1, 0], [5, 0, 0], 1)).toBe(false);
  expect(world.sweepSphere(new Hit(), [0, 0.5, 0], [0, 1, 0], 1)).toBe(false);
});

test('an overlap gives the way out', () => {
  const hit = new Hit();
  expect(world.overlapCapsule(hit, [0, 1, 0], 0.3, 1)).toBe(false);
  expect(world.overlapCapsule(hit, [0, 0.75, 0], 0.3, 1)).toBe(true);
  expect([hit.depthMeters, ...hit.normal]).toEqual([0.25, 0, 1, 0]);
});
