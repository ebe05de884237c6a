import type { Transform } from '../../src/math/affine.js';
import * as affine from '../../src/math/affine.js';
import type { Quat } from '../../src/math/quat.js';
import * as quat from '../../src/math/quat.js';
import type { Vec3 } from '../../src/math/vec3.js';
import * as vec3 from '../../src/math/vec3.js';
import { detectRig } from '../../src/rig/detect.js';
import type { Rig, RigOverrides } from '../../src/rig/rig.js';
import { type Bone, createSkeleton, NO_PARENT, type Skeleton } from '../../src/rig/skeleton.js';

/** A node at its place in the scene. `%` in a name stands for the side: the row is the left one, and is mirrored. */
export type Row = readonly [name: string, parent: string | null, at: Vec3, flags?: Partial<Bone>];

export function build(rows: readonly Row[], sides = ['l', 'r']): Skeleton {
  const all = rows.flatMap(([name, parent, [x, y, z], flags]): Row[] =>
    name.includes('%')
      ? sides.map((side, i) => [name.replace('%', side), parent?.replace('%', side) ?? null, [i ? -x : x, y, z], flags])
      : [[name, parent, [x, y, z], flags]],
  );
  return createSkeleton(
    all.map(([name, parentName, at, flags]) => {
      const parent = all.findIndex(([other]) => other === parentName);
      if (parentName !== null && parent < 0) throw new Error(`no parent ${parentName}`);
      const translation = vec3.subtract(at, all[parent]?.[2] ?? vec3.ZERO);
      return { name, parent, rest: { ...affine.IDENTITY_TRANSFORM, translation }, isJoint: true, ...flags };
    }),
  );
}

/** Rows that each hang from the one before. A name of `-` leaves that place out. */
export function chain(parent: string | null, names: string, places: readonly Vec3[]): Row[] {
  const kept = names.split(',').flatMap((name, i) => (name === '-' ? [] : [{ name, at: places[i] }]));
  return kept.map(({ name, at }, i) => [name, kept[i - 1]?.name ?? parent, at]);
}

export const HIPS: Vec3 = [0, 0.97, 0];
// biome-ignore format: one limb a line
export const PLACES = {
  leg: [[0.09, 0.92, 0], [0.09, 0.5, 0.01], [0.09, 0.08, -0.02], [0.09, 0.02, 0.12], [0.09, 0.02, 0.2]],
  spine: [[0, 1.07, 0], [0, 1.2, 0], [0, 1.33, 0], [0, 1.5, 0], [0, 1.6, 0.01], [0, 1.8, 0.01]],
  arm: [[0.04, 1.44, 0], [0.18, 1.44, 0], [0.46, 1.44, -0.01], [0.72, 1.44, 0]],
} satisfies Record<string, Vec3[]>;

export const UNREAL = {
  hips: 'pelvis',
  spine: 'spine_01,spine_02,spine_03,neck_01,head',
  arm: 'clavicle_%,upperarm_%,lowerarm_%,hand_%',
  leg: 'thigh_%,calf_%,foot_%,ball_%',
};

export function humanRows({ hips, spine, arm, leg } = UNREAL, root: string | null = 'root'): Row[] {
  return [
    ...(root ? [[root, null, vec3.ZERO] as Row] : []),
    [hips, root, HIPS],
    ...chain(hips, spine, PLACES.spine),
    ...chain(spine.split(',')[2], arm, PLACES.arm),
    ...chain(hips, leg, PLACES.leg),
  ];
}

export const human = (...extra: Row[]) => build([...humanRows(), ...extra]);

export const mapBones = (skeleton: Skeleton, change: (bone: Bone, index: number) => Partial<Bone>) =>
  createSkeleton(skeleton.bones.map((bone, i) => ({ ...bone, ...change(bone, i) })));

export const nameless = (skeleton: Skeleton) => mapBones(skeleton, () => ({ name: '' }));

/** Everything under one more node, which comes last so that the others keep their indexes. */
export function contained(skeleton: Skeleton, rotation: Quat, scale = 1): Skeleton {
  const top = skeleton.bones.length;
  return createSkeleton([
    ...skeleton.bones.map((bone) => (bone.parent === NO_PARENT ? { ...bone, parent: top } : bone)),
    { name: 'holder', parent: NO_PARENT, rest: { translation: vec3.ZERO, rotation, scale: [scale, scale, scale] } },
  ]);
}

/** Local transforms with bones turned about X, which swings a leg backward, or by a whole rotation. */
export function posed(skeleton: Skeleton, turns: Record<string, number | Quat>): Transform[] {
  return skeleton.bones.map(({ name, rest }) => {
    const turn = turns[name] ?? rest.rotation;
    return { ...rest, rotation: typeof turn === 'number' ? quat.fromAxisDegrees(vec3.X_AXIS, turn) : turn };
  });
}

export const resting = (skeleton: Skeleton, pose: Transform[]) => mapBones(skeleton, (_, i) => ({ rest: pose[i] }));

interface Options extends RigOverrides {
  poses?: Transform[][];
  animated?: number[];
  humanoid?: Record<string, number>;
}

export function detect(skeleton: Skeleton, { poses = [], animated = [], humanoid, ...overrides }: Options = {}): Rig {
  return detectRig(skeleton, { poses: () => poses, animated: new Set(animated), humanoid }, overrides);
}

/** Roles by the labels of `named`, which may be the skeleton as it was before its names were taken away. */
export const labelled = (rig: Rig, named = rig.skeleton) =>
  Object.fromEntries(Object.entries(rig.roles).map(([role, bone]) => [role, named.labels[bone]]));

/** The angle by which the rig's axes miss those of a character that was turned by `rotation`. */
export const axesErrorDegrees = (rig: Rig, rotation: Quat) =>
  quat.angleBetweenDegrees(affine.rotationOf(rig.sceneToRig), quat.invert(rotation));
