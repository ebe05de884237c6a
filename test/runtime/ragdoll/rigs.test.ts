import { beforeAll, expect, test } from 'vitest';
import { rigOf } from '../../../src/clip/rig-of.js';
import * as quat from '../../../src/math/quat.js';
import * as vec3 from '../../../src/math/vec3.js';
import { createPoseArena } from '../../../src/runtime/pose/arena.js';
import { compileSkeleton } from '../../../src/runtime/pose/compile-skeleton.js';
import { partsOf } from '../../../src/runtime/ragdoll/anatomy.js';
import { Posture } from '../../../src/runtime/ragdoll/posture.js';
import { Ragdoll } from '../../../src/runtime/ragdoll/ragdoll.js';
import { BODY_SETTINGS } from '../../../src/runtime/ragdoll/settings.js';
import { resolveSettings } from '../../../src/runtime/settings.js';
import { flatWorld } from '../../../src/runtime/world/flat-world.js';
import { loadPhysics } from '../../../src/runtime/world/physics.js';
import { build, detect, human, humanRows, mapBones, UNREAL } from '../../rig/build.js';
import { jointOf } from '../../support/runtime.js';

beforeAll(loadPhysics);

const compiled = (skeleton) => compileSkeleton(rigOf({ skeleton, clips: [] }), []);
const without = (names) => compiled(build(humanRows({ ...UNREAL, ...names })));

/** The same figure, with each bone's axes turned another way. */
function withOddAxes(skeleton) {
  const turnOf = (bone) =>
    bone < 1 ? quat.IDENTITY : quat.fromAxisDegrees(vec3.normalize([1, bone, 7 - bone]), 67 * bone);
  return mapBones(skeleton, ({ parent, rest }, bone) => {
    const toParent = quat.invert(turnOf(parent));
    const [translation, rotation] = [quat.rotate(toParent, rest.translation), quat.multiply(toParent, turnOf(bone))];
    return { rest: { ...rest, translation, rotation } };
  });
}

function resized(skeleton, size) {
  const scaled = mapBones(skeleton, ({ rest }) => ({
    rest: { ...rest, translation: vec3.scale(rest.translation, size) },
  }));
  return compileSkeleton(detect(scaled, { metersPerUnit: 1 }), []);
}

/** Drops the rest pose. Each frame holds the world position of every real joint, by name. */
function drop(skeleton, { size = 1, height = 3, velocity = [0.3, 0, 2], seconds = 5 } = {}) {
  const arena = createPoseArena(skeleton);
  const [pose, model] = [arena.createPose(), arena.createPose()];
  const settings = { ...resolveSettings(BODY_SETTINGS), gravity: 9.8 * size, terminalSpeed: 40 * size };
  const ragdoll = new Ragdoll(skeleton, flatWorld(), { ...settings, ragdollFlailSpeed: 10 * size }, 0.9 * size);
  arena.toModel(model, pose);
  const posture = new Posture(skeleton, model);
  const motion = { origin: [0, height * size, 0], velocity: vec3.scale(velocity, size), yaw: quat.IDENTITY };
  ragdoll.start({ posture, earlier: posture, secondsBetween: 0, ...motion }, 1 / 60);
  const real = skeleton.names.flatMap((name, joint) => (skeleton.bones[joint] < 0 ? [] : [[name, joint]]));
  const frames = Array.from({ length: seconds * 60 }, () => {
    ragdoll.step(1 / 60);
    ragdoll.write(pose, vec3.ZERO, 0);
    arena.toModel(model, pose);
    return Object.fromEntries(
      real.map(([name, joint]) => [name, vec3.scale(jointOf(model, joint).translation, 1 / size)]),
    );
  });
  return { ragdoll, frames, last: frames.at(-1) };
}

test('a full rig has thirteen bodies, with hinges at the elbows and knees', () => {
  const parts = partsOf(compiled(human()));
  expect(parts).toHaveLength(13);
  const hinges = parts.filter(({ link }) => link?.kind === 'hinge');
  expect(hinges.map(({ name, parent }) => `${parts[parent].name}>${name}`).sort()).toEqual([
    ...['thigh>calf', 'thigh>calf'],
    ...['upperarm>lowerarm', 'upperarm>lowerarm'],
  ]);
});

test.each([
  ['one spine bone and no neck', () => without({ spine: '-,-,spine_01,-,head' }), 1],
  ['no hands or toes', () => without({ arm: '-,upperarm_%,lowerarm_%', leg: 'thigh_%,calf_%,foot_%' }), 1],
  ['no arms', () => without({ arm: '-' }), 1],
  ['odd bone axes', () => compiled(withOddAxes(human())), 1],
  ['the size of a mouse', () => resized(human(), 0.04), 0.04],
  ['the size of a house', () => resized(human(), 8), 8],
])('a rig with %s comes to rest on the floor', (_, make, size) => {
  const { ragdoll, frames, last } = drop(make(), { size });
  expect(Math.min(...frames.flatMap((frame) => Object.values(frame).map(([, y]) => y)))).toBeGreaterThan(-0.01);
  expect(ragdoll.speed / size).toBeLessThan(0.02);
  expect(ragdoll.isOnGround).toBe(true);
  expect(last.pelvis[1]).toBeLessThan(0.35);
  expect(last.head[1]).toBeGreaterThan(0.06);
});

test('bone axes make no difference to the fall', () => {
  const [plain, odd] = [human(), withOddAxes(human())].map((rig) => drop(compiled(rig), { seconds: 1 }).frames[48]);
  // It has hit the floor, but the tumble has not yet blown up the rounding.
  expect(vec3.distance(plain.thigh_l, plain.foot_l)).toBeLessThan(0.8);
  for (const name of Object.keys(plain)) expect(vec3.distance(plain[name], odd[name])).toBeLessThan(0.01);
});

test('a rig with no pelvis is refused with a remedy', () => {
  const skeleton = compiled(human());
  expect(() => partsOf({ ...skeleton, joints: { ...skeleton.joints, pelvis: undefined } })).toThrow(/name pelvis/);
});
