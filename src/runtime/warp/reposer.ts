import { SIDES } from '../../rig/rig.js';
import { Leg } from '../legs/leg-ik.js';
import { alignRotations } from '../pose/joint-frames.js';
import {
  createRotation,
  createVector,
  moveJoint,
  positionOf,
  refreshJoint,
  rotationOf,
  setJoint,
} from '../pose/mesh-space.js';
import type { Pose } from '../pose/pose.js';
import type { RuntimeSkeleton } from '../pose/skeleton.js';

/** These are in leg lengths. */
const POLE_DISTANCE = 0.25;
const MOST_SINK = 0.12;

const NO_CURVES = { address: 0, curves: new Float32Array(0), present: new Int32Array(0) };

/** Makes new frames from a clip's, at load time. Its poses lie in no arena. */
export class Reposer {
  private readonly model: Pose;
  private readonly legs: readonly Leg[];

  constructor(private readonly skeleton: RuntimeSkeleton) {
    this.model = { ...NO_CURVES, joints: new Float32Array(skeleton.rest.length) };
    this.legs = SIDES.map((side) => new Leg(skeleton, side));
  }

  /** A view of each frame. */
  posesOf(frames: Float32Array): Pose[] {
    const size = this.skeleton.rest.length;
    return Array.from({ length: frames.length / size }, (_, frame) => ({
      ...NO_CURVES,
      joints: frames.subarray(frame * size, (frame + 1) * size),
    }));
  }

  /** The pose in mesh space, until the next call. */
  modelOf(pose: Pose): Pose {
    const { skeleton, model } = this;
    for (let joint = 0; joint < skeleton.parents.length; joint++) refreshJoint(skeleton, pose, model, joint);
    return model;
  }

  /**
   * Copies the frames, lets `edit` move the foot goals and the trunk of each, and bends the legs to the goals. The
   * pelvis sinks by `leastSinkMeters`, or as far as the longest step needs: alike in all frames, so that it cannot jolt.
   */
  repose(source: Float32Array, edit: (pose: Pose, frame: number) => void, leastSinkMeters = 0): Float32Array {
    const frames = source.slice();
    const poses = this.posesOf(frames);
    let needed = 0;
    for (const [frame, pose] of poses.entries()) {
      edit(pose, frame);
      this.aim(pose);
      for (const leg of this.legs) needed = Math.max(needed, -leg.headroomMeters);
    }
    const sinkMeters = Math.max(leastSinkMeters, Math.min(needed, MOST_SINK * this.skeleton.rig.legLengthMeters));
    for (const pose of poses) this.bendLegs(pose, sinkMeters);
    return alignRotations(frames, this.skeleton.rest.length);
  }

  private aim(pose: Pose): void {
    const model = this.modelOf(pose);
    for (const leg of this.legs) leg.aim(pose, model, POLE_DISTANCE * this.skeleton.rig.legLengthMeters);
  }

  private bendLegs(pose: Pose, sinkMeters: number): void {
    const { skeleton, model } = this;
    const { pelvis } = skeleton.joints;
    this.aim(pose);
    if (pelvis !== undefined) moveJoint(skeleton, pose, model, pelvis, Float64Array.of(0, -sinkMeters, 0));
    this.modelOf(pose);
    for (const leg of this.legs) leg.solve(pose, model, 1);
    this.modelOf(pose);
    // As in a compiled clip, each virtual joint lies where its target does.
    const [position, rotation] = [createVector(), createRotation()];
    for (const [joint, source] of skeleton.sources.entries()) {
      if (source.kind !== 'virtual') continue;
      positionOf(position, model, source.target);
      setJoint(skeleton, pose, model, joint, position, rotationOf(rotation, model, source.target));
    }
  }
}
