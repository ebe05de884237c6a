import type { CompiledClip } from '../../pose/compiled-clip.js';
import type { ClipSampler, PoseArena } from '../../pose/jobs.js';
import { FLOATS_PER_JOINT, type Pose, ROTATION } from '../../pose/pose.js';
import type { RuntimeSkeleton } from '../../pose/skeleton.js';

/** The virtual joints that say where each hand is against the other. Parents come first. */
export function gripJoints({ joints }: RuntimeSkeleton): number[] {
  const names = ['VB RHS_ik_hand_gun', 'VB LHS_ik_hand_gun', 'VB RHS_ik_hand_l', 'VB LHS_ik_hand_r'] as const;
  return names.flatMap((name) => joints[name] ?? []);
}

/** An additive for an overlay: it has no curves, and leaves the grip alone whatever pose it was made against. */
export class OverlayAdditive {
  readonly duration: number;
  private readonly sampler: ClipSampler;

  constructor(arena: PoseArena, skeleton: RuntimeSkeleton, clip: CompiledClip) {
    const frames = clip.frames.slice();
    const grips = gripJoints(skeleton);
    for (let frame = 0; frame < frames.length; frame += skeleton.rest.length) {
      for (const joint of grips) {
        const at = frame + joint * FLOATS_PER_JOINT;
        const parent = frame + skeleton.parents[joint] * FLOATS_PER_JOINT + ROTATION;
        frames.fill(0, at, at + FLOATS_PER_JOINT);
        // In mesh space, a joint stays as it is against its parent by turning just as the parent does.
        if (clip.additive === 'mesh') frames.copyWithin(at + ROTATION, parent, parent + 4);
        else frames[at + ROTATION + 3] = 1;
      }
    }
    this.duration = clip.duration;
    this.sampler = arena.createSampler({ ...clip, frames, curves: new Map() });
  }

  /** `share` runs from 0 to 1 over its length. */
  sample(out: Pose, share: number): void {
    this.sampler.sample(out, share * this.duration);
  }
}
