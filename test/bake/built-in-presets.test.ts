import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/bake/preset.js';
import { MODIFIERS } from '../../src/modifiers/registry.js';
import { clipOf, FREE_FEET, frames, linear, mannequin, ROOT_ONLY, runSteps } from '../support/assets.js';

const whole = await mannequin();
const NAMES = ['Idle', 'Walk_F', 'Walk_Start_F', 'Walk_Stop_F', 'Turn_L90'];
const asset = {
  ...whole,
  clips: NAMES.map((name, i) => ({ ...whole.clips.find((clip) => clip.name === name), name: `c${i}` })),
};
const bake = (of, preset, settings?) => runSteps(of, loadPreset(preset, MODIFIERS), settings);
const itemsOf = ({ data }) =>
  [...data.curves.keys(), ...new Set([...data.markers, ...data.events].map(({ name }) => name).sort())].join(' ');

const STEPS = 'Footstep_L Footstep_R';
const MARKED = `${STEPS} Left Right`;

describe('each kind of clip gets what its runtime reads, whatever it is called', () => {
  test.each([
    [
      'als',
      [
        'Weight_Gait',
        `Weight_Gait Feet_Position Feet_Crossing ${MARKED}`,
        `Weight_Gait Feet_Position ${MARKED}`,
        `Weight_Gait Feet_Position FootLock_L FootLock_R ${MARKED}`,
        `RotationAmount FootLock_L FootLock_R ${STEPS}`,
      ],
    ],
    [
      'als-refactored',
      [
        'PoseGait',
        `PoseGait FootPlanted FeetCrossing ${MARKED}`,
        `PoseGait FootPlanted ${MARKED}`,
        `PoseGait FootPlanted FootLeftLock FootRightLock ${MARKED}`,
        `RotationYawSpeed FootLeftLock FootRightLock ${STEPS}`,
      ],
    ],
    [
      'lyra',
      ['', `Distance ${MARKED}`, `Distance ${MARKED}`, `Distance ${MARKED}`, `RemainingTurnYaw TurnYawWeight ${STEPS}`],
    ],
  ])('%s', (preset, items) => {
    expect(bake(asset, preset).asset.clips.map(itemsOf)).toEqual(items);
  });

  test('a pivot gets its window, and a jump and a landing their masks', () => {
    const pivot = clipOf(ROOT_ONLY, { 'root.z': frames(2, (time) => time * (2 - time)) });
    expect(bake({ skeleton: ROOT_ONLY, clips: [pivot] }, 'auto').asset.clips[0].data.events).toEqual([
      { name: 'TransitionToLocomotion', time: 1.35, duration: 0.65 },
    ]);
    const hips = frames(1, (time) => 0.95 - 0.1 * Math.sin(Math.PI * time));
    const clips = [(time) => Math.max(0, time - 0.4), (time) => Math.max(0, 0.8 - 5 * time * time)].map((height, i) =>
      clipOf(FREE_FEET, { 'root.y': frames(1, height), 'pelvis.y': hips }, { name: `c${i}` }),
    );
    expect(bake({ skeleton: FREE_FEET, clips }, 'auto').asset.clips.map(itemsOf)).toEqual([
      'Mask_LandPrediction',
      `FootLock_L FootLock_R Mask_Sprint GroundDistance ${STEPS}`,
    ]);
  });
});

test('hand-made curves are kept unless the bake is told to override', () => {
  const [, walk] = asset.clips;
  const edited = {
    ...asset,
    clips: [{ ...walk, data: { ...walk.data, curves: new Map([['Weight_Gait', linear([0], [1.5])]]) } }],
  };
  const gaitAfter = (settings) => bake(edited, 'auto', settings).asset.clips[0].data.curves.get('Weight_Gait').values;
  expect([gaitAfter({}), gaitAfter({ override: true })]).toEqual([[1.5], [1]]);
});
