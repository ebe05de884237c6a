import type { PoseArena } from '../pose/jobs.js';
import { profileOf } from '../pose/masks.js';
import type { JointWeights } from '../pose/pose.js';
import type { RuntimeSkeleton } from '../pose/skeleton.js';

/** The blend profiles that transitions, and a character file's overrides, can name. */
export function alsProfiles(arena: PoseArena, { joints }: RuntimeSkeleton): Record<string, JointWeights> {
  const legs = [joints.thigh_l, joints.thigh_r, joints.ik_foot_root];
  const fasterLegs = (factor: number): JointWeights =>
    profileOf(
      arena,
      legs.map((joint) => ({ joint, factor })),
    );
  return { ChangeDirection: fasterLegs(2), QuickFeet: fasterLegs(5) };
}
