import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findClosingFrame, measureSeam } from '../../src/analysis/seam.js';
import { createClip, EMPTY_CLIP_DATA } from '../../src/clip/clip.js';
import { editPose } from '../../src/clip/pose-edit.js';
import { sampleBone } from '../../src/clip/sampling.js';
import { BONE_PATHS, createTrack } from '../../src/clip/track.js';
import * as affine from '../../src/math/affine.js';
import { curveValueAt } from '../../src/math/curve.js';
import * as quat from '../../src/math/quat.js';
import { tabulate } from '../../src/math/series.js';
import * as vec3 from '../../src/math/vec3.js';
import {
  assetOf,
  expectClose,
  frames,
  keysOf,
  linear,
  mannequin,
  motionOf,
  ROOT_ONLY,
  run,
  writeAsset,
} from '../support/assets.js';
import { locobake, scratchFolder } from '../support/cli.js';
import { khronosIssues } from '../support/khronos.js';

const source = await mannequin();
const { skeleton } = source;
const walk = motionOf(source, 'Walk_F');
const { roles } = walk.rig;

/** Frames of the mannequin's walk, which has 30 a cycle and covers 1.5 m in them, counting on through later cycles. */
function take(numbers, { change = (transform, _bone, _i) => transform, ...data } = {}) {
  const times = numbers.map((_, i) => i / 30);
  const tracks = skeleton.bones.flatMap(({ isJoint }, bone) => {
    const keys = numbers.map((frame, i) => {
      const local = sampleBone(skeleton, walk.clip, bone, (frame % 30) / 30);
      return change(
        bone === roles.root ? { ...local, translation: [0, 0, (frame - numbers[0]) / 20] } : local,
        bone,
        i,
      );
    });
    return isJoint
      ? BONE_PATHS.map((path) =>
          createTrack(
            bone,
            path,
            times,
            keys.map((key) => key[path]),
          ),
        )
      : [];
  });
  return { skeleton, clips: [createClip('take', tracks, { ...EMPTY_CLIP_DATA, ...data })] };
}

const span = (first, last) => tabulate(last - first + 1, (i) => first + i);
const pathOf = (asset, role) => motionOf(asset).frames.transformsOf(roles[role]).map(affine.originOf);
const limbsOf = (asset) => ['pelvis', 'foot_l', 'foot_r', 'hand_l'].map((role) => pathOf(asset, role));
const STRIKE = Math.round(walk.footing.contacts.left[0].strike * 30);
const PERFECT = take(span(STRIKE, STRIKE + 30));

function looped(asset, options = {}) {
  const result = run(asset, 'loop', options);
  expect(result.clip.data.declared.loop).toBe(true);
  expect(run(result.asset, 'loop', options).clip).toBe(result.clip);
  return result;
}

test('a perfect loop keeps its keys', () => {
  expect(looped(PERFECT).clip.tracks).toBe(PERFECT.clips[0].tracks);
});

test.each([
  ['begins mid-stride', span(STRIKE + 11, STRIKE + 41), 'present'],
  ['lacks its closing frame', span(STRIKE + 7, STRIKE + 36), 'missing'],
  ['holds its closing frame', [...span(STRIKE + 7, STRIKE + 37), STRIKE + 37], 'doubled'],
  ['runs a frame over', span(STRIKE + 7, STRIKE + 38), 'doubled'],
])('a walk that %s becomes the perfect loop', (_, numbers, state) => {
  expect(findClosingFrame(motionOf(take(numbers)))).toBe(state);
  expectClose(limbsOf(looped(take(numbers)).asset), limbsOf(PERFECT), 1e-4);
});

test('the start can go to the right foot, or stay', () => {
  expectClose(motionOf(looped(PERFECT, { foot: 'right' }).asset).footing.contacts.right[0].strike, 0, 0.02);
  const late = take(span(5, 35));
  expect(looped(late, { foot: 'keep' }).clip.tracks).toBe(late.clips[0].tracks);
});

test('hips that carry the travel at any heading keep it', () => {
  const turn = affine.compose([3, 0, -2], quat.fromYawDegrees(130));
  const byHips = (asset) => {
    const motion = motionOf(asset);
    const { times } = motion.frames;
    const hips = motion.frames.transformsOf(roles.pelvis).map((m) => affine.multiply(turn, m));
    const inRigSpace = new Map([
      [roles.root, times.map(() => walk.frames.transformsOf(roles.root)[0])],
      [roles.pelvis, hips],
    ]);
    return { skeleton, clips: [editPose(motion, { times, inRigSpace })] };
  };
  const relative = (asset) =>
    limbsOf(asset).map((path) => path.map((point) => vec3.subtract(point, pathOf(asset, 'pelvis')[0])));
  expectClose(relative(looped(byHips(take(span(STRIKE + 11, STRIKE + 41)))).asset), relative(byHips(PERFECT)), 1e-4);
});

test('a walk round a circle goes on round it', () => {
  const change = (local, bone, i) => {
    const rotation = quat.fromYawDegrees(i);
    const translation = vec3.add([-2.86, 0, 0], quat.rotate(rotation, [2.86, 0, 0]));
    return bone === roles.root ? { ...local, translation, rotation: quat.multiply(rotation, local.rotation) } : local;
  };
  const { asset } = looped(take(span(STRIKE + 11, STRIKE + 41), { change }));
  expectClose(pathOf(asset, 'root'), pathOf(take(span(0, 30), { change }), 'root'), 1e-4);
  expect(measureSeam(motionOf(asset)).positionMeters.size).toBeLessThan(1e-4);
});

