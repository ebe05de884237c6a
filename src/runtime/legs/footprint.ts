import { quat, vec3 } from 'gl-matrix';
import * as tuple from '../../math/vec3.js';
import type { Side } from '../../rig/rig.js';
import { readJoint } from '../pose/joint-math.js';
import { createRotation, createVector } from '../pose/mesh-space.js';
import type { JointPoint, RuntimeSkeleton } from '../pose/skeleton.js';

/** An ankle in mesh space. */
export interface FootPlace {
  readonly position: Float64Array;
  readonly rotation: Float64Array;
}

/** A rig does not show how wide its feet are, so this share of their length is taken. */
const WIDTH = 0.36;

const [heel, ball] = [createVector(), createVector()];

/** Where a point of the standing foot lies in its ankle's space. `lowerMeters` takes it down toward the floor. */
export function fixedToAnkle(
  { soles, standing }: RuntimeSkeleton,
  side: Side,
  { joint, offset: own }: JointPoint,
  lowerMeters = 0,
): Float64Array {
  const ankle = readJoint(standing, soles[side].ankle.joint);
  const { translation, rotation, scale } = readJoint(standing, joint);
  const offset = createVector();
  vec3.transformQuat(offset, vec3.multiply(offset, own, scale), rotation);
  vec3.subtract(offset, vec3.add(offset, offset, translation), ankle.translation);
  offset[1] -= lowerMeters;
  vec3.transformQuat(offset, offset, quat.conjugate(createRotation(), ankle.rotation));
  return offset;
}

/** The patch of floor that a foot covers when it is put down flat. Its size and the ankle's height are the rig's. */
export class Footprint {
  /** These are in mesh space, as of the last `locate`. The center is on the floor, and `forward` is level. */
  readonly center = createVector();
  readonly forward = createVector();
  /** How far the ends of the sole are above the floor. */
  heelMeters = 0;
  toeMeters = 0;
  /** The same for the tip, were the toes not to bend. */
  tipMeters = 0;
  readonly halfLengthMeters: number;
  readonly halfWidthMeters: number;
  readonly #heel: Float64Array;
  readonly #ball: Float64Array;
  readonly #toe: Float64Array;
  readonly #left = createVector();
  readonly #heelToBallMeters: number;
  readonly #lengthMeters: number;

  constructor(skeleton: RuntimeSkeleton, side: Side) {
    const sole = skeleton.soles[side];
    const onFloor = (point: JointPoint): Float64Array =>
      fixedToAnkle(skeleton, side, point, point.standingHeightMeters);
    this.#heel = onFloor(sole.heel);
    this.#ball = onFloor(sole.ball);
    this.#toe = onFloor(sole.toe);
    this.#heelToBallMeters = vec3.distance(this.#heel, this.#ball);
    // A hoof has its ball under its ankle.
    this.#lengthMeters = Math.max(vec3.distance(this.#heel, this.#toe), 0.05 * skeleton.rig.legLengthMeters);
    this.halfLengthMeters = this.#lengthMeters / 2;
    this.halfWidthMeters = WIDTH * this.halfLengthMeters;

    const { rotation } = readJoint(skeleton.standing, sole.ankle.joint);
    const [x, , z] = vec3.transformQuat(heel, vec3.subtract(heel, this.#ball, this.#heel), rotation);
    const left = this.#heelToBallMeters > 1e-4 ? tuple.normalize([z, 0, -x]) : [1, 0, 0];
    vec3.transformQuat(this.#left, left, quat.conjugate(createRotation(), rotation));
  }

  /** It goes by the foot's lower end, so it stays put while the foot rolls from heel to ball. */
  locate({ position, rotation }: FootPlace): void {
    const { center, forward } = this;
    vec3.add(heel, vec3.transformQuat(heel, this.#heel, rotation), position);
    vec3.add(ball, vec3.transformQuat(ball, this.#ball, rotation), position);
    // The axis across the foot stays level when the toes point down.
    vec3.transformQuat(forward, this.#left, rotation);
    vec3.normalize(forward, vec3.set(forward, -forward[2], 0, forward[0]));
    if (heel[1] < ball[1]) vec3.scaleAndAdd(center, heel, forward, this.halfLengthMeters);
    else vec3.scaleAndAdd(center, ball, forward, this.halfLengthMeters - this.#heelToBallMeters);
    center[1] = 0;
    this.heelMeters = heel[1];
    this.toeMeters = ball[1];
    this.tipMeters = vec3.transformQuat(ball, this.#toe, rotation)[1] + position[1];
  }
}
