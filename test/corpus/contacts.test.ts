import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { intervalsWithin } from '../../src/analysis/contacts/contact.js';
import { maximum, median, minimum } from '../../src/math/series.js';
import { motionOf } from '../support/assets.js';
import { corpusAsset, corpusPath, importedTakes, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';

const SIDES = ['left', 'right'];
const within = (intervals, time) => intervals.some(([from, to]) => time >= from && time < to);

describe.each(['treadmill-walk', 'overground-walk'])('force plates: %s', (trial) => {
  test.each([undefined, 30])('at %s fps', async (fps) => {
    const motion = motionOf(await corpusAsset(`force-plates/${trial}.glb`), undefined, { fps });
    const truth = JSON.parse(readFileSync(corpusPath(`force-plates/${trial}.contacts.json`), 'utf8'));
    let [agreed, disagreed] = [0, 0];
    const strikeErrors = [];
    for (const side of SIDES) {
      const found = intervalsWithin(motion.footing.contacts[side], motion.duration);
      // Outside this span that foot stands beside the plates.
      const [from, to] = trial === 'overground-walk' && side === 'left' ? [0.5, 1.9] : [0, motion.duration];
      for (let time = from; time < to; time += 0.001) {
        if (within(found, time) && within(truth[side], time)) agreed++;
        if (within(found, time) !== within(truth[side], time)) disagreed++;
      }
      for (const [strike] of truth[side])
        if (strike > 0) strikeErrors.push(minimum(found.map(([time]) => Math.abs(time - strike))));
    }
    expect((2 * agreed) / (2 * agreed + disagreed)).toBeGreaterThanOrEqual(0.97);
    expect(median(strikeErrors)).toBeLessThanOrEqual(0.02);
  });
});

// Which clips are gait loops, and which of those walks, is model-labelled.
const GAIT_LOOPS = [
  [
    KNIGHT,
    ['Walking_A', 'Walking_B', 'Walking_C', 'Walking_Backwards'],
    ['Running_A', 'Running_B', 'Running_Strafe_Left', 'Running_Strafe_Right'],
  ],
  [QUATERNIUS, ['Walk_Loop', 'Walk_Formal_Loop', 'Crouch_Fwd_Loop', 'Push_Loop'], ['Jog_Fwd_Loop', 'Sprint_Loop']],
  [ROBOT, ['Walking'], ['Running']],
  ['mesh2motion/human-addon-animations.glb', [], ['Run Anime']],
  ['mesh2motion/kaiju-animations.glb', ['Walk', 'Walk RM'], []],
  ['khronos-samples/CesiumMan.glb', ['animation_0'], []],
  ['khronos-samples/cesium_man.gltf', ['animation_0'], []],
  ['khronos-samples/Fox.glb', ['Walk'], ['Run']],
];

describe.each(GAIT_LOOPS)('gait loops of %s', (file, walks, runs) => {
  test.each([...walks, ...runs])('%s has one strike a foot, at its lowest', async (name) => {
    const motion = motionOf(await corpusAsset(file), name);
    expect(motion.loop).toBe(true);
    for (const side of SIDES) {
      const contacts = motion.footing.contacts[side];
      expect(contacts).toHaveLength(1);
      const heights = motion.frames.transformsOf(motion.rig.roles[`foot_${side[0]}`]).map((transform) => transform[10]);
      const planted = heights.filter((_, i) =>
        within(intervalsWithin(contacts, motion.duration), motion.frames.times[i]),
      );
      const shareOfRange = (height) => (height - minimum(heights)) / (maximum(heights) - minimum(heights));
      expect(shareOfRange(minimum(planted))).toBeLessThan(0.1);
      expect(shareOfRange(median(planted))).toBeLessThan(0.3);
      const duty = (contacts[0].lift - contacts[0].strike) / motion.duration;
      if (walks.includes(name)) expect(duty).toBeGreaterThanOrEqual(0.4);
      else expect(duty).toBeLessThan(0.4);
    }
  });
});

describe('motion capture', () => {
  test.each(['B3_Walk', 'B6_WalkBackwards', 'B15_WalkTurnAround', 'C03_Run', 'C07_RunBack', 'C15_RunTurnRight45'])(
    'the feet of %s take turns',
    async (take) => {
      const { left, right } = motionOf(await importedTakes(), `Male1_${take}`).footing.contacts;
      const strikes = [...left.map(({ strike }) => [strike, 'L']), ...right.map(({ strike }) => [strike, 'R'])];
      const order = strikes
        .filter(([time]) => time > 0)
        .sort((a, b) => a[0] - b[0])
        .map(([, side]) => side);
      expect(order.length).toBeGreaterThanOrEqual(4);
      expect(order.join('')).not.toMatch(/LL|RR/);
    },
  );

  test("a run's hips fall freely between its contacts, and are pushed up during them", async () => {
    const motion = motionOf(await importedTakes(), 'Male1_C03_Run');
    const heights = motion.frames.transformsOf(motion.rig.roles.pelvis).map((transform) => transform[10]);
    const contacts = SIDES.flatMap((side) => intervalsWithin(motion.footing.contacts[side], motion.duration));
    const accelerations = (planted) =>
      motion.frames.times.flatMap((time, i) =>
        i > 0 && i < heights.length - 1 && within(contacts, time) === planted
          ? [(heights[i - 1] - 2 * heights[i] + heights[i + 1]) * 900]
          : [],
      );
    expect(median(accelerations(false))).toBeLessThan(-7);
    expect(median(accelerations(true))).toBeGreaterThan(5);
  });
});

test.each([
  [QUATERNIUS, 'Jump_Loop'],
  [KNIGHT, 'Jump_Idle'],
  ['mesh2motion/human-addon-animations.glb', 'Levitate Idle'],
])('%s %s is in the air throughout', async (file, name) => {
  expect(motionOf(await corpusAsset(file), name).footing.contacts).toEqual({ left: [], right: [] });
});
