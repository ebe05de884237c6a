import type { Transform } from '../../../src/math/affine.js';
import type { Quat } from '../../../src/math/quat.js';
import * as quat from '../../../src/math/quat.js';
import * as vec3 from '../../../src/math/vec3.js';
import { type Body, mirrorRotation, twinName } from '../body/skeleton.js';
import { spline } from './timing.js';

/** Degrees from standing straight with the arms hanging and the hands relaxed. */
interface Angles {
  /** Forward: a bow, a nod, an arm raised ahead, an elbow closed, a shoulder pushed out, a fist made. */
  readonly bend?: number;
  /** The trunk to the right; an arm out from the body; a shoulder up. */
  readonly tilt?: number;
  /** The trunk to the right; an arm inward. */
  readonly twist?: number;
}

type Limb = 'clavicle' | 'upperarm' | 'lowerarm' | 'hand' | 'fingers' | 'thumb';

/** `spine` is shared among its three bones. A limb's name with no side means both. Legs follow the feet by IK. */
export type PoseSheet = Partial<
  Record<'pelvis' | 'spine' | 'neck' | 'head' | Limb | `${Limb}_${'l' | 'r'}`, Angles>
> & {
  /** Metres that the pelvis moves. */
  readonly shift?: { readonly left?: number; readonly up?: number; readonly forward?: number };
};

/** Numbers by channel, such as `upperarm_l.bend`. A missing one is 0, so poses add and scale freely. */
export type Pose = ReadonlyMap<string, number>;

const MIDLINE = ['shift', 'pelvis', 'spine', 'neck', 'head'];

export function pose(sheet: PoseSheet): Pose {
  return sumPoses(
    ...Object.entries(sheet).map(([joint, values]): Pose => {
      const joints = MIDLINE.includes(joint) || twinName(joint) !== joint ? [joint] : [`${joint}_l`, `${joint}_r`];
      return new Map(joints.flatMap((name) => Object.entries(values).map(([key, value]) => [`${name}.${key}`, value])));
    }),
  );
}

export function sumPoses(...poses: readonly Pose[]): Pose {
  const sum = new Map<string, number>();
  for (const each of poses) for (const [channel, value] of each) sum.set(channel, (sum.get(channel) ?? 0) + value);
  return sum;
}

export function scalePose(source: Pose, factor: number): Pose {
  return new Map([...source].map(([channel, value]) => [channel, value * factor]));
}

/** Moves smoothly through poses given at times in seconds, at rest on the first and the last. */
export function keyPoses(keys: readonly (readonly [seconds: number, sheet: PoseSheet])[]): (seconds: number) => Pose {
  const poses = keys.map(([, sheet]) => pose(sheet));
  const curves = [...sumPoses(...poses).keys()].map(
    (channel) => [channel, spline(keys.map(([time], i) => [time, poses[i].get(channel) ?? 0]))] as const,
  );
  return (seconds) => new Map(curves.map(([channel, curve]) => [channel, curve(seconds)]));
}

/** Every bone's local transform. The root and the legs stay at rest. */
export function localsOf({ skeleton }: Body, source: Pose): Transform[] {
  const read = (channel: string): number => source.get(channel) ?? 0;
  return skeleton.bones.map(({ name, rest }) => {
    const rotation = rotationOf(name, rest.rotation, read);
    if (name !== 'pelvis') return { ...rest, rotation };
    const translation = vec3.add(rest.translation, [read('shift.left'), read('shift.up'), read('shift.forward')]);
    return { ...rest, translation, rotation };
  });
}

function rotationOf(bone: string, rest: Quat, read: (channel: string) => number): Quat {
  const [kind] = bone.split('_');
  const suffix = MIDLINE.includes(kind) ? '' : bone.slice(-2);
  const joint = ['index', 'middle', 'ring', 'pinky'].includes(kind) ? 'fingers' : kind;
  const share = kind === 'spine' ? 1 / 3 : 1;
  const [bend, tilt, twist] = ['bend', 'tilt', 'twist'].map((angle) => share * read(`${joint}${suffix}.${angle}`));
  const onSide = (left: Quat): Quat => (suffix === '_r' ? mirrorRotation(left) : left);
  if (MIDLINE.includes(joint)) return turns([vec3.Y_AXIS, -twist], [vec3.X_AXIS, bend], [vec3.Z_AXIS, tilt]);
  if (joint === 'clavicle') return onSide(turns([vec3.Y_AXIS, -bend], [vec3.Z_AXIS, tilt]));
  if (joint === 'fingers' || joint === 'thumb') return quat.multiply(rest, onSide(turns([vec3.Z_AXIS, -bend])));
  if (!['upperarm', 'lowerarm', 'hand'].includes(joint)) return rest;
  return onSide(turns([vec3.X_AXIS, -bend], [vec3.Z_AXIS, tilt], [vec3.Y_AXIS, -twist]));
}

/** The last turn is applied first. */
function turns(...list: readonly (readonly [axis: vec3.Vec3, degrees: number])[]): Quat {
  return list.map(([axis, degrees]) => quat.fromAxisDegrees(axis, degrees)).reduce(quat.multiply);
}
