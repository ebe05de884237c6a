import { describe, expect, test } from 'vitest';
import { createClip, withTracks } from '../../../src/clip/clip.js';
import { SampledClip, sampleBone } from '../../../src/clip/sampling.js';
import { createTrack } from '../../../src/clip/track.js';
import * as affine from '../../../src/math/affine.js';
import { curveValueAt } from '../../../src/math/curve.js';
import * as quat from '../../../src/math/quat.js';
import { median } from '../../../src/math/series.js';
import * as vec3 from '../../../src/math/vec3.js';
import { createVector, pointOf } from '../../../src/runtime/pose/mesh-space.js';
import { createRootMotion, trajectoryAt } from '../../../src/runtime/pose/trajectory.js';
import { human } from '../../rig/build.js';
import { assetOf, expectClose, frames, linear, motionOf } from '../../support/assets.js';
import { alsAsset, compileAsset, playerOf } from '../../support/runtime.js';

const sample = await alsAsset();
const { rig, skeleton, compile } = compileAsset(sample);
const play = playerOf(skeleton);
const endOf = ({ trajectory }) => [...trajectory.keys.slice(-4)];
const contactsAt = ({ curves }, time) => ['Contact_L', 'Contact_R'].map((name) => curveValueAt(curves.get(name), time));

/** A sample clip with `carrier` moved by `moveAt`, and the root at rest unless it is the carrier. */
function carried(name, carrier, moveAt) {
  const clip = sample.clips.find((each) => each.name === name);
  const times = frames(clip.duration, (time) => time);
  const bone = rig.roles[carrier];
  const path = new SampledClip(sample.skeleton, clip, times).transformsOf(bone);
  const keys = path.map((transform, i) => affine.decompose(affine.multiply(moveAt(times[i]), transform)));
  const tracks = [
    ...clip.tracks.filter((track) => track.bone !== bone && track.bone !== rig.roles.root),
    ...['translation', 'rotation'].map((part) =>
      createTrack(
        bone,
        part,
        times,
        keys.map((key) => key[part]),
      ),
    ),
  ];
  return compileAsset({ ...sample, clips: [createClip(name, tracks)] });
}

const elsewhere = affine.compose([7, 0, -3], quat.fromYawDegrees(130));
const along = (velocity) => (time) =>
  affine.multiply(elsewhere, affine.compose(vec3.scale(velocity, time), quat.IDENTITY));

function expectSamePoses(other, clip, original, tolerance) {
  const playOther = playerOf(other);
  for (const time of [0, 0.3, 0.6].map((share) => share * clip.duration)) {
    for (const role of ['pelvis', 'foot_l', 'hand_r']) {
      expectClose(playOther(clip, time).at(role).translation, play(original, time).at(role).translation, tolerance);
    }
  }
}

describe.each(['root', 'pelvis'])('travel in the %s, from anywhere and facing any way', (carrier) => {
  test.each([
    ['Walk_F', [0, 0, 1.5], 0],
    ['Run_B', [0, 0, -3.5], 180],
    ['Walk_RF', [-1.5, 0, 0], 90],
  ])('is taken out of %s, which keeps its sway and the twist of its hips', (name, velocity, direction) => {
    const moved = carried(name, carrier, along(velocity));
    const clip = moved.compile();
    expectClose([clip.speed, clip.directionDegrees, clip.turnDegrees], [vec3.length(velocity), direction, 0], 0.01);
    expectClose(endOf(clip), [...vec3.scale(velocity, clip.duration), 0], 0.01);
    expectSamePoses(moved.skeleton, clip, compile(name), 0.015);
  });

  test('leaves an idle where the rig stands', () => {
    const moved = carried('Idle', carrier, () => elsewhere);
    expectClose(endOf(moved.compile()), [0, 0, 0, 0], 1e-9);
    expectSamePoses(moved.skeleton, moved.compile(), compile('Idle'), 0.02);
  });

  test('takes out a turn on the spot', () => {
    const moved = carried('Turn_R180', carrier, () => elsewhere);
    const clip = moved.compile();
    expectClose(clip.turnDegrees, 180, 1);
    const end = playerOf(moved.skeleton)(clip, clip.duration);
    expectClose(end.at('foot_l').translation, play(compile('Idle'), 0).at('foot_l').translation, 0.03);
  });
});

test.each(['Walk_F', 'Run_LB', 'Turn_L90'])(
  'a capsule that follows the trajectory of %s leaves its feet planted',
  (name) => {
    const clip = compile(name);
    const ballAt = (time) => {
      const { x, y, z, yawDegrees } = trajectoryAt(createRootMotion(), clip.trajectory, time);
      const ball = pointOf(createVector(), play(clip, time).model, skeleton.soles.left.ball);
      return vec3.add([x, y, z], quat.rotate(quat.fromYawDegrees(yawDegrees), ball));
    };
    const planted = frames(clip.duration - 1 / 30, (time) => time).filter((time) => contactsAt(clip, time)[0] === 1);
    expect(planted.length).toBeGreaterThan(4);
    expect(median(planted.map((time) => 30 * vec3.distance(ballAt(time), ballAt(time + 1 / 30))))).toBeLessThan(0.02);
  },
);

test('a take that stands a little to one side and askew is squared up', () => {
  const moved = carried('Idle', 'pelvis', () => affine.compose([0.25, 0, 0], quat.fromYawDegrees(15)));
  expectSamePoses(moved.skeleton, moved.compile(), compile('Idle'), 0.02);
});

