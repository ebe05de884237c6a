import type { CompiledClip } from './compiled-clip.js';
import type { AdditiveSpace, CurveOption, JointWeights, Pose } from './pose.js';
import type { JointTree } from './skeleton.js';

/** A clip that has been loaded into an arena. */
export interface ClipSampler {
  /** Joints and curves at `seconds`, which is clamped to the clip. */
  sample(out: Pose, seconds: number): void;
}

/** The memory of one inertialization node. */
export interface Inertializer {
  /** Forgets the past outputs and any offset, so that the next request is a pop. */
  reset(): void;
  /** Adds the fading offset to `pose` and remembers the result. A `requestSeconds` above 0 first takes a new offset. */
  apply(pose: Pose, dt: number, requestSeconds: number): void;
}

/**
 * All the poses of one character, and the jobs that work on them. What creates is for load time; no job allocates.
 * `out` may be any of a job's inputs, unless its comment says otherwise. Poses are in local space unless named `model`.
 */
export interface PoseArena {
  readonly tree: JointTree;
  readonly jointCount: number;
  /** By slot. */
  readonly curveNames: readonly string[];

  /** The slot of a curve, which is added if it is new. */
  curveSlot(name: string): number;
  /** The rest pose, with no curves. */
  createPose(): Pose;
  createJointWeights(fill: number): JointWeights;
  /** Clips that share `frames` share their memory. */
  createSampler(clip: CompiledClip): ClipSampler;
  createInertializer(bypassedCurveSlots: readonly number[]): Inertializer;

  /** A scratch pose with stale content. They are a stack, so the few in use stay in the cache. */
  borrow(): Pose;
  /** Gives back the pose that was borrowed last. */
  giveBack(): void;

  copy(out: Pose, from: Pose): void;
  /** The rest pose, with no curves. */
  setRest(out: Pose): void;
  /** The additive that changes nothing. */
  setNeutral(out: Pose): void;
  clearCurves(out: Pose): void;
  copyCurves(out: Pose, from: Pose): void;
  addCurves(out: Pose, from: Pose): void;

  /** `alpha` 0 gives `a` and 1 gives `b`. With a profile, a joint of factor s has the weight αs/(αs + (1 − α)/s). */
  mix(out: Pose, a: Pose, b: Pose, alpha: number, profile?: JointWeights): void;
  /** A blend of many is `scale` for the first, `accumulate` for each other one, then `normalize`. */
  scale(out: Pose, weight: number): void;
  accumulate(out: Pose, pose: Pose, weight: number): void;
  normalize(out: Pose): void;

  /** `out` becomes `out` ⊕ alpha × `additive`. */
  applyAdditive(out: Pose, additive: Pose, alpha: number, space: AdditiveSpace): void;
  /** `source` − `base`, as an additive. */
  subtract(out: Pose, source: Pose, base: Pose, space: AdditiveSpace): void;

  /**
   * Mixes the joints of `layer` into `out` by alpha × mask, with rotations blended in `rotationSpace`. In mesh space, a
   * joint that the mask leaves out keeps its mesh-space rotation even if its parent turns.
   */
  layerJoints(out: Pose, layer: Pose, alpha: number, mask: JointWeights, rotationSpace: AdditiveSpace): void;
  /**
   * The same for curves, of which only the linked ones heed the mask. `weightBeneath` is 1 plus the alphas of the
   * earlier layers, for `normalizeByWeight`.
   */
  layerCurves(
    out: Pose,
    layer: Pose,
    alpha: number,
    mask: JointWeights,
    option: CurveOption,
    weightBeneath: number,
  ): void;

  /** Each joint's transform in mesh space, leaving the curves of `model` alone. It must not be `pose`. */
  toModel(model: Pose, pose: Pose): void;
}
