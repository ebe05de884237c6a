import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rigOf } from '../../src/clip/rig-of.js';
import { samplePose } from '../../src/clip/sampling.js';
import { importBvh } from '../../src/formats/bvh/import.js';
import { parseBvh } from '../../src/formats/bvh/parse.js';
import { createTake } from '../../src/formats/bvh/take.js';
import * as affine from '../../src/math/affine.js';
import * as quat from '../../src/math/quat.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Rig } from '../../src/rig/rig.js';
import { axesErrorDegrees, contained, labelled, mapBones, nameless, resting } from '../rig/build.js';
import { corpusAsset, corpusFiles, corpusPath, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';

const ROLES = ['pelvis', 'thigh_l', 'calf_l', 'foot_l', 'ball_l', 'foot_r'] as const;
const UNREAL = 'root pelvis thigh_l calf_l foot_l ball_l foot_r';
const CESIUM_LEGS = 'leg_joint_L_1 leg_joint_L_2 leg_joint_L_3 leg_joint_L_5 leg_joint_R_3';

/** Model-labelled from each file's hierarchy and rest positions: the root, then `ROLES`; `-` for none. */
const LEGGED: Record<string, string> = {
  [QUATERNIUS]: 'root DEF-hips DEF-thigh.L DEF-shin.L DEF-foot.L DEF-toe.L DEF-foot.R',
  [KNIGHT]: 'root hips upperleg.l lowerleg.l foot.l toes.l foot.r',
  [ROBOT]: 'Bone Body UpperLeg.L LowerLeg.L Foot.L - Foot.R',
  'mesh2motion/human-addon-animations.glb': UNREAL,
  'mesh2motion/kaiju-animations.glb':
    'root Hips Back_Leg_Upper_L Back_Leg_Lower_L Back_Leg_Foot_L Back_Leg_Foot_1_L Back_Leg_Foot_R',
  'mesh2motion/human-kenney.glb': '- Hips LeftUpLeg LeftLeg LeftFoot LeftToes RightFoot',
  'khronos-samples/CesiumMan.glb': `- Skeleton_torso_joint_1 ${CESIUM_LEGS}`,
  'khronos-samples/RiggedFigure.glb': `- torso_joint_1 ${CESIUM_LEGS}`,
  'khronos-samples/cesium_man.gltf': '- #2 #7 #8 #9 #10 #5',
  'khronos-samples/Fox.glb':
    'b_Root_00 b_Hip_01 b_LeftLeg01_015 b_LeftLeg02_016 b_LeftFoot01_017 b_LeftFoot02_018 b_RightFoot01_021',
  'kenney/character-soldier.glb': 'root - leg-left - - - -',
  'force-plates/treadmill-walk.glb': UNREAL,
  'force-plates/overground-walk.glb': UNREAL,
};
const NOTICES: Record<string, RegExp> = {
  'khronos-samples/Fox.glb': /centimetres/,
  'kenney/character-soldier.glb': /no feet/,
};

const yaw = (degrees: number) => quat.fromAxisDegrees(vec3.Y_AXIS, degrees);
const legsOf = ({ roles }: Rig) => ROLES.map((role) => roles[role]);

describe.each(Object.entries(LEGGED))('%s', async (file, expected) => {
  const asset = await corpusAsset(file);
  const rig = rigOf(asset);
  // This export of CesiumMan faces +X.
  const facing = yaw(file.endsWith('cesium_man.gltf') ? 90 : 0);
  const hasFeet = rig.roles.foot_l !== undefined;

  test('has the right bones and axes', () => {
    const roles = labelled(rig);
    expect(['root', ...ROLES].map((role) => roles[role] ?? '-').join(' ')).toBe(expected);
    expect(axesErrorDegrees(rig, facing)).toBeLessThan(1e-9);
    expect(rig.notices).toEqual(file in NOTICES ? [expect.stringMatching(NOTICES[file])] : []);
  });

  test('has them without names, and without clips too', () => {
    const skeleton = nameless(asset.skeleton);
    for (const clips of [asset.clips, []]) {
      const blind = rigOf({ skeleton, clips });
      expect(legsOf(blind)).toEqual(legsOf(rig));
      expect(blind.sceneToRig).toEqual(rig.sceneToRig);
      if (hasFeet) expect(blind.notices).toEqual(rig.notices);
    }
  });

  test('has them when turned, scaled and with its names shuffled', () => {
    const names = asset.skeleton.bones.map(({ name }) => name);
    const degrees = fc.integer({ min: -180, max: 180 });
    const shuffles = fc.option(fc.shuffledSubarray(names, { minLength: names.length }), { freq: 3 });
    const scales = fc.constantFrom(0.01, 0.5, 1, 100);
    fc.assert(
      fc.property(degrees, fc.option(degrees, { freq: 2 }), scales, shuffles, (turn, tilt, scale, shuffled) => {
        const rotation = quat.multiply(quat.fromAxisDegrees(vec3.X_AXIS, tilt ?? 0), yaw(turn));
        // Legs of one bone cannot show their sides.
        const renamed = mapBones(asset.skeleton, ({ name }, i) => ({ name: hasFeet && shuffled ? shuffled[i] : name }));
        const changed = rigOf({ ...asset, skeleton: contained(renamed, rotation, scale) });
        expect(legsOf(changed)).toEqual(legsOf(rig));
        expect(axesErrorDegrees(changed, quat.multiply(rotation, facing))).toBeLessThan(0.01);
        expect(changed.legLengthMeters / changed.metersPerUnit / scale).toBeCloseTo(
          rig.legLengthMeters / rig.metersPerUnit,
          3,
        );
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test.runIf(hasFeet && asset.clips.length > 0)('has them when its default pose is the middle of any clip', () => {
    const wrong = asset.clips.flatMap((clip) => {
      const skeleton = resting(asset.skeleton, samplePose(asset.skeleton, clip, 0.6 * clip.duration));
      return [skeleton, nameless(skeleton)].flatMap((bones, i) => {
        const posed = rigOf({ ...asset, skeleton: bones });
        const isRight = String(legsOf(posed)) === String(legsOf(rig)) && axesErrorDegrees(posed, facing) < 0.01;
        return isRight ? [] : [`${clip.name} ${i} ${legsOf(posed)} ${axesErrorDegrees(posed, facing)}`];
      });
    });
    expect(wrong).toEqual([]);
  });
});

test.each(corpusFiles('**/*.{glb,gltf}').filter((file) => !(file in LEGGED)))('%s has no legs', async (file) => {
  const rig = rigOf(await corpusAsset(file));
  expect(Object.keys(rig.roles).filter((role) => role !== 'root')).toEqual([]);
  expect(rig).toMatchObject({ sceneToRig: affine.IDENTITY, notices: [] });
});

describe.each(corpusFiles('**/*.bvh'))('%s', (file) => {
  const bytes = readFileSync(corpusPath(file));
  const expected = 'Hips LeftUpLeg LeftLeg LeftFoot LeftToeBase RightFoot';

  test('is understood in its zero pose, with and without names', () => {
    const bvh = parseBvh(bytes);
    const { skeleton, clip } = createTake('take', bvh, 0, bvh.frames);
    for (const bones of [skeleton, nameless(skeleton)]) {
      const rig = rigOf({ skeleton: bones, clips: [clip] });
      expect(
        legsOf(rig)
          .map((bone) => skeleton.labels[bone as number])
          .join(' '),
      ).toBe(expected);
      expect(labelled(rig, skeleton)).toMatchObject({ head: 'Head', upperarm_l: 'LeftArm', hand_r: 'RightHand' });
      expect(affine.axisOf(rig.sceneToRig, 1)).toEqual([0, rig.metersPerUnit, 0]);
      expect(rig.notices).toEqual([expect.stringMatching(/--meters-per-unit/)]);
      const [hip, , ankle, ball, otherAnkle] = legsOf(rig)
        .slice(1)
        .map((bone) => affine.originOf(rig.standing[bone as number]));
      expect(hip[1] - ankle[1]).toBeGreaterThan(0.8 * rig.legLengthMeters);
      expect(Math.abs(ankle[1] - otherAnkle[1])).toBeLessThan(0.06 * rig.legLengthMeters);
      expect(Math.abs(vec3.headingDegrees(vec3.subtract(ball, ankle)))).toBeLessThan(50);
    }
  });

  test('is an ordinary rig once imported', () => {
    const rig = rigOf(importBvh([{ input: file, clip: 'take', bytes }]).asset);
    expect(
      legsOf(rig)
        .map((bone) => rig.skeleton.labels[bone as number])
        .join(' '),
    ).toBe(expected);
    expect(labelled(rig)).toMatchObject({ head: 'Head', upperarm_l: 'LeftArm', hand_r: 'RightHand' });
    expect(rig).toMatchObject({ sceneToRig: affine.IDENTITY, notices: [] });
  });
});
