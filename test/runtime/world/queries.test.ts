import fc from 'fast-check';
import { Ray, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../../../src/runtime/world/create-world.js';
import { Hit } from '../../../src/runtime/world/world.js';
import { boxSolid } from '../../../src/simulate/world/box.js';
import { boxGeometry } from '../../../src/simulate/world/load.js';
import { box, ground, slope, solidWorld } from '../../support/solid-world.js';
import { depthIn, hollow, WORLDS } from '../../support/worlds.js';

const within = (most) => fc.integer({ min: -1e6, max: 1e6 }).map((n) => most * Math.sin(n + 0.5));
const vector = (most) => fc.tuple(within(most), within(most), within(most));
const shapes = fc.constantFrom([0.35, 0.9], [0.15, 0.15], [0.01, 0.5], [0, 0]);
const near = (values, digits = 6) => [...values].map((value) => expect.closeTo(value, digits));
const worldOf = (...solids) => createWorld({ hasFloor: false, solids });

test.each(['boxes', 'meshes'])('sweeps and overlaps among %s agree with exact solids', (kind) => {
  const solids = [ground(), slope(2, 30), box([-2, 0.2, -2], [-1, 1.5, 0]), box([0.5, 1, -1], [2, 1.2, 1])];
  const [exact, world] = [solidWorld(solids), WORLDS[kind](solids)];
  let hits = 0;
  const property = fc.property(vector(3), vector(5), shapes, ([x, y, z], travel, [radius, half]) => {
    const [from, wanted, hit] = [[x, y + 2.5, z], new Hit(), new Hit()];
    if (exact.overlapCapsule(wanted, from, radius, half)) {
      if (radius === 0 || (kind === 'meshes' && wanted.depthMeters >= radius)) return;
      expect(world.overlapCapsule(hit, from, radius, half)).toBe(true);
      expect([hit.depthMeters, ...hit.normal]).toEqual(near([wanted.depthMeters, ...wanted.normal]));
      return;
    }
    expect(world.overlapCapsule(hit, from, radius, half)).toBe(false);
    const isMet = exact.sweepCapsule(wanted, from, travel, radius, half);
    expect(world.sweepCapsule(hit, from, travel, radius, half)).toBe(isMet);
    expect([hit.fraction, ...hit.center]).toEqual(near([wanted.fraction, ...wanted.center]));
    expect([...hit.normal]).toEqual(near(wanted.normal, 3));
    hits += +isMet;
  });
  fc.assert(property, { seed: 7, numRuns: 1500 });
  expect(hits).toBeGreaterThan(300);
});

test('among triangles at any angle a sweep ends touching, and is clear until then, by three.js', () => {
  let hits = 0;
  const soup = fc
    .array(vector(2), { minLength: 30, maxLength: 30 })
    .map((all) => all.map((p, i) => p.map((v, k) => v + Math.sin(7 * i + k) / 9)));
  const property = fc.property(soup, vector(4), shapes, (corners, from, [radius, half]) => {
    const mesh = { name: '', positions: Float64Array.from(corners.flat()), indices: Uint32Array.from(corners.keys()) };
    const world = worldOf({ ...hollow(boxSolid({ center: [0, 0, 0], size: [1, 1, 1] }), 0), meshes: [mesh] });
    const points = corners.map((corner) => new Vector3(...corner));
    const triangles = points.flatMap((a, i) => (i % 3 ? [] : [new Triangle(a, points[i + 1], points[i + 2])]));
    const [hit, travel] = [new Hit(), from.map((value) => -2 * value)];
    if (depthIn(triangles, from, radius, half) > 0) return;
    const isMet = world.sweepCapsule(hit, from, travel, radius, half);
    hits += +isMet;
    if (radius === 0) {
      const ray = new Ray(new Vector3(...from), new Vector3(...travel).normalize());
      const reached = triangles.map(
        ({ a, b, c }) => ray.intersectTriangle(a, b, c, false, new Vector3())?.distanceTo(ray.origin) ?? 99,
      );
      expect(hit.fraction).toBeCloseTo(Math.min(1, Math.min(...reached) / Math.hypot(...travel)), 7);
      return;
    }
    for (let step = 1; step <= 10; step++) {
      const center = from.map((value, k) => value + (travel[k] * hit.fraction * step) / 10);
      expect(depthIn(triangles, center, radius, half)).toBeLessThan(1e-6);
    }
    if (isMet) expect(depthIn(triangles, hit.center, radius + 1e-3, half + 1e-3)).toBeCloseTo(1e-3, 5);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
  expect(hits).toBeGreaterThan(100);
});

describe.each([0, 9000])('%i m from the origin', (x) => {
  const slab = boxSolid({ center: [x, -1, 0], size: [8, 2, 8], yaw: 17 });

  test.each([0, 1e-9, 0.1])('a shape %d m deep in a surface meets none of the edges within it', (depth) => {
    for (const world of [worldOf(slab), worldOf(hollow(slab, 4))]) {
      const [hit, from] = [new Hit(), [x, 0.9 - depth, 0]];
      for (let angle = 0; angle < 6.3; angle += 0.1) {
        for (const rise of [0, 0.01])
          expect(world.sweepCapsule(hit, from, [3 * Math.sin(angle), rise, 3 * Math.cos(angle)], 0.35, 0.9)).toBe(
            false,
          );
      }
      expect(world.sweepCapsule(hit, from, [1, -0.01, 0], 0.35, 0.9)).toBe(true);
      expect([hit.fraction, hit.depthMeters, ...hit.normal]).toEqual(near([0, depth, 0, 1, 0]));
    }
  });

  test('no ray slips between triangles', () => {
    const world = worldOf(hollow(boxSolid({ center: [x, -1, 0], size: [8, 2, 8] }), 4));
    const hit = new Hit();
    for (let along = -4; along <= 4; along += 0.125) {
      expect(world.castRay(hit, [x + along, 1, along], [0, -2, 0])).toBe(true);
      expect([...hit.point, ...hit.normal]).toEqual(near([x + along, 0, along, 0, 1, 0], 9));
    }
  });

  test('a wall 0.1 mm thick stops a sweep of 500 m, from either side', () => {
    const world = worldOf(hollow(boxSolid({ center: [x, 0, 0], size: [4, 4, 1e-4] })));
    const hit = new Hit();
    for (const side of [-1, 1]) {
      expect(world.sweepSphere(hit, [x, 0, 250 * side], [0, 0, -500 * side], 0.15)).toBe(true);
      expect(hit.center[2]).toBeCloseTo(0.15005 * side, 8);
    }
  });
});

test('a sweep from inside a box meets it only when going deeper, and a miss leaves the hit alone', () => {
  const world = createWorld(boxGeometry({ boxes: [{ center: [0, 5, 0], size: [10, 10, 10] }] }));
  const hit = new Hit();
  expect(world.sweepSphere(hit, [4, 5, 0], [3, 0, 0], 0.2)).toBe(false);
  expect(hit).toEqual(new Hit());
  expect(world.sweepSphere(hit, [4, 5, 0], [-1, 0, 0], 0.2)).toBe(true);
  expect([hit.fraction, hit.depthMeters, ...hit.normal, ...hit.point]).toEqual(near([0, 1.2, 1, 0, 0, 5, 5, 0]));
  expect(hit.body).toBe(world.bodies[0]);
});

test('pitch raises the +Z end of a box, roll lowers its right side, and yaw turns both to the right', () => {
  const topOf = (angles) => {
    const hit = new Hit();
    worldOf(boxSolid({ center: [0, 0, 0], size: [4, 1, 4], ...angles })).castRay(hit, [0, 5, 0], [0, -9, 0]);
    return [...hit.normal];
  };
  const up = Math.sqrt(3) / 2;
  expect(topOf({ pitch: 30 })).toEqual(near([0, up, -0.5]));
  expect(topOf({ roll: 30 })).toEqual(near([-0.5, up, 0]));
  expect(topOf({ pitch: 30, yaw: 90 })).toEqual(near([0.5, up, 0]));
});

test('a box goes there and back in its period', () => {
  const world = worldOf(boxSolid({ center: [0, 0, 0], size: [1, 1, 1], moveTo: [0, 0, 4], period: 4 }));
  const [body] = world.bodies;
  const seen = [1, 2, 3, 4].flatMap(() => {
    for (let tick = 0; tick < 1000; tick++) world.advance(0.001);
    return [body.position[2], body.velocity[2]];
  });
  expect(seen).toEqual(near([2, Math.PI, 4, 0, 2, -Math.PI, 0, 0], 1));
});
