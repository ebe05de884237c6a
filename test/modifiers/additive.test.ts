import { join } from 'node:path';
import { AdditiveAnimationBlendMode, AnimationMixer } from 'three';
import { expect, test } from 'vitest';
import { sampleBone, samplePose } from '../../src/clip/sampling.js';
import * as affine from '../../src/math/affine.js';
import * as quat from '../../src/math/quat.js';
import { createSkeleton, worldPose } from '../../src/rig/skeleton.js';
import { human, posed, resting } from '../rig/build.js';
import {
  assetOf,
  clipOf,
  expectClose,
  keysOf,
  linear,
  mannequin,
  ROOT_ONLY,
  run,
  runSteps,
} from '../support/assets.js';
import { locobake, MANNEQUIN, scratchFolder } from '../support/cli.js';
import { khronosIssues } from '../support/khronos.js';
import { inThree } from './played.js';

const pitch = (degrees) => quat.fromAxisDegrees([1, 0, 0], degrees);
const BODY = resting(human(), posed(human(), { spine_02: 5, hand_l: 20 }));
const BASE = clipOf(
  BODY,
  {
    'spine_01.rotation': [0, 10, 30].map(pitch),
    'head.yaw': [10, 20, 50],
    'head.scale': [[2, 2, 2]],
    'pelvis.y': [0.9, 0.8, 0.7],
  },
  { name: 'Base', curves: { Lean: linear([0, 2 / 30], [0, 2]), Only: linear([0], [3]) } },
);
const AIM = clipOf(
  BODY,
  {
    'spine_01.yaw': [0, 20, 40, 60, 80],
    'hand_l.yaw': [5, 5, 5, 5, 9],
    'head.scale': [[3, 3, 3]],
    'pelvis.x': [0, 0.1],
  },
  { name: 'Aim', curves: { Lean: linear([0], [5]) } },
);
const PAIR = { skeleton: BODY, clips: [AIM, BASE] };

test('yaw 50 on a base of 30 is 20, and half of that brings -10 to 0', () => {
  const { clip } = run(assetOf(ROOT_ONLY, { 'root.yaw': [30, 50] }), 'additive', { base: 'frame' });
  const { rotation } = sampleBone(ROOT_ONLY, clip, 0, 1);
  expectClose(quat.yawDegrees(rotation), 20);
  expectClose(quat.yawDegrees(quat.multiply(quat.slerp(quat.IDENTITY, rotation, 0.5), quat.fromYawDegrees(-10))), 0);
  expect(clip.data.additive).toEqual({ space: 'local', convention: 'unreal', base: { clip: 'clip', frame: 0 } });
});

const BASES = [
  ['the rest pose', {}, () => BODY.bones.map(({ rest }) => rest)],
  ['a frame', { fromClip: 'Base', frame: 1 }, () => samplePose(BODY, BASE, 1 / 30)],
  ['a whole clip', { fromClip: 'Base' }, (seconds) => samplePose(BODY, BASE, seconds / 2)],
];

test.each(BASES)('added to %s, it restores every bone, keyed or not', (_, options, baseAt) => {
  const inMesh = (pose) => worldPose(BODY, pose).map(affine.rotationOf);
  for (const space of ['local', 'mesh']) {
    const { clip } = run(PAIR, 'additive', { ...options, space }, 'Aim');
    for (const seconds of [0, 1 / 30, 4 / 30]) {
      const [delta, base, wanted] = [samplePose(BODY, clip, seconds), baseAt(seconds), samplePose(BODY, AIM, seconds)];
      const [from, to] = [base, wanted].map((pose) =>
        space === 'mesh' ? inMesh(pose) : pose.map(({ rotation }) => rotation),
      );
      delta.forEach(({ translation, rotation, scale }, bone) => {
        expect(rotation[3]).toBeGreaterThanOrEqual(0);
        expect(quat.angleBetweenDegrees(quat.multiply(rotation, from[bone]), to[bone])).toBeLessThan(1e-3);
        expectClose(
          translation.map((part, i) => part + base[bone].translation[i]),
          wanted[bone].translation,
          1e-6,
        );
        expectClose(
          scale.map((part, i) => part * base[bone].scale[i]),
          wanted[bone].scale,
          1e-6,
        );
      });
    }
  }
});

