import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createClip } from '../../src/clip/clip.js';
import { samplePose } from '../../src/clip/sampling.js';
import { createTrack } from '../../src/clip/track.js';
import { openGltf } from '../../src/formats/gltf/open.js';
import * as affine from '../../src/math/affine.js';
import * as quat from '../../src/math/quat.js';
import { restPose, worldPose } from '../../src/rig/skeleton.js';
import { contained, human, mapBones, nameless, posed, resting } from '../rig/build.js';
import { assetOf, clipOf, expectClose, FREE_FEET, linear, motionOf, run, runSteps } from '../support/assets.js';
import { locobake, MANNEQUIN, scratchFolder } from '../support/cli.js';
import { khronosIssues } from '../support/khronos.js';

const worldAt = ({ skeleton, clips }, seconds = 0) => worldPose(skeleton, samplePose(skeleton, clips[0], seconds));
const flipped = ([x, y, z]) => [-x, y, z];
const twinOf = ({ labels }, bone) =>
  labels.indexOf(labels[bone].replace(/_[lr]$/, (end) => (end === '_l' ? '_r' : '_l')));
const wobble = (seed) => quat.normalize([Math.sin(seed), Math.sin(2.3 * seed), Math.sin(5.1 * seed), 4]);

test('a foot, a yaw, a curve and a marker go to the other side', () => {
  const foot = quat.rotate(quat.fromYawDegrees(-30), [0.1, 0, 0.3]);
  const source = assetOf(
    FREE_FEET,
    { 'root.yaw': Array(10).fill(30), 'foot_l.translation': Array(10).fill(foot) },
    { curves: { Feet_Position: linear([0], [-1]) }, markers: [{ name: 'Left', time: 0.2 }] },
  );
  const { asset, clip, curves } = run(source, 'mirror');
  expectClose(affine.originOf(worldAt(asset)[FREE_FEET.labels.indexOf('foot_r')]), [-0.1, 0, 0.3]);
  expectClose(quat.yawDegrees(affine.rotationOf(worldAt(asset)[0])), -30);
  expect(curves.Feet_Position.values).toEqual([1]);
  expect(clip.data.markers).toEqual([{ name: 'Right', time: 0.2 }]);
});

test('sided items swap, and only signed ones change sign', () => {
  const names = ['FootLock_L', 'LayerArmRightLocalSpace', 'RemainingTurnYaw', 'HipsDirectionLock', 'Distance'];
  const step = { name: 'Footstep_L', time: 0, duration: 0, data: { bone: 'ball_l', volume: 2 } };
  const source = assetOf(
    human(),
    { 'root.yaw': [0, 5] },
    {
      curves: Object.fromEntries(names.map((name) => [name, linear([0], [2])])),
      markers: [{ name: 'Left', time: 0 }],
      events: [step],
      declared: { turn: 90, direction: -45, speed: 1 },
    },
  );
  const { data } = run(source, 'mirror').clip;
  expect([...data.curves].map(([name, { values }]) => `${name} ${values}`)).toEqual([
    'FootLock_R 2',
    'LayerArmLeftLocalSpace 2',
    'RemainingTurnYaw -2',
    'HipsDirectionLock -2',
    'Distance 2',
  ]);
  expect(data.events).toEqual([{ ...step, name: 'Footstep_R', data: { bone: 'ball_r', volume: 2 } }]);
  expect(data.declared).toEqual({ turn: -90, direction: 45, speed: 1 });
  expect(run(source, 'mirror', { markers: false, events: false }).clip.data).toMatchObject({
    markers: [{ name: 'Left' }],
    events: [step],
  });
});

/** The same body with other axes in every bone. */
function reoriented(skeleton, seed) {
  const world = worldPose(skeleton, restPose(skeleton)).map((m, i) =>
    affine.compose(affine.originOf(m), quat.fromAxisDegrees([0.6, 0, 0.8], 47 * seed * (i + 1))),
  );
  return mapBones(skeleton, ({ parent }, i) => ({
    rest: affine.decompose(affine.multiply(affine.invert(world[parent] ?? affine.IDENTITY), world[i])),
  }));
}

function dance(skeleton, bones) {
  const times = [0, 0.4, 1];
  const turned = (bone) => times.map((time) => quat.multiply(skeleton.bones[bone].rest.rotation, wobble(bone + time)));
  const path = times.map((time) => [time, 0, 2 * time]);
  return createClip('dance', [
    ...bones.map((bone) => createTrack(bone, 'rotation', times, turned(bone))),
    createTrack(0, 'translation', times, path),
  ]);
}

