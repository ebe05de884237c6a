import { describe, expect, test } from 'vitest';
import { Motion } from '../../../src/analysis/motion.js';
import { samplePose } from '../../../src/clip/sampling.js';
import * as affine from '../../../src/math/affine.js';
import * as quat from '../../../src/math/quat.js';
import * as vec3 from '../../../src/math/vec3.js';
import { worldPose } from '../../../src/rig/skeleton.js';
import { compileClip } from '../../../src/runtime/pose/compile-clip.js';
import { compileSkeleton } from '../../../src/runtime/pose/compile-skeleton.js';
import { createVector, pointOf } from '../../../src/runtime/pose/mesh-space.js';
import { build, contained, detect, human, humanRows, mapBones, UNREAL } from '../../rig/build.js';
import { assetOf, clipOf, expectClose, frames, ROOT_ONLY } from '../../support/assets.js';
import { compileAsset, humanSkeleton, jointOf, playerOf } from '../../support/runtime.js';

const about = (axis, degrees) => quat.fromAxisDegrees(vec3.normalize(axis), degrees);
const reparented = (rows, parents) => rows.map(([name, parent, ...rest]) => [name, parents[name] ?? parent, ...rest]);
const withRest = (skeleton, name, rest) =>
  mapBones(skeleton, (bone) => (bone.name === name ? { rest: { ...bone.rest, ...rest } } : {}));
const inCentimeters = (skeleton) =>
  mapBones(skeleton, ({ rest }) => ({ rest: { ...rest, translation: vec3.scale(rest.translation, 100) } }));

const RIGS = {
  plain: human(),
  'in centimetres': inCentimeters(human()),
  'under a scaled Z-up armature': contained(inCentimeters(human()), about([1, 0, 0], 90), 0.01),
  'facing -Z': contained(human(), about([0, 1, 0], 180)),
  'without a root': build(humanRows(UNREAL, null)),
  'away from the origin and above it': withRest(human(), 'root', { translation: [4, 2, -3] }),
  'with feet that hang from the root': build(reparented(humanRows(), { 'foot_%': 'root' })),
  'without toes': build(humanRows({ ...UNREAL, leg: 'thigh_%,calf_%,foot_%' })),
  'with helpers between joints': withRest(
    build([...reparented(humanRows(), { 'calf_%': 'twist_%' }), ['twist_%', 'thigh_%', [0.09, 0.7, 0.005]]]),
    'twist_l',
    { rotation: about([0, 1, 0], 5) },
  ),
  'with a mirrored arm': withRest(human(), 'lowerarm_r', { scale: [1, -1, 1] }),
  'with a mesh on a bone': human(['sword', 'hand_r', [-0.8, 1.44, 0.1], { isJoint: false, hasMesh: true }]),
};

describe.each(Object.entries(RIGS))('a rig %s', (_, bones) => {
  const swung = ['pelvis', 'thigh_l', 'calf_l', 'spine_02', 'lowerarm_r', 'hand_r', 'twist_r', 'sword'];
  const keys = swung
    .filter((name) => bones.labels.includes(name))
    .map((name, i) => [`${name}.rotation`, frames(1, (t) => about([1, 0.2, i / 4], 12 * Math.sin(Math.PI * t)))]);
  const asset = assetOf(bones, Object.fromEntries(keys));
  const { rig, skeleton, compile } = compileAsset(asset);
  const shift = affine.compose(vec3.scale(skeleton.origin, -1), quat.IDENTITY);
  const wanted = worldPose(bones, samplePose(bones, asset.clips[0], 0.5), affine.multiply(shift, rig.sceneToRig));
  const played = playerOf(skeleton)(compile(), 0.5);

  test('stands at the origin in metres, facing +Z, with its legs in chains', () => {
    const standing = (role) => jointOf({ joints: skeleton.standing }, skeleton.joints[role]);
    expectClose(standing('thigh_l').translation, [0.09, 0.92, 0], 0.005);
    expectClose(standing('foot_r').scale, [1, 1, 1]);
    expect(skeleton.parents.every((parent, joint) => parent < joint)).toBe(true);
    expect(skeleton.parents[skeleton.joints.foot_l]).toBe(skeleton.joints.calf_l);
    expectClose(pointOf(createVector(), { joints: skeleton.standing }, skeleton.soles.right.heel)[1], 0);
  });

  test('puts each joint where the file has its bone', () => {
    skeleton.bones.forEach((bone, joint) => {
      if (bone >= 0) expectClose(jointOf(played.model, joint).translation, affine.originOf(wanted[bone]), 1e-5);
    });
  });

  test("comes back as the file's own nodes", () => {
    const placed = worldPose(bones, played.nodes, rig.sceneToRig);
    for (const bone of skeleton.bones) if (bone >= 0) expectClose(placed[bone], [...wanted[bone]], 1e-5);
  });

  test('has goals that lie on the feet, knees and hands', () => {
    const pairs = { ik_foot_l: 'foot_l', 'VB ik_knee_target_l': 'calf_l', 'VB RHS_ik_hand_l': 'hand_l' };
    for (const [goal, joint] of Object.entries(pairs)) {
      expectClose(played.at(goal).translation, played.at(joint).translation, 1e-5);
      expect(quat.angleBetweenDegrees(played.at(goal).rotation, played.at(joint).rotation)).toBeLessThan(0.01);
    }
  });
});

