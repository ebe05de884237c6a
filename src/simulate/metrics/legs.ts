import { segmentDistance } from '../../math/segment.js';
import { positionOf } from '../../runtime/pose/mesh-space.js';
import type { RuntimeSkeleton } from '../../runtime/pose/skeleton.js';
import type { Runtime } from '../../runtime/runtime.js';
import { type Gauge, isLimp, sizeOf } from './gauge.js';
import type { Moment } from './moment.js';
import type { Tallies } from './tally.js';

/** For a human: about two radii of a shin, and the shortfall that is rounding. */
const SHIN_GAP_METERS = 0.08;
const REACHED_METERS = 0.001;

/** IK shortfall and leg crossing. */
export class LegsGauge implements Gauge {
  readonly #tallies: Tallies;
  readonly #skeleton: RuntimeSkeleton;
  readonly #size: number;
  /** The left knee and ankle, then the right. Empty on a rig that lacks one. */
  readonly #shinJoints: readonly number[];
  readonly #ends = [0, 1, 2, 3].map(() => new Float64Array(3));
  readonly #leftShin = [this.#ends[0], this.#ends[1]] as const;
  readonly #rightShin = [this.#ends[2], this.#ends[3]] as const;

  constructor(tallies: Tallies, skeleton: RuntimeSkeleton) {
    const { calf_l, foot_l, calf_r, foot_r } = skeleton.joints;
    const joints = [calf_l, foot_l, calf_r, foot_r];
    this.#tallies = tallies;
    this.#skeleton = skeleton;
    this.#size = sizeOf(skeleton);
    this.#shinJoints = joints.every((joint) => joint !== undefined) ? joints : [];
  }

  measure(runtime: Runtime, now: Moment): void {
    if (isLimp(runtime)) return;
    const { names } = this.#skeleton;
    if (!(runtime.ikShortfallMeters <= REACHED_METERS * this.#size)) {
      this.#tallies.ikShortfall.add(runtime.ikShortfallMeters, names[runtime.ikShortfallJoint ?? -1], now);
    }
    const joints = this.#shinJoints;
    if (joints.length === 0) return;
    const ends = this.#ends;
    for (let i = 0; i < joints.length; i++) positionOf(ends[i], runtime.model, joints[i]);
    const overlap = SHIN_GAP_METERS * this.#size - segmentDistance(this.#leftShin, this.#rightShin);
    // The leg whose foot is higher is the one that swings through the other.
    if (overlap > 0) this.#tallies.legCrossing.add(overlap, names[joints[ends[1][1] >= ends[3][1] ? 0 : 2]], now);
  }
}
