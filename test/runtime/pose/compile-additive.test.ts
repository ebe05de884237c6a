import { expect, test } from 'vitest';
import { curveValueAt } from '../../../src/math/curve.js';
import * as quat from '../../../src/math/quat.js';
import * as vec3 from '../../../src/math/vec3.js';
import { contained, human } from '../../rig/build.js';
import { clipOf, expectClose, frames, run } from '../../support/assets.js';
import { compileAsset, jointOf, playerOf } from '../../support/runtime.js';

const bones = contained(human(), quat.fromYawDegrees(180), 2);
const swing = (axis, degreesAt) => frames(1, (t) => quat.fromAxisDegrees(axis, degreesAt(t)));
const kick = (t) => -50 * Math.max(0, Math.sin(2 * Math.PI * (t - 0.25))) ** 2;
const base = clipOf(
  bones,
  {
    'spine_01.rotation': swing(vec3.X_AXIS, (t) => 20 + 10 * t),
    'upperarm_r.rotation': swing(vec3.Z_AXIS, () => 60),
    'head.scale': frames(1, () => [1.2, 1.2, 1.2]),
  },
  { name: 'Base' },
);
const source = clipOf(
  bones,
  {
    'spine_01.yaw': frames(1, (t) => 40 * t),
    'upperarm_r.rotation': swing(vec3.Y_AXIS, (t) => 70 * t),
    'thigh_l.rotation': swing(vec3.X_AXIS, kick),
    'head.scale': frames(1, (t) => [1 + t, 1 + t, 1 + t]),
  },
  { name: 'Kick' },
);

/** The additive, with the clip that it was made from beside it as "Whole". */
function made(options) {
  const { asset } = run({ skeleton: bones, clips: [base, source] }, 'additive', options, 'Kick');
  return compileAsset({ ...asset, clips: [...asset.clips, { ...source, name: 'Whole' }] });
}

function expectWhole({ skeleton, compile }, additive, baseTimeAt) {
  const [play, playWhole] = [playerOf(skeleton), playerOf(skeleton)];
  for (const time of [0, 0.5, 0.8]) {
    const [sum, whole] = [play(compile('Base'), baseTimeAt(time), additive, time), playWhole(compile('Whole'), time)];
    skeleton.names.forEach((_, joint) => {
      const [a, b] = [jointOf(sum.model, joint), jointOf(whole.model, joint)];
      expectClose([a.translation, a.scale], [b.translation, b.scale], 1e-4);
      expect(quat.angleBetweenDegrees(a.rotation, b.rotation)).toBeLessThan(0.01);
    });
  }
}

test.each([
  { space: 'local', frame: 15 },
  { space: 'mesh', frame: 15 },
  { space: 'local', convention: 'three', frame: 15 },
  { space: 'local' },
  { space: 'mesh' },
])('an additive (%o) on its base is the whole clip, virtual joints and all', (options) => {
  const compiled = made({ fromClip: 'Base', ...options });
  const additive = compiled.compile('Kick');
  expect(additive).toMatchObject({ additive: options.space, speed: 0, notices: [] });
  expectWhole(compiled, additive, (time) => (options.frame ? 0.5 : time));
});

test('a foot that an additive lifts has its contact taken away', () => {
  const { curves } = made({ fromClip: 'Base', frame: 0 }).compile('Kick');
  expect([0, 0.5, 1].map((time) => curveValueAt(curves.get('Contact_L'), time))).toEqual([0, -1, 0]);
  expect(curves.get('Contact_R').values).toEqual([0]);
});

test('without its base an additive still turns the bones, and says what is missing', () => {
  const { skeleton, compile } = made({ fromClip: 'Base', frame: 15, space: 'mesh' });
  const additive = compile('Kick', { findClip: () => undefined });
  expect(additive.notices).toEqual([expect.stringMatching(/base of "Kick", "Base", is not at hand.*Add the file/)]);
  const hand = playerOf(skeleton)(compile('Base'), 0.5, additive, 0.8).at('hand_r').translation;
  expectClose(hand, playerOf(skeleton)(compile('Whole'), 0.8).at('hand_r').translation, 1e-4);
});

test('the pose that it is played over can stand in for a lost base', () => {
  const compiled = made({ fromClip: 'Base', frame: 15, space: 'mesh' });
  expectWhole(
    compiled,
    compiled.compile('Kick', { findClip: undefined, standIn: { clip: base, frame: 15 } }),
    () => 0.5,
  );
});
