import { quat, vec3 } from 'gl-matrix';
import { setFromParts } from '../../math/heading.js';
import { Y_AXIS } from '../../math/vec3.js';
import { createRotation, createVector, positionOf, rotationOf } from '../pose/mesh-space.js';
import { FLOATS_PER_JOINT, type Pose, ROTATION } from '../pose/pose.js';
import { ROOT_JOINT, type RuntimeSkeleton } from '../pose/skeleton.js';
import { Hit, type Point, type World } from '../world/world.js';
import { statureOf } from './shapes.js';

/** How far a person of 1.8 m reaches from the pelvis while getting up, in metres. */
const HALF_LENGTH = 0.75;
const HALF_WIDTH = 0.45;

const [from, travel, point] = Array.from({ length: 3 }, createVector);
const [share, turn] = [createRotation(), createRotation()];

/** Tips a pose to lie along the ground. A get-up is made for a level floor, and would begin inside a flight of stairs. */
export class Slope {
  private readonly hit = new Hit();
  private readonly tilt = createRotation();
  private readonly stature: number;

  constructor(
    private readonly skeleton: RuntimeSkeleton,
    private readonly world: World,
  ) {
    this.stature = statureOf(skeleton);
  }

  measure(origin: Point, yawDegrees: number): void {
    const ahead = this.gradient(origin, yawDegrees, HALF_LENGTH * this.stature);
    const left = this.gradient(origin, yawDegrees - 90, HALF_WIDTH * this.stature);
    quat.rotationTo(this.tilt, Y_AXIS, vec3.normalize(point, vec3.set(point, -left, 1, -ahead)));
  }

  /** Turns a local pose about the model origin. */
  apply(pose: Pose, weight: number): void {
    const { parents } = this.skeleton;
    quat.slerp(share, quat.identity(share), this.tilt, weight);
    for (let joint = 1; joint < parents.length; joint++) {
      if (parents[joint] !== ROOT_JOINT) continue;
      vec3.transformQuat(point, positionOf(point, pose, joint), share);
      quat.multiply(turn, share, rotationOf(turn, pose, joint));
      pose.joints.set(point, joint * FLOATS_PER_JOINT);
      pose.joints.set(turn, joint * FLOATS_PER_JOINT + ROTATION);
    }
  }

  /** Rise over run along a heading. It is 0 where either end is steeper than 45°: a wall or a drop is no slope. */
  private gradient(origin: Point, yawDegrees: number, reach: number): number {
    let rise = 0;
    vec3.set(travel, 0, -2 * reach, 0);
    for (let way = -1; way <= 1; way += 2) {
      setFromParts(from, way * reach, 0, yawDegrees);
      from[1] = reach;
      for (let i = 0; i < 3; i++) from[i] += origin[i];
      if (!this.world.castRay(this.hit, from, travel) || this.hit.fraction === 0) return 0;
      rise += way * this.hit.point[1];
    }
    return rise / (2 * reach);
  }
}
