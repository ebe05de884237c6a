import { beforeEach, describe, expect, test } from 'vitest';
import * as affine from '../../../src/math/affine.js';
import * as quat from '../../../src/math/quat.js';
import { FLOATS_PER_JOINT } from '../../../src/runtime/pose/pose.js';
import { run } from '../../support/simulate.js';
import { characterOf, exported, only, scaledBy, turnedBy } from './exports.js';

const CLIPS = { 'stand.idle': 'Idle', 'stand.walk.forward': 'Walk_F', 'stand.run.forward': 'Run_F' };
const PACK = only(...Object.values(CLIPS));
const RECORDING = {
  duration: 4,
  fps: 30,
  input: [
    { time: 0.2, move: [0, 1] },
    { time: 1.2, move: [1, 0], look: [40, 0], over: 0.4 },
    { time: 1.8, jump: true },
    { time: 3, move: [0, 0] },
  ],
};
const HALF_TURN = quat.fromYawDegrees(180);
const Z_UP = quat.fromAxisDegrees([1, 0, 0], 90);

/** The rows of frames.csv, with where the hips and the ankles are. */
function play(character) {
  const places = [];
  const observe = ({ model }) => {
    const at = (role) =>
      [0, 1, 2].map((i) => [`${role}.${i}`, model.joints[character.skeleton.joints[role] * FLOATS_PER_JOINT + i]]);
    places.push(Object.fromEntries(['pelvis', 'foot_l', 'foot_r'].flatMap(at)));
  };
  return run(character, RECORDING, { observers: [{ observe }] }).rows.map((row, i) => ({ ...row, ...places[i] }));
}

/** The columns that are ever further apart than `tolerance`, as a share of 1 plus their size. */
function differences(rows, plain, tolerance, columns = /./) {
  const gap = (a, b) => (typeof b === 'number' ? Math.abs(a - b) / (1 + Math.abs(b)) : Number(a !== b));
  return Object.keys(plain[0])
    .filter((name) => columns.test(name))
    .map((name) => [name, Math.max(...plain.map((row, i) => gap(rows[i][name], row[name])))])
    .filter(([, worst]) => !(worst <= tolerance));
}

describe.each(['als', 'lyra'])('under %s', (graph) => {
  let plain: ReturnType<typeof play>;
  beforeEach(async () => {
    plain ??= play(await characterOf(graph, [exported(PACK, {})], CLIPS));
  });

  test.each([
    ['in centimetres', { place: scaledBy(100) }],
    ['that faces -Z', { place: turnedBy(HALF_TURN) }],
    ['with Z up', { place: turnedBy(Z_UP) }],
    ['with no fingers', { without: /thumb|index|middle|ring|pinky/ }],
    ['with no root', { without: /^root$/ }],
    ['with feet under the root', { parents: { foot_l: 'root', foot_r: 'root' } }],
  ])('a rig %s moves as the plain one does', async (_, changes) => {
    expect(differences(play(await characterOf(graph, [exported(PACK, changes)], CLIPS)), plain, 2e-3)).toEqual([]);
  });

  test('a rig with one spine bone differs only in the twist of that bone, and in the camera on it', async () => {
    const rows = play(await characterOf(graph, [exported(PACK, { without: /spine_0[23]/ })], CLIPS));
    expect(differences(rows, plain, 2e-3, /^(?!SpineYaw|camera)/)).toEqual([]);
  });

  test('a rig with no toes goes the same way', async () => {
    const rows = play(await characterOf(graph, [exported(PACK, { without: /ball/ })], CLIPS));
    expect(differences(rows, plain, 2e-3, /^([xyz]|yaw|speed|state)$/)).toEqual([]);
    expect(differences(rows, plain, 0.05, /^pelvis\./)).toEqual([]);
  });

  test('a rig of 0.4 the size goes 0.4 of the way', async () => {
    const rows = play(await characterOf(graph, [exported(PACK, { place: scaledBy(0.4) })], CLIPS));
    const lengths = /^([xyz]|speed|(pelvis|foot_[lr])\.\d)$/;
    const grown = rows.map((row) =>
      Object.fromEntries(Object.entries(row).map(([name, value]) => [name, lengths.test(name) ? value / 0.4 : value])),
    );
    expect(differences(grown, plain, 0.01, lengths)).toEqual([]);
  });

  const prefixed = (prefix) => (name) => prefix + name;
  const rolled = (m) => affine.multiply(m, affine.compose([0, 0, 0], quat.fromAxisDegrees([0.6, 0, 0.8], 70)));
  const armature = affine.compose([0, 0, 0], Z_UP, [0.01, 0.01, 0.01]);
  test.each([
    ['another prefix', { rename: prefixed('mixamorig') }],
    ['another namespace', { rename: prefixed('mixamorig1:') }],
    ['no prefix', { rename: prefixed('') }],
    ['another unit', { place: scaledBy(100) }],
    ['a scaled and turned armature', { holder: armature, place: (m) => m.map((v, i) => (i < 9 ? v / 100 : v)) }],
    ['another forward', { place: turnedBy(HALF_TURN) }],
    ['another up', { place: turnedBy(Z_UP) }],
    ['a frame of a clip for a rest pose', { restAt: 0.2, place: scaledBy(100) }],
    ['other bone axes', { place: rolled }],
  ])('clips in a file with %s join the body', async (_, changes) => {
    const rename = prefixed('mixamorig:');
    const files = [exported(only('Idle'), { rename }), exported(only('Walk_F', 'Run_F'), { rename, ...changes })];
    expect(differences(play(await characterOf(graph, files, CLIPS)), plain, 2e-3)).toEqual([]);
  });
});

test('a file with other bone axes and another rest pose is refused', async () => {
  const place = (m) => affine.multiply(m, affine.compose([0, 0, 0], Z_UP));
  const files = [exported(only('Idle'), {}), exported(only('Walk_F', 'Run_F'), { place, restAt: 0.2 })];
  await expect(characterOf('als', files, CLIPS)).rejects.toThrow(/1.glb: its skeleton differs .* has other axes/);
});
