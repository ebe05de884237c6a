import type { ImpulseJointSet, RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { quat as glQuat } from 'gl-matrix';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { clamp, lerp, RADIANS_PER_DEGREE } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { createRotation } from '../pose/mesh-space.js';
import type { Physics } from '../world/physics.js';
import { frameOf, type Hinge, type Part, type PartName, TELLING_BEND_DEGREES } from './anatomy.js';
import type { Posture } from './posture.js';
import { toRotation, toVector } from './rapier-values.js';
import type { BodySettings } from './settings.js';

/** Rapier's number for turning about X. Y and Z follow it. */
const ANGULAR_X = 3;
const FORCE_BASED = 1;
/** A hinge stops short of straight, so that it always knows which way to give. */
const LEAST_BEND_DEGREES = 3;
/** Without a pose to flail toward, a hinge is held at this, in radians. */
const BRACED_BEND = 0.7;
/**
 * The bend that a slack joint drifts to, in degrees from the middle of a socket or from a straight hinge, and its share
 * of the tone. With no tone a body folds up on its heels like a puppet, instead of falling over and lying there.
 */
const RELAXED: Readonly<Partial<Record<PartName, readonly [degrees: number, share: number]>>> = {
  chest: [8, 1],
  head: [0, 1],
  thigh: [-22, 1],
  calf: [20, 4],
  foot: [0, 4],
  lowerarm: [30, 0.5],
};
/** Of the motors, against the damping that would just keep them from overshooting. */
const DAMPING_RATIO = 0.6;
/** How fast a limit that was widened for the starting pose closes again, in rad/s. */
const CLOSING_RATE = 1.5;

const offset = createRotation();

/**
 * The joint between a body and its parent. Rapier's typed spherical joint has motors but no limits, so both are set
 * axis by axis on the raw joint set, which the solver treats alike for every kind of joint.
 */
export class Joint {
  private readonly raw: ImpulseJointSet['raw'];
  private readonly handle: number;
  private readonly axisCount: number;
  private readonly fromParent: Quat;
  private readonly childFrame: Quat;
  /** By axis, in radians. */
  private readonly least: number[];
  private readonly most: number[];
  /** How far the starting pose lay outside the limits. Enforcing them at once would be a pop. */
  private readonly slack: number[];
  private readonly target = new Float64Array(3);
  private readonly relaxed = new Float64Array(3);
  private readonly tone: number;
  private readonly damping: number;
  private isLimp = false;

  /** `inertia` is that of all that hangs from the joint, in kg·m². */
  constructor(
    { rapier, scene }: Physics,
    [parent, child]: readonly [Part, Part],
    bodies: readonly [RigidBody, RigidBody],
    posture: Posture,
    private readonly inertia: number,
    settings: BodySettings,
  ) {
    const link = child.link as NonNullable<Part['link']>;
    const relative = quat.multiply(quat.invert(posture.turn(parent.joint)), posture.turn(child.joint));
    const [anchor, origin] = [toVector(posture.seenFrom(parent.joint, child.joint)), toVector(vec3.ZERO)];
    const isHinge = link.kind === 'hinge';
    const [parentFrame, childFrame] = isHinge ? hingeFrames(link, parent, child, relative) : [link.middle, link.frame];
    const data = isHinge
      ? rapier.JointData.revolute(anchor, origin, toVector(vec3.X_AXIS))
      : rapier.JointData.spherical(anchor, origin);
    const joint = scene.createImpulseJoint(data, bodies[0], bodies[1], true);
    joint.setFrameX1(toRotation(parentFrame));
    joint.setFrameX2(toRotation(childFrame));
    joint.setContactsEnabled(false);

    this.raw = scene.impulseJoints.raw;
    this.handle = joint.handle;
    this.fromParent = quat.invert(parentFrame);
    this.childFrame = childFrame;
    this.most = (isHinge ? [link.mostDegrees] : link.reachDegrees).map((degrees) => degrees * RADIANS_PER_DEGREE);
    this.least = isHinge ? [LEAST_BEND_DEGREES * RADIANS_PER_DEGREE] : this.most.map((most) => -most);
    this.axisCount = this.most.length;
    if (isHinge) this.target[0] = BRACED_BEND;
    const [relaxedDegrees, toneShare] = RELAXED[child.name] ?? [0, 0];
    this.relaxed[isHinge ? 0 : 1] = relaxedDegrees * RADIANS_PER_DEGREE;
    this.tone = toneShare * settings.ragdollTone;
    this.damping = settings.ragdollDamping;
    this.measure(relative);
    this.slack = this.most.map((most, axis) => {
      const angle = 2 * Math.atan2(offset[axis], offset[3]);
      return angle - clamp(angle, this.least[axis], most);
    });
    for (let axis = 0; axis < this.axisCount; axis++) {
      this.raw.jointConfigureMotorModel(this.handle, ANGULAR_X + axis, FORCE_BASED);
      this.limit(axis);
    }
  }

  /** Aims the motor at a rotation of the child in its parent's space. Until then it aims at the middle of the range. */
  aim(relative: Float64Array): void {
    this.measure(relative);
    for (let axis = 0; axis < this.axisCount; axis++) {
      this.target[axis] = clamp(2 * Math.asin(clamp(offset[axis], -1, 1)), this.least[axis], this.most[axis]);
    }
  }

  /** `pull` is the stiffness toward the aim. It is per unit of inertia, so that a leg and a foot answer equally fast. */
  drive(pull: number, dt: number): void {
    const { raw, handle, inertia, slack } = this;
    // Setting a motor wakes the bodies, which would then never come to a full stop.
    if (this.isLimp && pull === 0) return;
    this.isLimp = pull === 0;
    const stiffness = pull + this.tone;
    const damping = this.damping + 2 * DAMPING_RATIO * Math.sqrt(pull);
    for (let axis = 0; axis < this.axisCount; axis++) {
      const angle = lerp(this.relaxed[axis], this.target[axis], pull && pull / stiffness);
      raw.jointConfigureMotorPosition(handle, ANGULAR_X + axis, angle, stiffness * inertia, damping * inertia);
      if (slack[axis] === 0) continue;
      slack[axis] -= clamp(slack[axis], -CLOSING_RATE * dt, CLOSING_RATE * dt);
      this.limit(axis);
      this.isLimp = false;
    }
  }

  private limit(axis: number): void {
    const least = this.least[axis] + Math.min(this.slack[axis], 0);
    const most = this.most[axis] + Math.max(this.slack[axis], 0);
    this.raw.jointSetLimits(this.handle, ANGULAR_X + axis, least, most);
  }

  /** Leaves the rotation between the two frames in `offset`. */
  private measure(relative: Float64Array | Quat): void {
    glQuat.multiply(offset, glQuat.multiply(offset, this.fromParent, relative), this.childFrame);
    if (offset[3] < 0) glQuat.scale(offset, offset, -1);
  }
}

/** Frames with X on the axis, which agree exactly with the limb as it is bent now, and meet when it is straight. */
function hingeFrames({ axis }: Hinge, upper: Part, lower: Part, relative: Quat): [Quat, Quat] {
  const along = vec3.normalize(upper.bone);
  const bent = vec3.normalize(quat.rotate(relative, lower.bone));
  const pivot = vec3.angleBetweenDegrees(along, bent) > TELLING_BEND_DEGREES ? vec3.cross(along, bent) : axis;
  return [frameOf(pivot, along), quat.multiply(quat.invert(relative), frameOf(pivot, bent))];
}