test('any rig is reflected, and mirroring twice restores the clip', () => {
  const plain = human(['wing_%', 'spine_03', [0.15, 1.3, -0.2]]);
  const bones = [...plain.bones.keys()];
  const check = (seed, quarter, scale, isNamed) => {
    const turn = quat.fromYawDegrees(90 * quarter);
    const held = contained(reoriented(plain, seed), turn, scale);
    const skeleton = isNamed ? held : nameless(held);
    const source = {
      skeleton,
      clips: [
        dance(
          skeleton,
          bones.filter((bone) => (bone + seed) % 5 !== 0),
        ),
      ],
    };
    const once = run(source, 'mirror').asset;
    const twice = run(once, 'mirror').asset;
    const unheld = affine.invert(affine.compose([0, 0, 0], turn, [scale, scale, scale]));
    for (const seconds of [0, 0.23, 1]) {
      const [before, after, again] = [source, once, twice].map((asset) =>
        worldAt(asset, seconds).map((m) => affine.multiply(unheld, m)),
      );
      expectClose(again, before, 2e-5);
      expectClose(
        bones.map((bone) => affine.originOf(after[bone])),
        bones.map((bone) => flipped(affine.originOf(before[twinOf(plain, bone)]))),
        1e-4,
      );
    }
  };
  const rigs = [
    fc.integer({ min: 0, max: 50 }),
    fc.integer({ min: 0, max: 3 }),
    fc.constantFrom(0.01, 1, 100),
    fc.boolean(),
  ];
  fc.assert(fc.property(...rigs, check), { seed: 3, numRuns: 20 });
});

test('a lopsided rest pose is mirrored by the pose that the mesh was bound in', () => {
  const plain = human();
  const bind = worldPose(plain, restPose(plain));
  const skeleton = mapBones(
    resting(plain, posed(plain, { upperarm_l: quat.fromAxisDegrees([0, 0, 1], -60) })),
    (_, i) => ({ bind: bind[i] }),
  );
  const source = assetOf(skeleton, { 'root.z': [0, 1] });
  const { asset, warnings } = run(source, 'mirror');
  const arm = (of, name) => affine.rotationOf(worldAt(of)[plain.labels.indexOf(name)]);
  expect(quat.angleBetweenDegrees(arm(asset, 'upperarm_r'), quat.fromAxisDegrees([0, 0, 1], 60))).toBeLessThan(0.01);
  expect(warnings).toBe('');
});

test('twins under unlike parents are reflected too', () => {
  const skeleton = human(
    ['grip', 'root', [0, 1, 0.3]],
    ['prop_l', 'root', [0.3, 1, 0]],
    ['prop_r', 'grip', [-0.3, 1, 0]],
  );
  const source = assetOf(skeleton, { 'prop_l.z': [0, 0.5], 'grip.yaw': [0, 40] });
  const at = (asset, name) => affine.originOf(worldAt(asset, 1)[skeleton.labels.indexOf(name)]);
  const { asset } = run(source, 'mirror');
  expectClose(
    [at(asset, 'prop_r'), at(asset, 'prop_l')],
    [flipped(at(source, 'prop_l')), flipped(at(source, 'prop_r'))],
    1e-5,
  );
});

test('a sided bone without a partner is an error if it moves, and pairs settle it', () => {
  const skeleton = human(['holster_l', 'pelvis', [0.2, 0.9, 0]], ['pouch', 'pelvis', [-0.3, 0.8, 0.1]]);
  expect(run(assetOf(skeleton, { 'holster_l.yaw': [5, 5] }), 'mirror', {}, 'clip').report.status).toBe('baked');
  const source = assetOf(skeleton, { 'holster_l.yaw': [0, 20] });
  expect(() => run(source, 'mirror', {}, 'clip')).toThrow(/"holster_l" moves and has no partner/);
  const { asset, warnings } = run(source, 'mirror', { pairs: ['holster_l=pouch'] });
  expectClose(quat.yawDegrees(affine.rotationOf(worldAt(asset, 1)[skeleton.labels.indexOf('pouch')])), -20);
  expect(warnings).toMatch(/asymmetric by 1\d/);
});

test('a copy replaces itself, but no other clip', () => {
  const skeleton = human();
  const clips = ['Turn_L', 'Wave', 'Lean_Left', 'Lean_Right'].map((name) =>
    clipOf(skeleton, { 'root.yaw': [0, -9] }, { name }),
  );
  const copy = (asset, options = {}, chosen?) =>
    runSteps(asset, [{ modifier: 'mirror', options: { copy: true, ...options } }], { clips: chosen }).asset;
  const once = copy({ skeleton, clips });
  expect(once.clips.slice(0, 4)).toEqual(clips);
  expect(once.clips.slice(4).map(({ name }) => name)).toEqual(['Turn_R', 'Wave_Mirrored']);
  expect(copy(once)).toEqual(once);
  expect(() => copy(once, {}, ['Lean_Left'])).toThrow(/another clip named "Lean_Right"/);
  expectClose(motionOf(copy(once, { override: true }, ['Lean_Left']), 'Lean_Right').carrier.yawDegrees, [0, 9]);
  expect(() => copy(once, { name: 'One' })).toThrow(/4 clips cannot all become "One"/);
});

test('an additive clip is refused', () => {
  const { asset } = run(assetOf(human(), { 'head.yaw': [0, 9] }), 'additive');
  expect(() => run(asset, 'mirror', {}, 'clip')).toThrow(/it is additive. Mirror the clip that it was made from/);
});

test('the command writes a valid copy, once', async () => {
  const path = join(scratchFolder(), 'out.glb');
  expect(locobake('mirror', MANNEQUIN, '--clips', 'Walk_F', '--copy', '-o', path).status).toBe(0);
  expect(locobake('mirror', path, '--clips', 'Walk_F*', '--copy', '--write').status).toBe(0);
  const { clips } = (await openGltf(path)).asset;
  expect(clips.filter(({ data }) => data.mirrorOf).map(({ name }) => name)).toEqual(['Walk_F_Mirrored']);
  expect((await khronosIssues(path)).errors).toEqual([]);
}, 30_000);
