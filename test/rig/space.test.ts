import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as affine from '../../src/math/affine.js';
import * as quat from '../../src/math/quat.js';
import { tabulate } from '../../src/math/series.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Rig, Role } from '../../src/rig/rig.js';
import { restPose, worldPose } from '../../src/rig/skeleton.js';
import {
  axesErrorDegrees,
  build,
  contained,
  detect,
  human,
  humanRows,
  mapBones,
  nameless,
  PLACES,
  posed,
  resting,
  UNREAL,
} from './build.js';

const HUMAN = human();
const PLAIN = detect(HUMAN);
const yaw = (degrees: number) => quat.fromAxisDegrees(vec3.Y_AXIS, degrees);
const Z_UP = quat.fromAxisDegrees(vec3.X_AXIS, 90);
const inUnits = (perMeter: number) =>
  mapBones(HUMAN, ({ rest }) => ({ rest: { ...rest, translation: vec3.scale(rest.translation, perMeter) } }));
const standingAt = (rig: Rig, role: Role) => affine.originOf(rig.standing[rig.roles[role] as number]);

function expectStanding(rig: Rig, meters = 1e-6) {
  for (const role of ['root', 'pelvis', 'foot_l', 'ball_l', 'foot_r', 'ball_r'] as const) {
    expect(vec3.distance(standingAt(rig, role), standingAt(PLAIN, role)), role).toBeLessThan(meters);
  }
}

describe('axes', () => {
  test.each([180, 90, 37, 2])('a container turned by %d degrees', (degrees) => {
    const rig = detect(contained(HUMAN, yaw(degrees)));
    expect(axesErrorDegrees(rig, yaw(degrees))).toBeLessThan(1e-9);
    expect(rig.notices).toEqual([]);
    expectStanding(rig);
  });

  test('hips that are turned by themselves: a little is a pose, and more is a facing', () => {
    expect(detect(resting(HUMAN, posed(HUMAN, { pelvis: yaw(2) }))).sceneToRig).toEqual(affine.IDENTITY);
    expect(axesErrorDegrees(detect(resting(HUMAN, posed(HUMAN, { pelvis: yaw(37) }))), yaw(37))).toBeLessThan(1e-9);
  });

  test('Z up is noticed, unless it is given', () => {
    const rig = detect(contained(HUMAN, Z_UP));
    expectStanding(rig);
    expect(rig.notices).toEqual([expect.stringMatching(/along \+z.*--rig FILE/)]);
    expect(detect(contained(HUMAN, Z_UP), { up: '+z', forward: '-y' })).toMatchObject({
      sceneToRig: rig.sceneToRig,
      notices: [],
    });
  });

  test('forward along up is refused', () => {
    expect(() => detect(HUMAN, { forward: '-y' })).toThrow(/"forward" is -y/);
  });

  test('names on the wrong sides are followed, with a notice', () => {
    const mirrored = build(humanRows(), ['r', 'l']);
    const rig = detect(mirrored);
    expect(rig.sceneToRig).toEqual([-1, 0, 0, 0, 1, 0, 0, 0, -1, 0, 0, 0]);
    expect(rig.notices).toEqual([expect.stringMatching(/disagree about the sides.*--rig FILE/)]);
    expect(detect(mirrored, { forward: '+z' })).toMatchObject({ sceneToRig: affine.IDENTITY, notices: [] });
  });

  test('straight legs without toes or names face the way that their knees bend in a clip', () => {
    const rows = humanRows({ ...UNREAL, leg: 'thigh_%,calf_%,foot_%' });
    const stilts = contained(build(rows.map(([name, parent, [x, y]]) => [name, parent, [x, y, 0]])), yaw(180));
    expect(detect(nameless(stilts)).notices).toEqual([expect.stringMatching(/left from right/)]);
    const rig = detect(nameless(stilts), { poses: [posed(stilts, { thigh_l: -20, calf_l: 40 })] });
    expect(rig.sceneToRig).toEqual([-1, 0, 0, 0, 1, 0, 0, 0, -1, 0, 0, 0]);
    expect(rig.notices).toEqual([]);
  });
});

describe('units', () => {
  test.each([0.2, 1, 6])('%d times a human is metres', (size) => {
    const rig = detect(inUnits(size));
    expect(rig).toMatchObject({ metersPerUnit: 1, notices: [] });
    expect(rig.legLengthMeters).toBeCloseTo(size * (Math.hypot(0.42, 0.01) + Math.hypot(0.42, 0.03)), 9);
  });

  test.each([
    [100, 'centimetres'],
    [1000, 'millimetres'],
    [0.01, '100 m a unit'],
  ])('%d units a metre is %s', (perMeter, words) => {
    const rig = detect(inUnits(perMeter));
    expect(rig.notices).toEqual([expect.stringMatching(new RegExp(`${words}.*--meters-per-unit`))]);
    expectStanding(rig);
  });

  test('centimetres under an armature scaled 0.01 are metres', () => {
    expect(detect(contained(inUnits(100), quat.IDENTITY, 0.01))).toMatchObject({ metersPerUnit: 1, notices: [] });
  });

  test('a given unit is used as it is', () => {
    const rig = detect(inUnits(1 / 0.0254), { metersPerUnit: 0.0254 });
    expect(rig.notices).toEqual([]);
    expectStanding(rig);
  });
});

