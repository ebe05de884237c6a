import { vec3 } from 'gl-matrix';
import { IDENTITY_TRANSFORM } from '../../math/affine.js';
import { RADIANS_PER_DEGREE } from '../../math/scalar.js';
import { composeJoint, relateJoint, writeJoint } from '../pose/joint-math.js';
import { FLOATS_PER_JOINT, type Pose } from '../pose/pose.js';
import { ROOT_JOINT, type RuntimeSkeleton } from '../pose/skeleton.js';
import type { CameraSettings } from './settings.js';
import type { CameraSubject } from './subject.js';

/** How far up the capsule's top half a character with no head sees from. */
const HEADLESS_EYE_SHARE = 0.8;

/** The points of the character that the camera works from, in the world. */
export class CameraTargets {
  /** Midway between the root and the head. */
  readonly body = new Float64Array(3);
  readonly eye = new Float64Array(3);
  /** Where the line of sight would start, if there were room. */
  readonly shoulder = new Float64Array(3);
  readonly capsuleCenter = new Float64Array(3);
  readonly head = new Float64Array(3);
  /** Without a head, the capsule stands in for the body. */
  readonly hasHead: boolean;
  private readonly headJoint: number;
  /** The eye in the head's space, and then in mesh space. */
  private readonly socket = new Float32Array(2 * FLOATS_PER_JOINT);

  constructor(
    { joints, standing }: Pick<RuntimeSkeleton, 'joints' | 'standing'>,
    private readonly model: Pose,
    private readonly character: CameraSubject,
    private readonly settings: CameraSettings,
  ) {
    this.hasHead = joints.head !== undefined;
    this.headJoint = joints.head ?? ROOT_JOINT;
    // Head bones point every way, so the eye is placed while the rig stands, and then rides on the bone.
    const [x, y, z] = standing.subarray(this.headJoint * FLOATS_PER_JOINT);
    const translation = [x, y + settings.cameraEyeUp, z + settings.cameraEyeForward] as const;
    writeJoint(this.socket, 0, { ...IDENTITY_TRANSFORM, translation });
    relateJoint(this.socket, 0, standing, this.headJoint, this.socket, 0);
  }

  refresh(): void {
    const { body, eye, shoulder, capsuleCenter, head, settings, socket, model } = this;
    const { origin, stance, shoulder: side } = this.character;
    const halfHeight = stance === 'Crouching' ? settings.crouchHalfHeight : settings.capsuleHalfHeight;
    vec3.copy(capsuleCenter, origin);
    capsuleCenter[1] += settings.hoverHeight + halfHeight;
    if (!this.hasHead) {
      vec3.copy(body, capsuleCenter);
      vec3.copy(shoulder, capsuleCenter);
      vec3.copy(head, capsuleCenter);
      vec3.copy(eye, capsuleCenter);
      eye[1] += halfHeight * HEADLESS_EYE_SHARE;
      return;
    }
    translationOf(head, model.joints, this.headJoint);
    this.toWorld(head);
    vec3.lerp(body, origin, head, 0.5);
    composeJoint(socket, 1, model.joints, this.headJoint, socket, 0);
    translationOf(eye, socket, 1);
    this.toWorld(eye);
    shoulder[0] = settings.cameraSweepSide * (side === 'Left' ? 1 : -1);
    shoulder[1] = settings.cameraSweepHeight;
    shoulder[2] = 0;
    this.toWorld(shoulder);
  }

  /** From mesh space. */
  private toWorld(point: Float64Array): void {
    const { origin, yawDegrees } = this.character;
    const sin = Math.sin(yawDegrees * RADIANS_PER_DEGREE);
    const cos = Math.cos(yawDegrees * RADIANS_PER_DEGREE);
    const x = point[0];
    point[0] = origin[0] + x * cos - point[2] * sin;
    point[1] += origin[1];
    point[2] = origin[2] + x * sin + point[2] * cos;
  }
}

function translationOf(out: Float64Array, joints: Float32Array, joint: number): void {
  for (let i = 0; i < 3; i++) out[i] = joints[joint * FLOATS_PER_JOINT + i];
}