test('three.js restores the clip when it blends the difference onto the base', async () => {
  const { asset } = run(PAIR, 'additive', { fromClip: 'Base', frame: 1, convention: 'three' }, 'Aim');
  const { scene, animations, objects } = await inThree(asset);
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[1]).play().time = 1 / 30;
  mixer.clipAction(animations[0], undefined, AdditiveAnimationBlendMode).play().time = 0.11;
  mixer.update(0);
  scene.updateMatrixWorld(true);
  expectClose(
    objects.map(({ matrixWorld }) => affine.fromMatrix4(matrixWorld.elements)),
    worldPose(BODY, samplePose(BODY, AIM, 0.11)),
    1e-4,
  );
});

test("curves are differences too, the base's own included", () => {
  const { curves } = run(PAIR, 'additive', { fromClip: 'Base' }, 'Aim');
  expectClose(
    [keysOf(curves.Lean), keysOf(curves.Only)],
    [
      [
        [0, 5],
        [4 / 30, 3],
      ],
      [[0, -3]],
    ],
  );
});

test('a base in another file is matched by bone name', () => {
  const skeleton = createSkeleton([{ name: 'lamp', parent: -1, rest: affine.IDENTITY_TRANSFORM }, ...ROOT_ONLY.bones]);
  const convert = (other) =>
    runSteps(assetOf(ROOT_ONLY, { 'root.yaw': [50, 50] }), [{ modifier: 'additive', options: { from: 'base.glb' } }], {
      sources: new Map([['base.glb', other]]),
    }).asset.clips[0];
  const clip = convert(assetOf(skeleton, { 'root.yaw': [30, 10], 'lamp.yaw': [1, 2] }));
  expectClose(
    [0, 1].map((seconds) => quat.yawDegrees(sampleBone(ROOT_ONLY, clip, 0, seconds).rotation)),
    [20, 40],
  );
  expect(() => convert(assetOf(createSkeleton([skeleton.bones[0]]), { 'lamp.yaw': [0] }))).toThrow(
    /no bone of the same name/,
  );
});

test('converting again is an error by name, and otherwise a skip', () => {
  const { asset } = run(PAIR, 'additive', { fromClip: 'Base', frame: 0 });
  expect(() => run(asset, 'additive', {}, 'Aim')).toThrow(/additive already/);
  expect(run(asset, 'additive', { fromClip: 'Base', frame: 0 }).asset).toEqual(asset);
});

test('what was measured before is final', async () => {
  const steps = [{ modifier: 'feet-position' }, { modifier: 'additive' }].map((step) => ({ ...step, clips: 'Walk_F' }));
  const { data } = runSteps(await mannequin(), steps).asset.clips.find(({ name }) => name === 'Walk_F');
  expect(data.bakes.find(({ modifier }) => modifier === 'feet-position').final).toBe(true);
  expect(data.declared.loop).toBe(true);
});

test.each([
  [{ base: 'frame' }, /scales "root" to 0/],
  [{ frame: 9 }, /frame 9 .* outside the clip/],
  [{ space: 'mesh', convention: 'three' }, /local space only/],
  [{ base: 'rest', frame: 1 }, /"frame" does not go with/],
  [{ fromClip: 'clap' }, /Did you mean "clip"/],
])('%o is refused', (options, message) => {
  expect(() =>
    run(
      assetOf(ROOT_ONLY, {
        'root.scale': [
          [0, 1, 1],
          [1, 1, 1],
        ],
      }),
      'additive',
      options,
    ),
  ).toThrow(message);
});

test('the command writes a valid file', async () => {
  const path = join(scratchFolder(), 'out.glb');
  const base = ['--from', MANNEQUIN, '--from-clip', 'Idle', '--space', 'mesh'];
  expect(locobake('additive', MANNEQUIN, '--clips', 'Run_F', ...base, '-o', path).status).toBe(0);
  expect((await khronosIssues(path)).errors).toEqual([]);
}, 30_000);