describe.each([
  ['lying', { pelvis: -90 }],
  ['lying by its root', { root: -90 }],
  ['on its side', { pelvis: quat.fromAxisDegrees(vec3.Z_AXIS, 90) }],
  ['crouching', { thigh_l: -70, thigh_r: -70, calf_l: 120, calf_r: 120, foot_l: -50, foot_r: -50, spine_01: 30 }],
  ['sitting', { thigh_l: -90, thigh_r: -90, calf_l: 90, calf_r: 90 }],
  ['in mid-stride', { pelvis: yaw(8), thigh_l: -25, thigh_r: 20, calf_r: 20 }],
  ['with every joint turned', { pelvis: yaw(90), foot_l: yaw(90), foot_r: yaw(90), spine_01: 90 }],
])('a default pose %s', (_, turns) => {
  const skeleton = resting(HUMAN, posed(HUMAN, turns));
  const expectPlain = (rig: Rig) => {
    expect(rig).toMatchObject({ roles: PLAIN.roles, sceneToRig: affine.IDENTITY, notices: [] });
    expect(rig.legLengthMeters).toBeCloseTo(PLAIN.legLengthMeters, 9);
  };

  test('stands in a frame of a clip', () => {
    const poses = [posed(HUMAN, { thigh_l: -40, calf_l: 60 }), restPose(HUMAN), posed(HUMAN, { thigh_r: -30 })];
    for (const bones of [skeleton, nameless(skeleton)]) {
      const rig = detect(bones, { poses, animated: [0, 1] });
      expectPlain(rig);
      expectStanding(rig);
    }
  });

  test('stands in its bind pose, though the mesh has axes and units of its own', () => {
    const bind = worldPose(HUMAN, restPose(HUMAN), affine.compose(vec3.ZERO, Z_UP, [100, 100, 100]));
    const poses = [posed(HUMAN, { thigh_l: -20, thigh_r: 20 })];
    const rig = detect(
      mapBones(skeleton, (_, i) => ({ bind: bind[i] })),
      { poses, animated: [0, 1] },
    );
    expectPlain(rig);
    expectStanding(rig);
  });
});

test('with only a walk to go by, each foot is taken from where it bears the weight', () => {
  const walk = tabulate(24, (i) => {
    const leg = (side: string, phase: number) => {
      const swing = Math.max(0, Math.cos(phase));
      return { [`thigh_${side}`]: -25 * Math.sin(phase) - 20 * swing, [`calf_${side}`]: 60 * swing };
    };
    return posed(HUMAN, { ...leg('l', (i * Math.PI) / 12), ...leg('r', (i * Math.PI) / 12 + Math.PI) });
  });
  const rig = detect(resting(HUMAN, walk[3]), { poses: walk });
  expect(rig.notices).toEqual([]);
  expectStanding(rig, 0.01);
  expect(standingAt(rig, 'ball_r')[1]).toBeCloseTo(PLACES.leg[3][1], 2);
});

test('a file in which nothing stands says so', () => {
  const rig = detect(
    resting(HUMAN, posed(HUMAN, { thigh_l: -80, thigh_r: -80, calf_l: 140, calf_r: 140, foot_l: -60, foot_r: -60 })),
  );
  expect(rig).toMatchObject({ roles: PLAIN.roles, sceneToRig: affine.IDENTITY });
  expect(rig.notices).toEqual([expect.stringMatching(/No pose in the file stands/)]);
});

test('a skeleton that is scaled to nothing gives finite results', () => {
  const rig = detect(contained(HUMAN, quat.IDENTITY, 0));
  expect([...rig.sceneToRig, ...rig.standing.flat(), 1 / rig.legLengthMeters].every(Number.isFinite)).toBe(true);
  expect(rig.sceneToRig).toEqual(affine.IDENTITY);
});

test('turning, scaling and renaming change no role, and the axes and lengths follow', () => {
  const degrees = fc.integer({ min: -180, max: 180 });
  const names = fc.array(fc.string({ maxLength: 8 }), { minLength: HUMAN.bones.length, maxLength: HUMAN.bones.length });
  fc.assert(
    fc.property(
      degrees,
      degrees,
      degrees,
      fc.double({ min: 0.1, max: 8, noNaN: true }),
      fc.option(names, { freq: 3 }),
      (a, b, c, scale, renamed) => {
        const rotation = quat.multiply(yaw(a), quat.multiply(quat.fromAxisDegrees(vec3.X_AXIS, b), yaw(c)));
        const rig = detect(
          contained(
            mapBones(HUMAN, ({ name }, i) => ({ name: renamed?.[i] ?? name })),
            rotation,
            scale,
          ),
        );
        expect(rig.roles).toEqual(PLAIN.roles);
        expect(axesErrorDegrees(rig, rotation)).toBeLessThan(1e-6);
        expect(rig.legLengthMeters / scale).toBeCloseTo(PLAIN.legLengthMeters, 9);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('a rest pose with a toe bone on one foot only still stands', () => {
  const lopsided = build([
    ...humanRows({ ...UNREAL, leg: 'thigh_%,calf_%,foot_%' }),
    ['ball_r', 'foot_r', [-0.09, 0.02, 0.12]],
  ]);
  const { standing } = detect(lopsided, { poses: [posed(lopsided, { thigh_r: -20, calf_r: 40, foot_r: -45 })] });
  expect(standing).toEqual(
    worldPose(lopsided, restPose(lopsided)).map((bone) => bone.map((value) => expect.closeTo(value))),
  );
});
