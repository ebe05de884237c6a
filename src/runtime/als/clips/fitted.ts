import { stepCurve } from '../../../math/curve.js';
import { clamp, wrapDegrees } from '../../../math/scalar.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import { FLOATS_PER_JOINT } from '../../pose/pose.js';
import type { RuntimeSkeleton } from '../../pose/skeleton.js';
import { Reposer } from '../../warp/reposer.js';
import { restrided } from '../../warp/restride.js';
import { reversedCycle } from '../../warp/reverse.js';
import type { Heading } from '../roles.js';
import { firstFrame, withCurve } from './stand-ins.js';

/** What a cycle is to do. */
export interface Duty {
  readonly heading: Heading;
  /** The character's, in m/s. */
  readonly speed: number;
  readonly crouchMeters: number;
}

export const HEADING_DEGREES: Readonly<Record<Heading, number>> = { F: 0, B: 180, LF: -90, LB: -90, RF: 90, RB: 90 };

/** A cycle that is less far off its direction is left as it is. */
const LEAST_DEGREES = 1.5;
/** Up to this play rate a cycle keeps its stride. Beyond it, the stride and the rate share the speed. */
const EASY_RATE = 1.25;
const MOST_STRETCH = 1.4;

/** Whether a cycle goes so far from this heading that it was made for another. */
export function isForOtherHeading({ directionDegrees }: CompiledClip, heading: Heading): boolean {
  return Math.abs(wrapDegrees(HEADING_DEGREES[heading] - directionDegrees)) > 45;
}

/** A cycle and its still pose, reversed, turned, stretched and lowered as the duty needs. Most need none of it. */
export function fitted(
  skeleton: RuntimeSkeleton,
  source: { readonly clip: CompiledClip; readonly still: CompiledClip },
  { heading, speed, crouchMeters }: Duty,
): { clip: CompiledClip; still: CompiledClip } {
  const played = isReversed(source.clip, heading) ? reversedCycle(source.clip) : source.clip;
  const off = wrapDegrees(HEADING_DEGREES[heading] - played.directionDegrees);
  const degrees = Math.abs(off) < LEAST_DEGREES ? 0 : off;
  const rate = speed / (played.speed * played.rateScale);
  const scale = rate > EASY_RATE ? clamp(Math.sqrt(rate), 1, MOST_STRETCH) : 1;
  const isTurned = isForOtherHeading(played, heading);
  const made = { reversed: played !== source.clip, turned: isTurned, stretched: scale > 1, crouched: crouchMeters > 0 };
  const clip = namedFor(restrided(skeleton, played, { degrees, scale, crouchMeters }), made);
  if (!isTurned) return { clip, still: source.still };
  return {
    clip: withCrossing(skeleton, clip),
    still: restrided(skeleton, firstFrame(source.still), { degrees, scale: 1, crouchMeters: 0 }),
  };
}

/** As in "Walk (reversed, turned)", which is what the outputs call it. */
function namedFor(clip: CompiledClip, made: Readonly<Record<string, boolean>>): CompiledClip {
  const changes = Object.keys(made).filter((change) => made[change]);
  return changes.length > 0 ? { ...clip, name: `${clip.name} (${changes.join(', ')})` } : clip;
}

/** A side cycle with its hips toward the travel is a forward one turned, and with its hips away a backward one. */
function isReversed({ directionDegrees }: CompiledClip, heading: Heading): boolean {
  const off = Math.abs(wrapDegrees(HEADING_DEGREES[heading] - directionDegrees));
  if (heading === 'F' || heading === 'B' || Math.abs(off - 90) > 45) return off > 90;
  return Math.abs(directionDegrees) > 90 === heading.endsWith('F');
}

/** Marks where the left foot is to the right of the other, so that the hips do not flip then. */
function withCrossing(skeleton: RuntimeSkeleton, clip: CompiledClip): CompiledClip {
  const [left, right] = [skeleton.joints.ik_foot_l, skeleton.joints.ik_foot_r] as number[];
  const crossed = new Reposer(skeleton)
    .posesOf(clip.frames)
    .map(({ joints }) => Number(joints[left * FLOATS_PER_JOINT] < joints[right * FLOATS_PER_JOINT]));
  return withCurve(clip, 'Feet_Crossing', stepCurve([...clip.times], crossed));
}
