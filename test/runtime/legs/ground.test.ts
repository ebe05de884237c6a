import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { run, sampleCharacter } from '../../support/simulate.js';
import { isLocked, runToFiles, withClips, withConstantCurve } from '../als/support.js';
import { playLegs, ramp, stairs } from './terrain.js';

const character = await sampleCharacter();
const TERRAINS = [
  ['stairs', stairs()],
  ['a 25° ramp', ramp()],
];
const GAITS = { walk: { walk: true }, run: {}, crouch: { crouch: true } };

function on({ boxes, heightAt }, z, yaw, duration, buttons, input = []) {
  const start = { position: [0, heightAt(z + 0.35), z], yaw };
  return { duration, start, world: { boxes }, input: [{ time: 0, look: [yaw, 0], ...buttons }, ...input] };
}

const worst = (values) => Math.max(...values.map(Math.abs));
const jerksOf = (heights) => heights.slice(2).map((y, i) => y - 2 * heights[i + 1] + heights[i]);

describe.each(TERRAINS)('on %s', (_, terrain) => {
  const places = Array.from({ length: 8 }, (_, i) => [0.9 + i * 0.043, ((i * 67) % 360) - 180, i % 2 === 1]);

  test.each(places)('standing at z = %f, facing %i°, crouched: %s, whole soles are down', async (z, yaw, crouch) => {
    const { folder } = runToFiles(character, on(terrain, z, yaw, 2.5, { crouch }), { fps: 30 });
    const [{ feet }] = await playLegs(folder, 2.49);
    for (const { sole, kneeAhead, kneeOverToes } of feet) {
      expect(worst(sole.map(terrain.gap))).toBeLessThan(0.02);
      expect(Math.min(kneeAhead, kneeOverToes)).toBeGreaterThan(0);
    }
  });

  describe.each(Object.keys(GAITS))('in a steady %s', (gait) => {
    test.each([
      ['up', -1, 0],
      ['down', 11, 180],
      ['across', 2, 90],
      ['aslant', -0.5, 50],
    ])('%s, planted soles are on the surface and the body is smooth', async (_, z, yaw) => {
      const recording = on(terrain, z, yaw, 3.2, GAITS[gait], [{ time: 0.4, move: [0, 1] }]);
      const frames = await playLegs(runToFiles(character, recording).folder, 1.4);
      const feet = frames.flatMap((frame) => frame.feet);
      const gaps = feet.filter(({ isDown }) => isDown).map(({ sole }) => Math.min(...sole.map(terrain.gap)));
      expect(gaps.length).toBeGreaterThan(40);
      expect(worst(gaps)).toBeLessThan(0.02);
      expect(Math.min(...feet.map(({ kneeAhead }) => kneeAhead))).toBeGreaterThan(0);
      expect(worst(jerksOf(frames.map(({ pelvis }) => pelvis.y)))).toBeLessThan(0.05);
    });
  });
});

test.each([
  ['run', 'down', 11, 180],
  ['walk', 'down', 11, 180],
  ['run', 'up', -1, 0],
])('the body is smooth in a %s %s stairs, from its start to its stop', async (gait, _, z, yaw) => {
  const terrain = stairs();
  const recording = on(terrain, z, yaw, 4.2, GAITS[gait], [
    { time: 0.4, move: [0, 1] },
    { time: 3.2, move: [0, 0] },
  ]);
  const frames = await playLegs(runToFiles(character, recording).folder, 0.4);
  expect(worst(jerksOf(frames.map(({ pelvis }) => pelvis.y)))).toBeLessThan(0.05);
  // Where all the playing clips agree: in a run's first step the walk has a foot down that the run has high in the air.
  const planted = frames.flatMap(({ row, feet }) => feet.filter(({ side }) => row[`curve.Contact_${side}`] >= 0.99));
  expect(planted.length).toBeGreaterThan(100);
  expect(worst(planted.map(({ sole }) => Math.min(...sole.map(terrain.gap))))).toBeLessThan(0.02);
});

