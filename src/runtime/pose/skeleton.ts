import type { Vec3 } from '../../math/vec3.js';
import type { Rig, Role, Side } from '../../rig/rig.js';
import type { BoneLink } from './bone-link.js';

/** Joints that are worked out when a clip is compiled, and from then on blend like any other. They drive no skin. */
export type VirtualJoint =
  | 'ik_foot_root'
  | 'ik_hand_gun'
  | `ik_foot_${'l' | 'r'}`
  | `VB foot_target_${'l' | 'r'}`
  | `VB ik_foot_${'l' | 'r'}_Offset`
  | `VB ik_knee_target_${'l' | 'r'}`
  | `VB ${'L' | 'R'}HS_ik_hand_gun`
  | 'VB RHS_ik_hand_l'
  | 'VB LHS_ik_hand_r';

/** The model origin: on the floor, facing +Z, in metres. It plays the role `root`, whatever the file has. */
export const ROOT_JOINT = 0;

/** What the arena needs of a skeleton. With no joints, poses hold curves alone. */
export interface JointTree {
  /** −1 for `ROOT_JOINT`. Parents come before their children. */
  readonly parents: Int32Array;
  /** Local transforms while no clip plays, laid out as `Pose.joints`. */
  readonly rest: Float32Array;
}

/** A point that is fixed to a joint, in that joint's own space. */
export interface JointPoint {
  readonly joint: number;
  readonly offset: Vec3;
  /** Its height over the floor while the foot stands flat. */
  readonly standingHeightMeters: number;
}

/** Where a joint's keys come from when a clip is compiled. */
export type JointSource =
  | { readonly kind: 'origin' }
  | { readonly kind: 'virtual'; readonly target: number }
  | {
      /** `local` hangs from the same bone as in the file. `world` does not, and is placed by where its bone ends up. */
      readonly kind: 'local' | 'world';
      readonly bone: number;
      readonly link: BoneLink;
      /** For an IK goal that the file keys itself: the joint that it would otherwise follow. */
      readonly target?: number;
    };

/**
 * A rig as the runtime plays it. Mesh space is rig space, moved to `origin`: metres, +Y up, +Z forward. Joints are
 * unscaled at rest. Each foot is under its calf and each thigh under the pelvis, whatever the file's hierarchy is,
 * and each joint keeps its bone's own axes.
 */
export interface RuntimeSkeleton extends JointTree {
  readonly rig: Rig;
  readonly names: readonly string[];
  /** For each joint, the bone of `rig.skeleton` that it drives, or −1. */
  readonly bones: Int32Array;
  /** A role that the rig lacks is absent, as is a virtual joint whose source or target is. */
  readonly joints: Readonly<Partial<Record<Role | VirtualJoint, number>>>;
  /** Mesh-space transforms while standing on flat feet, laid out as `Pose.joints`. */
  readonly standing: Float32Array;
  readonly soles: Readonly<Record<Side, Readonly<Record<'ankle' | 'heel' | 'ball' | 'toe', JointPoint>>>>;
  readonly sources: readonly JointSource[];
  /** The spot on the floor where the rig stands, in rig space. */
  readonly origin: Vec3;
}