test('nodes that never move, or move nothing that is seen, are left out', () => {
  const bones = human(
    ['socket', 'hand_l', [0.8, 1.44, 0]],
    ['camera', null, [0, 2, -3], { isJoint: false }],
    ['tail', 'pelvis', [0, 0.9, -0.2]],
  );
  const { skeleton } = compileAsset(assetOf(bones, { 'camera.x': [0, 1], 'tail.yaw': [0, 20], 'socket.yaw': [0, 0] }));
  expect(skeleton.names.filter((name) => !humanSkeleton().names.includes(name))).toEqual(['tail']);
});

describe("a file's own IK bones", () => {
  const bones = human(['ik_foot_root', 'root', [0, 0, 0]], ['ik_foot_%', 'ik_foot_root', [0.09, 0.08, -0.02]]);
  const asset = assetOf(bones, { 'ik_foot_l.z': [-0.02, 0.28] }, { fps: 1, name: 'Walk' });

  test('are passed over', () => {
    const { skeleton, compile } = compileAsset(asset);
    expect(skeleton.names).toEqual(humanSkeleton().names);
    expectClose(playerOf(skeleton)(compile(), 1).at('ik_foot_l').translation, [0.09, 0.08, -0.02]);
  });

  test('are followed on request, and reported where they leave the foot', () => {
    const { skeleton, compile } = compileAsset(asset, { authoredIk: true });
    expectClose(playerOf(skeleton)(compile(), 1).at('VB foot_target_l').translation, [0.09, 0.08, 0.28]);
    expect(compile().notices).toEqual([expect.stringContaining('"ik_foot_l" is 30 cm from "foot_l" at 1 s')]);
  });

  test('keep a name of their own when they carry a mesh', () => {
    const armed = human(['ik_hand_gun', 'root', [0, 1, 0.3]], ['gun', 'ik_hand_gun', [0, 1, 0.3], { hasMesh: true }]);
    const { names } = compileAsset(assetOf(armed, { 'ik_hand_gun.x': [0, 1] })).skeleton;
    expect(names.filter((name) => name.startsWith('ik_hand_gun'))).toHaveLength(2);
    expect(new Set(names).size).toBe(names.length);
  });
});

test('a prop that is scaled to nothing gives no NaN', () => {
  const bones = human(['prop', 'hand_l', [0.8, 1.44, 0]], ['tip', 'prop', [0.9, 1.44, 0]]);
  const clip = clipOf(bones, { 'prop.scale': [vec3.ONE, vec3.ZERO], 'tip.yaw': [0, 10] });
  const rig = detect(bones);
  const skeleton = compileSkeleton(rig, [clip]);
  const { nodes } = playerOf(skeleton)(compileClip(skeleton, new Motion(rig, clip)), 1);
  expect(nodes[bones.labels.indexOf('prop')].scale).toEqual([0, 0, 0]);
  expect(nodes.flatMap(Object.values).flat().every(Number.isFinite)).toBe(true);
});

test('a rig without feet is refused', () => {
  expect(() => compileSkeleton(detect(ROOT_ONLY), [])).toThrow(/no feet.*foot_l and foot_r/);
});
