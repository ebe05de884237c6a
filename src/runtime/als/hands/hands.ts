import { saturate } from '../../../math/scalar.js';
import { SIDES } from '../../../rig/rig.js';
import { type Graph, IRRELEVANT_WEIGHT, modifyPose, type PoseNode } from '../../graph/index.js';
import { createArm, solveArm } from '../../pose/hand-ik.js';
import type { Pose } from '../../pose/pose.js';
import type { RuntimeSkeleton } from '../../pose/skeleton.js';

export interface Hands {
  readonly node: PoseNode;
  /** The furthest that a hand fell short of its grip on the latest tick, and that hand. */
  readonly shortfallMeters: number;
  readonly shortfallJoint: number;
}

/** Keeps a hand on the prop that the other holds, as far as the overlay has that arm. */
export function createHands(graph: Graph, skeleton: RuntimeSkeleton, source: PoseNode): Hands {
  const { arena } = graph;
  const sides = SIDES.flatMap((side) => {
    const arm = createArm(skeleton, side);
    const s = side === 'left' ? 'L' : 'R';
    if (!arm) return [];
    return { arm, enableSlot: arena.curveSlot(`Enable_HandIK_${s}`), layerSlot: arena.curveSlot(`Layering_Arm_${s}`) };
  });
  const node = modifyPose(graph, source, {
    apply(pose) {
      hands.shortfallMeters = 0;
      let model: Pose | undefined;
      for (let i = 0; i < sides.length; i++) {
        const { arm, enableSlot, layerSlot } = sides[i];
        const weight = saturate(pose.curves[enableSlot]) * saturate(pose.curves[layerSlot]);
        if (weight <= IRRELEVANT_WEIGHT) continue;
        if (!model) {
          model = arena.borrow();
          arena.toModel(model, pose);
        }
        const shortfall = solveArm(arm, pose, model, weight);
        if (shortfall <= hands.shortfallMeters) continue;
        hands.shortfallMeters = shortfall;
        hands.shortfallJoint = arm.limb.end;
      }
      if (model) arena.giveBack();
    },
  });
  const hands = { node, shortfallMeters: 0, shortfallJoint: 0 };
  return hands;
}
