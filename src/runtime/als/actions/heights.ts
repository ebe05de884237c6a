import type { CompiledClip } from '../../pose/compiled-clip.js';
import { createVector, positionOf } from '../../pose/mesh-space.js';
import type { AlsContext } from '../context.js';

/** In leg lengths: hips that are this far over the ankles are upright. */
const UPRIGHT = 0.85;

/** Of the hips and the lower foot, on each frame. */
export function heightsOf({ graph, skeleton }: AlsContext, clip: CompiledClip): { hips: number[]; feet: number[] } {
  const { arena } = graph;
  const { joints, soles } = skeleton;
  const sampler = arena.createSampler(clip);
  const [pose, model] = [arena.createPose(), arena.createPose()];
  const heightOf = (joint: number): number => positionOf(createVector(), model, joint)[1];
  const [hips, feet]: number[][] = [[], []];
  for (const seconds of clip.times) {
    sampler.sample(pose, seconds);
    arena.toModel(model, pose);
    hips.push(heightOf(joints.pelvis as number));
    feet.push(Math.min(heightOf(soles.left.ankle.joint), heightOf(soles.right.ankle.joint)));
  }
  return { hips, feet };
}

/** The base pose curve of the stance that a clip ends in, so that the ground states take over in that stance. */
export function endStanceCurve(context: AlsContext, clip: CompiledClip): 'BasePose_N' | 'BasePose_CLF' {
  const { hips, feet } = heightsOf(context, clip);
  const last = hips.length - 1;
  return hips[last] - feet[last] > UPRIGHT * context.skeleton.rig.legLengthMeters ? 'BasePose_N' : 'BasePose_CLF';
}
