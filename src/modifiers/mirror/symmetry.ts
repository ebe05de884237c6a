import type { Affine } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import * as quat from '../../math/quat.js';
import { cheapest, mean } from '../../math/series.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Rig } from '../../rig/rig.js';
import { restPose, worldPose } from '../../rig/skeleton.js';
import type { Twins } from './twins.js';

/** How the two sides of a rig answer to each other. */
export interface Symmetry {
  readonly twins: Twins;
  /** The reflection of rig space. */
  readonly reflection: Affine;
  /** From a bone's own space to its twin's. A bone is mirrored to reflection · twin · this. */
  toTwin(bone: number): Affine;
  /** The bone that lies furthest from the mirror image of its twin. */
  readonly asymmetry: { readonly bone: number; readonly meters: number };
}

const FLIP_X = affine.compose(vec3.ZERO, quat.IDENTITY, [-1, 1, 1]);
const SYMMETRIC_METERS = 1e-3;

type Pose = readonly (Affine | undefined)[];

/** `bones` are those that shape the body, whose asymmetry counts. */
export function findSymmetry(rig: Rig, twins: Twins, bones: readonly number[]): Symmetry {
  const paired = bones.filter((bone) => twins.has(bone));
  const faultOf = (pose: Pose): Symmetry['asymmetry'] => asymmetryOf(pose, twins, paired);
  // A rest pose may be a frame of some clip. The mesh was bound in the pose that it was modelled in.
  const bound = faultOf(rig.standing).meters > SYMMETRIC_METERS ? boundPose(rig) : undefined;
  const pose: Pose = bound && faultOf(bound).meters < faultOf(rig.standing).meters / 2 ? bound : rig.standing;
  return {
    twins,
    reflection: affine.compose([2 * midlineMeters(rig), 0, 0], quat.IDENTITY, [-1, 1, 1]),
    asymmetry: faultOf(pose),
    toTwin(bone) {
      const twin = twins.get(bone) ?? bone;
      const source = pose[bone] && pose[twin] ? pose : rig.standing;
      const [own, other] = [linearPart(source[bone] as Affine), linearPart(source[twin] as Affine)];
      const map = affine.multiply(affine.invert(other), affine.multiply(FLIP_X, own));
      // A bone that is scaled to nothing has no axes to compare.
      return map.every(Number.isFinite) && affine.determinant(map) !== 0 ? map : FLIP_X;
    },
  };
}

function linearPart(transform: Affine): Affine {
  return [...transform.slice(0, 9), 0, 0, 0];
}

function asymmetryOf(pose: Pose, twins: Twins, bones: readonly number[]): Symmetry['asymmetry'] {
  const pairs = bones.flatMap((bone) => {
    const [own, other] = [pose[bone], pose[twins.get(bone) as number]];
    return own && other ? [{ bone, own: affine.originOf(own), other: affine.originOf(other) }] : [];
  });
  const middle = mean(pairs.map(({ own }) => own[0]));
  const faults = pairs.map(({ bone, own, other }) => ({
    bone,
    meters: vec3.distance([2 * middle - own[0], own[1], own[2]], other),
  }));
  return cheapest(faults, ({ meters }) => -meters) ?? { bone: 0, meters: 0 };
}

/** The bind pose in metres, turned so that its left is +X. */
function boundPose({ skeleton, roles, standing }: Rig): Pose | undefined {
  const { thigh_l: left, thigh_r: right } = roles;
  if (left === undefined || right === undefined) return undefined;
  const binds = skeleton.bones.map(({ bind }) => bind);
  if (!binds[left] || !binds[right]) return undefined;
  const hipLine = (pose: Pose): Vec3 =>
    vec3.subtract(affine.originOf(pose[left] as Affine), affine.originOf(pose[right] as Affine));
  const line = hipLine(binds);
  const scale = vec3.length(hipLine(standing)) / vec3.length(line);
  if (!(scale > 0 && Number.isFinite(scale))) return undefined;
  const space = affine.compose(vec3.ZERO, quat.shortestArc(line, vec3.X_AXIS), [scale, scale, scale]);
  return binds.map((bind) => bind && affine.multiply(space, bind));
}

/** 0, unless the character was moved aside together with the node that holds it. */
function midlineMeters({ skeleton, roles, sceneToRig }: Rig): number {
  const top = roles.root ?? roles.pelvis;
  if (top === undefined) return 0;
  const rest = worldPose(skeleton, restPose(skeleton), sceneToRig);
  const holder = rest[skeleton.bones[top].parent]?.[9] ?? 0;
  const body = rest[roles.pelvis ?? top][9];
  return Math.abs(body - holder) < Math.abs(body) ? holder : 0;
}