test('the capsule jumps at a high step, and the body does not', async () => {
  const recording = on(stairs(0.42, 10, 1), -2, 0, 3.5, { walk: true, move: [0, 1] });
  const frames = await playLegs(runToFiles(character, recording).folder);
  const heights = frames.map(({ pelvis }) => pelvis.y);
  expect(frames.at(-1).row.y).toBeCloseTo(0.42, 3);
  expect(Math.max(...heights.slice(-25)) - Math.max(...heights.slice(15, 40))).toBeCloseTo(0.42, 1);
  expect(worst(jerksOf(frames.map(({ row }) => row.y)))).toBeGreaterThan(0.08);
  expect(worst(jerksOf(heights))).toBeLessThan(0.04);
});

test.each([
  ['Enable_FootIK_L', 0],
  ['Enable_FootIK_R', 1],
])('with %s off, that foot stays level on a ramp', async (curve, foot) => {
  const terrain = ramp();
  const turn = withClips(character, (clip) => (clip.additive ? withConstantCurve(clip, curve, -1) : clip));
  const input = [
    { time: 0.3, move: [0, 1] },
    { time: 1.5, move: [0, 0] },
  ];
  const worstGaps = async (each) => {
    const frames = await playLegs(runToFiles(each, on(terrain, 1, 0, 2.2, { walk: true }, input)).folder, 1.9);
    return Math.min(...frames.flatMap(({ feet }) => feet[foot].sole.map(terrain.gap)));
  };
  expect(await worstGaps(character)).toBeGreaterThan(-0.02);
  expect(await worstGaps(turn)).toBeLessThan(-0.02);
});

test.each([
  ['goes along and up', { moveTo: [3, 1.5, 2], period: 4 }],
  ['turns', { spin: 40 }],
  ['does both', { moveTo: [3, 1.5, 2], period: 4, spin: -40 }],
])('on a platform that %s, locked feet slide under 1 cm against it', async (_, motion) => {
  const { folder, summary } = runToFiles(character, {
    duration: 4,
    start: { position: [1, 0.6, 0.5] },
    world: { boxes: [{ name: 'Deck', center: [0, 0.5, 0], size: [6, 0.2, 6], ...motion }] },
    input: [],
  });
  const frames = await playLegs(folder, 0, 'Deck');
  for (const side of [0, 1]) {
    const slid = frames.slice(1).map(({ row, feet }, i) => {
      if (!isLocked(row, feet[side].side) || !isLocked(frames[i].row, feet[side].side)) return undefined;
      // A foot that rolls down flat keeps one end in place.
      const moves = feet[side].sole.map((point, at) =>
        point.clone().sub(frames[i].feet[side].sole[at]).setY(0).length(),
      );
      return Math.min(moves[0], moves[1]);
    });
    const locked = slid.filter((meters) => meters !== undefined);
    expect(locked.length).toBeGreaterThan(100);
    expect(locked.reduce((sum, meters) => sum + meters)).toBeLessThan(0.01);
  }
  const placeOf = ({ row }) => new Vector3(row.x, row.y, row.z);
  expect(placeOf(frames[120]).distanceTo(placeOf(frames[0]))).toBeGreaterThan(1);
  expect(summary.metrics.footSlide.median).toBeLessThan(0.002);
});

test.each([1.6, 1.66, 1.72, 2.14, 2.26])('in a stop from a strafe at %f s, one shin goes round the other', (time) => {
  const input = [
    { time: 0, move: [1, 0] },
    { time, move: [0, 0] },
  ];
  const [plain, guarded] = [{ shinGap: 0 }, {}].map(
    (settings) =>
      run({ ...character, settings: { ...character.settings, ...settings } }, { duration: time + 1.3, input }).summary
        .metrics,
  );
  expect(plain.legCrossing.worst).toBeGreaterThan(0.015);
  expect(guarded.legCrossing.worst).toBeLessThan(0.01);
  expect(guarded.footSlideDistance.worst).toBeLessThan(plain.footSlideDistance.worst + 0.002);
});
