import { vec3 } from 'gl-matrix';
import { IDENTITY_TRANSFORM } from '../../math/affine.js';
import { setFromParts } from '../../math/heading.js';
import { composeJoint, relateJoint, writeJoint } from '../pose/joint-math.js';
import { FLOATS_PER_JOINT, type Pose } from '../pose/pose.js';
import { ROOT_JOINT, type RuntimeSkeleton } from '../pose/skeleton.js';
import type { CameraSettings } from './settings.js';
import type { CameraSubject } from './subject.js';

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
    const { origin, yawDegrees, stance, shoulder: side } = this.character;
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
    this.toWorld(head, model.joints, this.headJoint);
    vec3.lerp(body, origin, head, 0.5);
    composeJoint(socket, 1, model.joints, this.headJoint, socket, 0);
    this.toWorld(eye, socket, 1);
    setFromParts(shoulder, 0, side === 'Left' ? -settings.cameraSweepSide : settings.cameraSweepSide, yawDegrees);
    shoulder[1] = settings.cameraSweepHeight;
    vec3.add(shoulder, shoulder, origin);
  }

  private toWorld(out: Float64Array, joints: Float32Array, joint: number): void {
    const at = joint * FLOATS_PER_JOINT;
    setFromParts(out, joints[at + 2], -joints[at], this.character.yawDegrees);
    out[1] = joints[at + 1];
    vec3.add(out, out, this.character.origin);
  }
}

/** How far up the capsule's top half a character with no head sees from. */
const HEADLESS_EYE_SHARE = 0.8;
