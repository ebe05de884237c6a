import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { readJoint } from '../pose/joint-math.js';
import type { Pose } from '../pose/pose.js';
import type { RuntimeSkeleton } from '../pose/skeleton.js';

/** A mesh-space pose, read as bodies are made from it. It allocates, so it is for the start of a ragdoll. */
export class Posture {
  constructor(
    readonly skeleton: RuntimeSkeleton,
    readonly model: Pose,
  ) {}

  position(joint: number): Vec3 {
    return readJoint(this.model.joints, joint).translation;
  }

  rotation(joint: number): Quat {
    return quat.normalize(readJoint(this.model.joints, joint).rotation);
  }

  /** The rotation of a body at that joint: how far the joint has turned since standing. */
  turn(joint: number): Quat {
    return quat.multiply(this.rotation(joint), quat.invert(readJoint(this.skeleton.standing, joint).rotation));
  }

  /** Where `joint` is, in the space of a body at `holder`. */
  seenFrom(holder: number, joint: number): Vec3 {
    return quat.rotate(quat.invert(this.turn(holder)), vec3.subtract(this.position(joint), this.position(holder)));
  }
}
