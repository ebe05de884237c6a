import { SIDES, sidedRole } from '../../rig/rig.js';
import { createLimb, type Limb } from '../pose/limb-ik.js';
import type { RuntimeSkeleton } from '../pose/skeleton.js';

/** The legs and arms that the rig has whole. */
export function limbsOf(skeleton: RuntimeSkeleton): Limb[] {
  const { joints, parents } = skeleton;
  const isUnder = (joint: number, top: number): boolean =>
    joint === top || (joint > top && isUnder(parents[joint], top));
  const chains = [
    { parts: ['thigh', 'calf', 'foot'], bend: [0, 0, 1] },
    { parts: ['upperarm', 'lowerarm', 'hand'], bend: [0, 0, -1] },
  ] as const;
  return SIDES.flatMap((side) =>
    chains.flatMap(({ parts, bend }) => {
      const [root, middle, end] = parts.map((part) => joints[sidedRole(part, side)]);
      if (root === undefined || middle === undefined || end === undefined) return [];
      return isUnder(end, middle) && isUnder(middle, root) ? [createLimb(skeleton, { root, middle, end }, bend)] : [];
    }),
  );
}
