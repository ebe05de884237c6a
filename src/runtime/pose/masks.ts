import type { PoseArena } from './jobs.js';
import type { JointWeights } from './pose.js';

/** A branch of the skeleton. One whose joint the rig lacks is passed over. */
export interface BranchFilter {
  readonly joint: number | undefined;
  /** 0 takes the whole branch, d above 0 fades it in over d joints, and a negative depth leaves it out. */
  readonly depth: number;
}

/** A layer's mask. Where branches overlap the greater weight counts, and one that is left out stays out. */
export function maskOf(arena: PoseArena, filters: readonly BranchFilter[]): JointWeights {
  const mask = arena.createJointWeights(0);
  for (let joint = 0; joint < arena.jointCount; joint++) {
    const weights = filters.map(({ joint: top, depth }) => {
      const levels = levelsUnder(arena, joint, top);
      if (levels < 0) return 0;
      return depth < 0 ? -1 : Math.min(1, (levels + 1) / (depth || 1));
    });
    mask.joints[joint] = weights.includes(-1) ? 0 : Math.max(0, ...weights);
  }
  return mask;
}

/** How fast a branch blends: 2 is about twice as fast as the rest. */
export interface BranchFactor {
  readonly joint: number | undefined;
  readonly factor: number;
}

/** A blend profile. Each joint takes the factor of the nearest listed joint at or above it, or else 1. */
export function profileOf(arena: PoseArena, factors: readonly BranchFactor[]): JointWeights {
  const profile = arena.createJointWeights(1);
  arena.tree.parents.forEach((parent, joint) => {
    const own = factors.find((entry) => entry.joint === joint);
    profile.joints[joint] = own?.factor ?? (parent < 0 ? 1 : profile.joints[parent]);
  });
  return profile;
}

/** 0 for `top` itself, and −1 for a joint outside its branch. */
function levelsUnder({ tree }: PoseArena, joint: number, top: number | undefined): number {
  for (let levels = 0, i = joint; i >= 0; levels++, i = tree.parents[i]) if (i === top) return levels;
  return -1;
}