test('a seam is closed while the feet are in the air', () => {
  // The hips sway aside by 3 cm over planted feet, and an arm rises.
  const open = motionOf(PERFECT);
  const { times } = open.frames;
  const drifting = (role, meters) => [
    roles[role],
    open.frames
      .transformsOf(roles[role])
      .map((m, i) => affine.multiply(affine.compose([(meters * i) / 30, 0, 0], quat.IDENTITY), m)),
  ];
  const inRigSpace = new Map([
    drifting('thigh_l', 0),
    drifting('thigh_r', 0),
    drifting('pelvis', 0.03),
    drifting('hand_l', 0.05),
  ]);
  const asset = { skeleton, clips: [editPose(open, { times, inRigSpace })] };
  expectClose(measureSeam(motionOf(asset)).positionMeters.size, 0.05);
  const closed = looped(asset).asset;
  expect(measureSeam(motionOf(closed)).positionMeters.size).toBeLessThan(1e-4);
  expectClose(pathOf(closed, 'root'), pathOf(PERFECT, 'root'), 1e-5);
  expectClose(pathOf(closed, 'foot_l').slice(3, 12), pathOf(PERFECT, 'foot_l').slice(3, 12), 2e-3);
});

test('a jump in velocity is eased out near the seam only', () => {
  const heights = frames(2, (time) => 0.02 * Math.sin((Math.PI * time) / 2));
  const asset = assetOf(ROOT_ONLY, { 'root.y': heights });
  expectClose(measureSeam(motionOf(asset)).metersPerSecond.size, 0.02 * Math.PI, 2e-3);
  const after = motionOf(looped(asset).asset)
    .frames.transformsOf(0)
    .map((m) => m[10]);
  expect(Math.abs(after[1] - 2 * after[0] + after[59])).toBeLessThan(0.5 * (2 * heights[1]));
  expectClose(after.slice(6, 55), heights.slice(6, 55), 1e-6);
});

test('curves, markers and windows follow the start', () => {
  const curves = new Map([
    ['Distance', linear([0, 0.5, 1], [0, 1, 1.5])],
    ['RemainingTurnYaw', linear([0, 0.5, 1], [30, 10, 0])],
    ['Peak', linear([0, 0.2, 1], [0, 1, 0.1])],
    ['Steps', { interpolation: 'STEP', times: [0, 0.7], values: [1, 2] }],
  ]);
  const markers = [
    { name: 'Left', time: 0.5 },
    { name: 'Right', time: 0 },
    { name: 'Right', time: 1 },
  ];
  const events = [
    [0, 0.1],
    [0.4, 0.2],
    [0.9, 0.1],
  ].map(([time, duration]) => ({ name: 'Window', time, duration }));
  const result = looped(take(span(STRIKE + 15, STRIKE + 45), { curves, markers, events }));
  expectClose(keysOf(result.curves.Distance), [
    [0, 0],
    [0.5, 0.5],
    [1, 1.5],
  ]);
  expectClose(keysOf(result.curves.RemainingTurnYaw), [
    [0, 30],
    [0.5, 20],
    [1, 0],
  ]);
  expectClose(
    [0, 0.7, 1].map((time) => curveValueAt(result.curves.Peak, time)),
    [0.6625, 1, 0.6625],
  );
  expectClose(
    [0, 0.3, 0.6, 1].map((time) => curveValueAt(result.curves.Steps, time)),
    [1, 2, 1, 1],
  );
  expect(result.clip.data.markers).toEqual([
    { name: 'Left', time: 0 },
    { name: 'Right', time: 0.5 },
  ]);
  expectClose(
    result.clip.data.events.map(({ time, duration }) => [time, duration]),
    [
      [0, 0.1],
      [0.4, 0.2],
      [0.9, 0.1],
    ],
  );
});

test('a distance goes on through an added frame', () => {
  const curves = new Map([['Distance', linear([0, 29 / 30], [0, 1.45])]]);
  expectClose(looped(take(span(STRIKE + 7, STRIKE + 36), { curves })).curves.Distance.values.at(-1), 1.5);
});

test('half a cycle is refused', () => {
  expect(() => run(take(span(STRIKE, STRIKE + 15)), 'loop', {}, 'take')).toThrow(
    /cm apart. Cut a cycle out of it first/,
  );
});

test('the commands make a valid loop of a long take', async () => {
  const asset = take(span(STRIKE + 9, STRIKE + 110));
  expectClose(run(asset, 'trim', { cycle: true }).clip.duration, 1);
  const path = await writeAsset(join(scratchFolder(), 'take.glb'), asset);
  expect(locobake('trim', path, '--cycle', '--write').status).toBe(0);
  expect(locobake('loop', path, '--foot', 'right', '--write').status).toBe(0);
  expect((await khronosIssues(path)).errors).toEqual([]);
}, 30_000);

test('a late first key moves to 0, where players loop from', () => {
  const { clip } = looped(assetOf(ROOT_ONLY, { 'root.z': frames(1, (time) => time) }, { start: 1 / 30 }));
  expectClose([clip.start, clip.duration], [0, 1], 1e-6);
});

test.each([
  ['twists as hips do is straightened', 6, 0],
  ['turns steadily keeps its turn', 0, 4],
])('a root that ends 4° round and %s', (_, twist, turn) => {
  const asset = assetOf(ROOT_ONLY, {
    'root.z': frames(1, (time) => time),
    'root.yaw': frames(1, (time) => 4 * time + twist * Math.sin(2 * Math.PI * time)),
  });
  expectClose(motionOf(looped(asset).asset).carrier.yawDegrees.at(-1), turn, 0.01);
});
