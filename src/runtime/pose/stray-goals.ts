import { quote } from '../../errors.js';
import { round } from '../../math/scalar.js';
import { maximum } from '../../math/series.js';
import * as vec3 from '../../math/vec3.js';
import { readJoint } from './joint-math.js';
import type { RuntimeSkeleton } from './skeleton.js';

/** In leg lengths. */
const MOST_STRAY = 0.02;

/** Where a foot goal that the file keys itself leaves its foot, since IK will drag the leg after it. */
export function strayNotices(
  { rig, sources, names, joints }: RuntimeSkeleton,
  clipName: string,
  times: readonly number[],
  model: Float32Array,
): string[] {
  return sources.flatMap((source, goal) => {
    if (source.kind !== 'world' || source.target === undefined || goal === joints.ik_hand_gun) return [];
    const { target } = source;
    const positionAt = (frame: number, joint: number): vec3.Vec3 =>
      readJoint(model, frame * sources.length + joint).translation;
    const strays = times.map((_, frame) => vec3.distance(positionAt(frame, goal), positionAt(frame, target)));
    const worst = maximum(strays);
    if (worst <= MOST_STRAY * rig.legLengthMeters) return [];
    const where = `${round(worst * 100, 1)} cm from ${quote(names[target])} at ${round(times[strays.indexOf(worst)], 2)} s`;
    return [`In ${quote(clipName)}, ${quote(names[goal])} is ${where}. Key it with "locobake ik-bones".`];
  });
}