test('hips that gather speed keep their sway in the pose, and leave it out of the trajectory', () => {
  const keys = { 'pelvis.translation': frames(3, (t) => [0.04 * Math.sin(4 * Math.PI * t), 0.97, t * t]) };
  const take = compileAsset(assetOf(human(), { ...keys, 'thigh_l.yaw': frames(3, (t) => 10 * t) }));
  const clip = take.compile();
  expectClose(endOf(clip), [0, 0, 9, 0]);
  expectClose(trajectoryAt(createRootMotion(), clip.trajectory, 1.625).x, 0, 0.003);
  expectClose(playerOf(take.skeleton)(clip, 1.625).at('pelvis').translation[0], 0.04, 0.003);
});

test('a root that climbs takes the floor with it, and one that bobs does not', () => {
  const mantle = compile('Mantle_Low');
  expectClose(endOf(mantle)[1], 1);
  expectClose(
    play(mantle, mantle.duration).at('foot_l').translation[1],
    play(compile('Idle'), 0).at('foot_l').translation[1],
    0.01,
  );

  const bobbing = compileAsset(assetOf(human(), { 'root.y': frames(1, (t) => 0.05 * Math.sin(Math.PI * t)) }));
  expectClose(playerOf(bobbing.skeleton)(bobbing.compile(), 0.5).at('pelvis').translation, [0, 1.02, 0]);
});

test('hips that twist over planted feet are no turn', () => {
  const yaws = frames(1, (t) => 40 * t);
  const back = yaws.map((yaw) => -yaw);
  const twisted = compileAsset(assetOf(human(), { 'pelvis.yaw': yaws, 'thigh_l.yaw': back, 'thigh_r.yaw': back }));
  expect(twisted.compile().turnDegrees).toBe(0);
  expectClose(playerOf(twisted.skeleton)(twisted.compile(), 1).at('pelvis').yaw, 40);
});

test.each([
  ['STEP', [0.1, 0.4, 0.2]],
  ['LINEAR', [0.1, 0.4, 0.2]],
  ['CUBICSPLINE', [0, 0.1, 2, -1, 0.4, -1, 0.5, 0.2, 0]],
])('%s keys between frames are honoured, in a clip that starts late', (interpolation, xs) => {
  const bones = human();
  const bone = bones.labels.indexOf('hand_l');
  const values = Float32Array.from(xs.flatMap((x) => [x, 0, 0]));
  const track = { bone, path: 'translation', interpolation, width: 3, times: Float32Array.of(2, 2.417, 3), values };
  const clip = createClip('clip', [track]);
  const compiled = compileAsset({ skeleton: bones, clips: [clip] });
  const [playOwn, own] = [playerOf(compiled.skeleton), compiled.compile()];
  for (const time of [0, 0.2, 0.416, 0.418, 0.71, 0.999, 1]) {
    expectClose(playOwn(own, time).nodes[bone].translation, sampleBone(bones, clip, bone, time).translation, 2e-4);
  }
});

test('rotations stay in one hemisphere through a whole turn', () => {
  const spun = compileAsset(assetOf(human(), { 'hand_l.yaw': frames(1, (t) => 720 * t) }));
  const { frames: keys } = spun.compile();
  const size = spun.skeleton.rest.length;
  for (let at = size + 4; at < keys.length; at += 12) {
    expect(quat.dot(keys.subarray(at), keys.subarray(at - size))).toBeGreaterThan(0.9);
  }
});

test('the contact curves follow the contacts, across the seam of a loop', () => {
  const { contacts } = motionOf(sample, 'Walk_F').footing;
  const clip = compile('Walk_F');
  ['left', 'right'].forEach((side, i) => {
    const [{ strike, lift }] = contacts[side];
    const around = [strike + 0.01, lift - 0.01, lift + 0.01].map((time) => contactsAt(clip, time % clip.duration)[i]);
    expect(around).toEqual([1, 1, 0]);
  });
  expect(contactsAt(compile('Land_Light'), 9)).toEqual([1, 1]);
  expect(contactsAt(compile('Fall'), 0.5)).toEqual([0, 0]);
});

test('a single pose is planted where a sole is on the floor', () => {
  const posed = (keys) => contactsAt(compileAsset(assetOf(human(), keys)).compile(), 0);
  expect(posed({ 'head.yaw': [10] })).toEqual([1, 1]);
  expect(posed({ 'thigh_r.rotation': [quat.fromAxisDegrees(vec3.X_AXIS, -60)] })).toEqual([1, 0]);
  expect(posed({ 'pelvis.y': [1.2] })).toEqual([0, 0]);
});

test('curves and declarations go through, and W_Gait is read as Weight_Gait', () => {
  const curves = { W_Gait: linear([0, 1], [1, 2]) };
  const declared = { speed: 2, rateScale: 1.25, loop: true };
  const clip = compileAsset(assetOf(human(), { 'head.yaw': [0, 5] }, { fps: 1, start: 3, curves, declared })).compile();
  expect(clip.curves.get('Weight_Gait')).toBe(curves.W_Gait);
  expect(clip).toMatchObject(declared);
});

test('a key that is not a number is refused with its place', () => {
  const bones = human();
  const asset = assetOf(bones, { 'head.x': [0, 0, 0] });
  const [track] = asset.clips[0].tracks;
  const clip = withTracks(asset.clips[0], [{ ...track, values: track.values.with(3, Number.NaN) }]);
  expect(() => compileAsset({ ...asset, clips: [clip] }).compile()).toThrow(/key 1 of the translation of "head"/);
});
