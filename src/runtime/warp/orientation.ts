import { quat, vec3 } from 'gl-matrix';
import { wrapDegrees } from '../../math/scalar.js';
import { createRotation, createVector, positionOf, rotationOf, yawRotation } from '../pose/mesh-space.js';
import { FLOATS_PER_JOINT, type Pose, ROTATION } from '../pose/pose.js';
import { ROOT_JOINT, type RuntimeSkeleton } from '../pose/skeleton.js';
import { spineOf, twistSpine } from '../pose/spine.js';

const [turn, rotation] = [createRotation(), createRotation()];
const position = createVector();

/** The turn that lays a clip's line of travel along the character's. Past `mostDegrees` it is laid the other way round. */
export function orientationDegrees(travelDegrees: number, clipDegrees: number, mostDegrees = 90): number {
  const degrees = wrapDegrees(travelDegrees - clipDegrees);
  return Math.abs(degrees) > mostDegrees ? wrapDegrees(degrees + 180) : degrees;
}

/** Turns the foot goals about the root, and the hips part of the way, while the chest faces as it did. */
export class OrientationWarp {
  private readonly path: Int32Array;
  private readonly spineCount: number;
  /** The root's children are turned in its place, so that it still says where the character is and faces. */
  private readonly body: Int32Array;
  private readonly feet: Int32Array;

  constructor(skeleton: RuntimeSkeleton) {
    const { joints, parents } = skeleton;
    const { path, count } = spineOf(skeleton);
    this.path = path;
    this.spineCount = joints.pelvis !== undefined && path.includes(joints.pelvis) ? count - 1 : count;
    const childrenOf = (parent?: number): Int32Array =>
      Int32Array.from(parents.keys()).filter((joint) => parents[joint] === parent);
    this.feet = childrenOf(joints.ik_foot_root);
    this.body = childrenOf(ROOT_JOINT).filter((joint) => joint !== joints.ik_foot_root && joint !== joints.ik_hand_gun);
  }

  apply(pose: Pose, degrees: number, bodyShare: number): void {
    if (degrees === 0) return;
    const { body, feet, spineCount } = this;
    yawRotation(turn, degrees);
    for (let i = 0; i < feet.length; i++) swing(pose, feet[i]);
    // With no spine to turn back, hips that turned would take the aim with them.
    if (spineCount === 0) return;
    yawRotation(turn, degrees * bodyShare);
    for (let i = 0; i < body.length; i++) swing(pose, body[i]);
    twistSpine(pose, this.path, spineCount, yawRotation(turn, (-degrees * bodyShare) / spineCount));
  }
}

/** Takes a joint round its parent's origin by `turn`. */
function swing(pose: Pose, joint: number): void {
  const at = joint * FLOATS_PER_JOINT;
  vec3.transformQuat(position, positionOf(position, pose, joint), turn);
  quat.multiply(rotation, turn, rotationOf(rotation, pose, joint));
  for (let i = 0; i < 3; i++) pose.joints[at + i] = position[i];
  for (let i = 0; i < 4; i++) pose.joints[at + ROTATION + i] = rotation[i];
}
