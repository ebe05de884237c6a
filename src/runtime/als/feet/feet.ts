import { saturate } from '../../../math/scalar.js';
import { bySide, SIDES, type Side } from '../../../rig/rig.js';
import { type Graph, modifyPose, type PoseNode } from '../../graph/index.js';
import { createVector, moveJoint } from '../../pose/mesh-space.js';
import type { Pose } from '../../pose/pose.js';
import type { RuntimeSkeleton } from '../../pose/skeleton.js';
import { type FeetCharacter, FootLock } from './foot-lock.js';
import { createLeg, sinkToReach, solveLeg } from './leg-ik.js';
import type { FeetSettings } from './settings.js';

export interface FeetInputs {
  /** The pose to work on. Its `FootLock` and `Enable_FootIK` curves drive both stages. */
  readonly source: PoseNode;
  /** As it is once it has moved on this tick. */
  readonly character: FeetCharacter;
}

/** The last stages of the graph, and what they found on the latest tick. */
export interface Feet {
  readonly node: PoseNode;
  readonly locks: Readonly<Record<Side, Readonly<Pick<FootLock, 'amount' | 'strayMeters'>>>>;
  /** The furthest that a foot fell short of its goal, and that foot. */
  readonly shortfallMeters: number;
  readonly shortfallJoint: number;
}

const LEAST_SINK_METERS = 1e-5;

/** Locks each foot's goal in the world, and then bends the legs to reach the goals. */
export function createFeet(g: Graph, skeleton: RuntimeSkeleton, inputs: FeetInputs, settings: FeetSettings): Feet {
  const { arena } = g;
  const locks = bySide((side) => new FootLock(skeleton, side, inputs.character, settings));
  const sides = SIDES.map((side) => ({
    lock: locks[side],
    leg: createLeg(skeleton, side),
    lockSlot: arena.curveSlot(side === 'left' ? 'FootLock_L' : 'FootLock_R'),
    enableSlot: arena.curveSlot(side === 'left' ? 'Enable_FootIK_L' : 'Enable_FootIK_R'),
  }));
  let tickSeconds = 0;

  // A stop leaves a foot behind while the body rises to the idle, which would pull it off the floor.
  const { pelvis } = skeleton.joints;
  const sink = createVector();
  const sinkPelvis = (pose: Pose, model: Pose): void => {
    let meters = 0;
    for (let i = 0; i < sides.length; i++) {
      const { leg, enableSlot } = sides[i];
      if (leg) meters = Math.max(meters, sinkToReach(leg, pose, model) * saturate(pose.curves[enableSlot]));
    }
    if (pelvis === undefined || meters < LEAST_SINK_METERS) return;
    sink[1] = -Math.min(meters, settings.maxPelvisSink);
    moveJoint(skeleton, pose, model, pelvis, sink);
    arena.toModel(model, pose);
  };

  const node = modifyPose(g, inputs.source, {
    reset() {
      locks.left.reset();
      locks.right.reset();
    },
    update(_weight, dt) {
      tickSeconds = dt;
    },
    apply(pose) {
      const model = arena.borrow();
      arena.toModel(model, pose);
      for (let i = 0; i < sides.length; i++) {
        const { lock, lockSlot, enableSlot } = sides[i];
        lock.apply(pose, model, pose.curves[enableSlot] > 0 ? saturate(pose.curves[lockSlot]) : 0, tickSeconds);
      }
      sinkPelvis(pose, model);
      feet.shortfallMeters = 0;
      for (let i = 0; i < sides.length; i++) {
        const { leg, enableSlot } = sides[i];
        const weight = saturate(pose.curves[enableSlot]);
        if (!leg || weight === 0) continue;
        const shortfall = solveLeg(leg, pose, model, weight, settings.kneePoleDistance);
        if (shortfall <= feet.shortfallMeters) continue;
        feet.shortfallMeters = shortfall;
        feet.shortfallJoint = leg.limb.end;
      }
      arena.giveBack();
    },
  });
  const feet = { node, locks, shortfallMeters: 0, shortfallJoint: skeleton.soles.left.ankle.joint };
  return feet;
}
