import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rigOf } from '../../src/clip/rig-of.js';
import { sampleBone } from '../../src/clip/sampling.js';
import * as vec3 from '../../src/math/vec3.js';
import { build, human, humanRows, nameless, UNREAL } from '../rig/build.js';
import { assetOf, expectClose, frames, run } from '../support/assets.js';
import { locobake, MANNEQUIN, scratchFolder } from '../support/cli.js';
import { khronosIssues } from '../support/khronos.js';
import { largestDrawnShift, largestShift, loadFileWithThree, pathOf } from './joints.js';

const TIMES = frames(1, (t) => t);
const SWING = {
  'pelvis.z': TIMES,
  'pelvis.yaw': TIMES.map((t) => 60 * t),
  'thigh_l.yaw': TIMES.map((t) => 20 * t),
  'upperarm_r.yaw': TIMES.map((t) => -70 * t),
};
const localOf = ({ skeleton, clips }, name) => sampleBone(skeleton, clips[0], skeleton.labels.indexOf(name), 0);
const parentOf = ({ skeleton: { labels, bones } }, name) => labels[bones[labels.indexOf(name)].parent];

function expectFollows(asset, target, source) {
  const [a, b] = [target, source].map((name) => pathOf(asset, name, TIMES));
  expectClose([a.positions, a.yaws], [b.positions, b.yaws], 1e-4);
}

test('puts an IK foot where the foot is, or copies its local transform', () => {
  const skeleton = build([
    ['root', null, vec3.ZERO],
    ['pelvis', 'root', [0, 0.95, 0]],
    ['foot_%', 'root', [0.1, 0.08, 0]],
    ['ik_foot_root', 'root', vec3.ZERO],
    ['ik_foot_%', 'ik_foot_root', [0.1, 0.08, 0]],
  ]);
  const before = assetOf(skeleton, { 'foot_l.z': [2.3], 'ik_foot_root.z': [2] });
  expectClose(localOf(run(before, 'ik-bones').asset, 'ik_foot_l').translation, [0.1, 0.08, 0.3]);
  expectClose(localOf(run(before, 'ik-bones', { space: 'local' }).asset, 'ik_foot_l').translation, [0.1, 0.08, 2.3]);
});

test.each(['root', null])('creates the usual bones, with %s above the pelvis', (root) => {
  const before = assetOf(build(humanRows(UNREAL, root)), SWING);
  const { asset, clip } = run(before, 'ik-bones', { create: true });
  const added = asset.skeleton.labels.filter((label) => label.startsWith('ik_'));
  expect(Object.fromEntries(added.map((name) => [name, parentOf(asset, name)]))).toEqual({
    ik_foot_root: 'root',
    ik_foot_l: 'ik_foot_root',
    ik_foot_r: 'ik_foot_root',
    ik_hand_root: 'root',
    ik_hand_gun: 'ik_hand_root',
    ik_hand_l: 'ik_hand_gun',
    ik_hand_r: 'ik_hand_gun',
  });
  for (const source of ['foot_l', 'foot_r', 'hand_l', 'hand_r']) expectFollows(asset, `ik_${source}`, source);
  expectFollows(asset, 'ik_hand_gun', 'hand_r');
  expect(largestShift(before, asset)).toBe(0);
  expect(run(asset, 'ik-bones', { create: true }).clip).toBe(clip);
});

test.each([
  ['named', human()],
  ['nameless', nameless(human())],
])('leaves the roles of a %s rig as they were', (_, skeleton) => {
  const before = { skeleton, clips: assetOf(human(), SWING).clips };
  const virtualBones = [
    'VB knee=root,calf_l',
    'Grip=hand_r,hand_l',
    'VB anchor=calf_l,foot_r',
    'LeftFootGoal=root,foot_l',
  ];
  const { asset } = run(before, 'ik-bones', { create: true, virtualBones });
  expect(rigOf(asset).roles).toEqual(rigOf(before).roles);
  expect(rigOf(asset).notices).toEqual(rigOf(before).notices);
});

test('refuses a bone that would pass for a part of a nameless leg', () => {
  const before = { skeleton: nameless(human()), clips: assetOf(human(), SWING).clips };
  expect(() => run(before, 'ik-bones', { virtualBones: ['Anchor=foot_l,foot_r'] })).toThrow(/read as ball_l/);
  expect(run(before, 'ik-bones', { virtualBones: ['VB anchor=foot_l,foot_r'] }).report.status).toBe('baked');
});

test('adds virtual bones, which may hang from each other', () => {
  const options = { virtualBones: ['VB grip=hand_r,hand_l', 'VB step=VB grip,foot_l'] };
  const { asset, clip } = run(assetOf(human(), SWING), 'ik-bones', options);
  expect(['VB grip', 'VB step'].map((name) => parentOf(asset, name))).toEqual(['hand_r', 'VB grip']);
  expectFollows(asset, 'VB grip', 'hand_l');
  expectFollows(asset, 'VB step', 'foot_l');
  expect(run(asset, 'ik-bones', options).clip).toBe(clip);
});

test('reads every source from the clip as it was', () => {
  const skeleton = human(['a', 'root', [1, 0, 0]], ['b', 'root', [2, 0, 0]]);
  const { asset } = run(assetOf(skeleton, SWING), 'ik-bones', { pairs: ['a=b,b=a'] });
  expect(['a', 'b'].map((name) => localOf(asset, name).translation[0])).toEqual([2, 1]);
});

test.each([
  [{}, /none of the usual IK bones/],
  [{ pairs: ['foot_l=pelvis'] }, /"pelvis" cannot follow "foot_l"/],
  [{ pairs: ['foot_l=ik_foot_l'] }, /unknown bone "ik_foot_l".*"create"/],
  [{ pairs: ['fot_l=goal'], create: true }, /Did you mean "foot_l"/],
  [{ pairs: ['foot_l=goal', 'foot_r=goal'], create: true }, /target twice/],
  [{ pairs: ['foot_l'] }, /SOURCE=TARGET/],
  [{ virtualBones: ['hand_l=root,foot_l'] }, /already has another bone named "hand_l"/],
])('refuses %j', (options, message) => {
  expect(() => run(assetOf(human(), SWING), 'ik-bones', options, 'clip')).toThrow(message);
});

test('writes a valid file that three.js draws as before, and the same one again', async () => {
  const [once, twice] = ['once', 'twice'].map((name) => join(scratchFolder(), `${name}.glb`));
  const flags = ['--create', '--virtual-bones', 'VB grip=hand_r,hand_l', '--clips', 'Walk*'];
  expect(locobake('ik-bones', MANNEQUIN, ...flags, '-o', once).status).toBe(0);
  expect(await khronosIssues(once)).toEqual({ errors: [], warnings: [] });
  const [before, after] = await Promise.all([MANNEQUIN, once].map(loadFileWithThree));
  const walk = before.animations.findIndex(({ name }) => name.startsWith('Walk'));
  expect(largestDrawnShift(before, after, walk)).toBe(0);
  locobake('ik-bones', once, ...flags, '-o', twice);
  expect(readFileSync(twice).equals(readFileSync(once))).toBe(true);
});
