import type { Affine, Transform } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Rig } from '../../rig/rig.js';
import { NO_PARENT, restPose, worldPose } from '../../rig/skeleton.js';

/**
 * How a joint stands to its bone. Joints are in metres and unscaled at rest, whereas bones may be in any unit, scaled
 * or mirrored, and have nodes between them that are no joints.
 */
export interface BoneLink {
  /** The joint of the nearest bone above it in the file, or −1 when there is none. */
  readonly anchor: number;
  /** The space of the bone's parent node while at rest, seen from the anchor or else in rig space. */
  readonly parentSpace: Transform;
  /** The bone's own local scale at rest, with 1 for 0. */
  readonly restScale: Vec3;
  /** Metres for a unit along each of the bone's own axes: negative along one that is mirrored. */
  readonly unit: Vec3;
}

export const timesEach = (a: Vec3, b: Vec3): Vec3 => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
export const overEach = (a: Vec3, b: Vec3): Vec3 => [a[0] / b[0], a[1] / b[1], a[2] / b[2]];

/** A link for each bone of the file, given the joint of each bone that has one. */
export function linkBones({ skeleton, sceneToRig }: Rig, jointOf: ReadonlyMap<number, number>): BoneLink[] {
  const scales = restPose(skeleton).map(({ scale }): Vec3 => [scale[0] || 1, scale[1] || 1, scale[2] || 1]);
  const rests = restPose(skeleton).map((rest, bone) => ({ ...rest, scale: scales[bone] }));
  const world = worldPose(skeleton, rests, sceneToRig);
  const links = new Array<BoneLink>(rests.length);
  for (const bone of skeleton.order) {
    const { parent } = skeleton.bones[bone];
    let [anchor, parentSpace] = [-1, affine.decompose(sceneToRig)];
    if (parent !== NO_PARENT) {
      const above = links[parent];
      const place = jointOf.has(parent) ? affine.IDENTITY_TRANSFORM : toAnchorSpace(above, rests[parent]);
      [anchor, parentSpace] = [jointOf.get(parent) ?? above.anchor, { ...place, scale: above.unit }];
    }
    const signs = timesEach(parentSpace.scale, scales[bone]);
    const along = (axis: number): number => Math.sign(signs[axis]) * vec3.length(affine.axisOf(world[bone], axis));
    links[bone] = { anchor, parentSpace, restScale: scales[bone], unit: [along(0), along(1), along(2)] };
  }
  return links;
}

/** What a mirroring `scale` does to the axis of a rotation: the sign for each of its parts. */
export function axisSigns(scale: Vec3): Vec3 {
  return [Math.sign(scale[1] * scale[2]), Math.sign(scale[0] * scale[2]), Math.sign(scale[0] * scale[1])];
}

export function translationInAnchor({ parentSpace }: BoneLink, local: Vec3): Vec3 {
  return vec3.add(parentSpace.translation, quat.rotate(parentSpace.rotation, timesEach(local, parentSpace.scale)));
}

export function rotationInAnchor({ parentSpace }: BoneLink, local: Quat): Quat {
  const { rotation, scale } = parentSpace;
  if (rotation === quat.IDENTITY && scale[0] > 0 && scale[1] > 0 && scale[2] > 0) return local;
  const signs = axisSigns(scale);
  return quat.multiply(rotation, [local[0] * signs[0], local[1] * signs[1], local[2] * signs[2], local[3]]);
}

/** A bone's local transform as its joint's, seen from the anchor. */
export function toAnchorSpace(link: BoneLink, { translation, rotation, scale }: Transform): Transform {
  return {
    translation: translationInAnchor(link, translation),
    rotation: rotationInAnchor(link, rotation),
    scale: overEach(scale, link.restScale),
  };
}

/** A bone's transform in rig space as its joint's. */
export function toJointSpace({ unit }: BoneLink, bone: Affine): Transform {
  return affine.decompose(affine.multiply(bone, affine.compose(vec3.ZERO, quat.IDENTITY, overEach(vec3.ONE, unit))));
}
