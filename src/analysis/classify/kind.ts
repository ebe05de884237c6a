import type { ClipKind } from '../../clip/clip.js';
import { round } from '../../math/scalar.js';
import { maximum, mean, minimum } from '../../math/series.js';
import { hasFeet } from '../contacts/soles.js';
import type { Motion } from '../motion.js';
import { pathFeatures } from './path.js';
import {
  absorbsImpact,
  bodySize,
  hasRigidLegs,
  hipHeights,
  isLively,
  isMotionless,
  isUpright,
  overhang,
  swingsLegs,
} from './posture.js';
import { type Stepping, stepping } from './stepping.js';

/** What the motion says. Where it fits several kinds, `doubts` lists the others, and the clip's name may choose one. */
export interface Verdict {
  readonly kind: ClipKind;
  readonly reason: string;
  readonly doubts?: readonly ClipKind[];
}

/** In leg lengths, and leg lengths a second. */
const LEAST_TRAVEL = 0.35;
const SLOWEST_BOUND = 1;
const CALM = { liveliness: 0.7, hipRange: 0.12, overhang: 0.3 };
const LEAST_TURN_DEGREES = 35;
/** A turn that is half made this near a start or a stop belongs to it. */
const LONGEST_TURNING_START = 1.5;
/** A gait's top speed over its mean; a lunge goes far beyond. */
const MOST_SURGE = 2.2;

export function judgeKind(motion: Motion): Verdict {
  if (motion.frames.times.length < 2) return { kind: 'pose', reason: 'one key' };
  if (isMotionless(motion.clip)) return { kind: 'pose', reason: 'nothing moves', doubts: ['idle', 'fall'] };
  if (!isUpright(motion)) return { kind: 'other', reason: 'not on its feet', doubts: ['fall', 'land'] };
  const steps = hasFeet(motion.rig) && !motion.once(hasRigidLegs) ? motion.once(stepping) : undefined;
  const travels = motion.travelSource !== 'none' && motion.once(pathFeatures).length > LEAST_TRAVEL;
  return (
    (travels && motion.loop ? judgeLoop(motion, steps) : undefined) ??
    (steps ? judgeAir(motion, steps) : judgeRootHeight(motion)) ??
    (travels && !motion.loop ? judgePath(motion, steps) : undefined) ??
    judgeTurn(motion, steps) ??
    judgeOnTheSpot(motion, steps, travels)
  );
}

function judgeLoop(motion: Motion, steps: Stepping | undefined): Verdict | undefined {
  const { speeds, startsAtRest, endsAtRest, reversal } = motion.once(pathFeatures);
  const isSteady = maximum(speeds) < MOST_SURGE * mean(speeds);
  if (!isSteady || (reversal !== undefined && motion.carrier.turn === undefined)) return undefined;
  if (!steps) return { kind: 'cycle', reason: 'travels steadily and loops' };
  if (steps.footfalls.left === 0 || steps.footfalls.right === 0) return undefined;
  if (steps.alternates) return { kind: 'cycle', reason: 'steps left and right, and loops' };
  const bounds = mean(speeds) > SLOWEST_BOUND && !startsAtRest && !endsAtRest;
  return bounds ? { kind: 'cycle', reason: 'bounds along, and loops', doubts: ['jump'] } : undefined;
}

function judgeAir(
  motion: Motion,
  { touchesGround, flights, leap, footfalls, alternates, runs }: Stepping,
): Verdict | undefined {
  if (!touchesGround) {
    if (overhang(motion) > 2 * CALM.overhang)
      return { kind: 'other', reason: 'its feet hang ahead of it', doubts: ['fall', 'jump'] };
    const heights = hipHeights(motion);
    const rises = !motion.loop && maximum(heights) > heights[0] + 0.3;
    return rises
      ? { kind: 'jump', reason: 'rises through the air', doubts: ['fall'] }
      : { kind: 'fall', reason: 'never touches the ground', doubts: ['jump', 'land', 'other'] };
  }
  // Hopping onto a seat or being knocked over also leaves the ground.
  const ifUnbalanced: ClipKind[] = motion.carrier.travel && overhang(motion) > CALM.overhang / 2 ? ['other'] : [];
  // The part of a stride at which a run happens to be cut is no landing.
  const isRunning = runs || (alternates && footfalls.left + footfalls.right >= 3);
  const [first] = flights;
  const fromAbove = first?.from === 0 && first.clearance > 0.12 && first.lift > 0 && !motion.loop;
  if (fromAbove && (first === leap || (!isRunning && !leap)))
    return { kind: 'land', reason: 'comes down from the air', doubts: ['jump', ...ifUnbalanced] };
  if (leap) {
    const reason =
      leap.to === motion.duration ? 'leaves the ground' : `is in the air for ${round(leap.to - leap.from, 2)} s`;
    return { kind: 'jump', reason, doubts: leap.clearance < 0.25 ? ['other'] : ifUnbalanced };
  }
  const isOnTheSpot =
    !runs && footfalls.left + footfalls.right <= 2 && !motion.loop && motion.carrier.travel !== 'root';
  return isOnTheSpot && absorbsImpact(motion)
    ? { kind: 'land', reason: 'takes an impact and recovers', doubts: ifUnbalanced }
    : undefined;
}

/** For rigs whose feet say nothing. */
function judgeRootHeight(motion: Motion): Verdict | undefined {
  const heights = hipHeights(motion);
  const [top, start, end] = [maximum(heights), heights[0], heights[heights.length - 1]];
  if (top - minimum(heights) < 0.4 || (motion.loop && swingsLegs(motion))) return undefined;
  if (top > start + 0.3) return { kind: 'jump', reason: 'rises', doubts: ['other'] };
  return end < start - 0.4 ? { kind: 'land', reason: 'comes down', doubts: ['fall', 'other'] } : undefined;
}

function judgePath(motion: Motion, steps: Stepping | undefined): Verdict | undefined {
  const { startsAtRest, endsAtRest, reversal, lengthBeforeTurn, length } = motion.once(pathFeatures);
  const footfalls = steps ? steps.footfalls.left + steps.footfalls.right : Number.POSITIVE_INFINITY;
  if (footfalls === 0) return undefined;
  const turn = Math.abs(motion.carrier.yawDegrees.at(-1) ?? 0);
  const isSustained = footfalls >= 5 && length > 3;
  // A stagger or a dodge has the same outline.
  const ifBrief: ClipKind[] = isSustained ? [] : ['other'];
  if (reversal !== undefined && footfalls >= 2 && (!startsAtRest || !endsAtRest)) {
    return {
      kind: 'pivot',
      reason: 'reverses its travel',
      doubts: turn > LEAST_TURN_DEGREES ? ['turn', ...ifBrief] : ifBrief,
    };
  }
  if (startsAtRest && endsAtRest && !isSustained) return undefined;
  const turnsOff = startsAtRest && lengthBeforeTurn < LONGEST_TURNING_START;
  const turnsIn = endsAtRest && length - lengthBeforeTurn < LONGEST_TURNING_START;
  if (turn > LEAST_TURN_DEGREES && !turnsOff && !turnsIn) {
    return { kind: 'turn', reason: 'turns on the move', doubts: [turn < 120 ? 'cycle' : 'pivot'] };
  }
  if (startsAtRest && endsAtRest)
    return { kind: 'cycle', reason: 'walks from rest to rest', doubts: ['start', 'stop'] };
  if (startsAtRest)
    return { kind: 'start', reason: 'sets off from rest', doubts: footfalls < 2 ? ['idle', 'other'] : ifBrief };
  if (endsAtRest) return { kind: 'stop', reason: 'comes to rest', doubts: ifBrief };
  return footfalls >= 2 && (steps?.alternates ?? true)
    ? { kind: 'cycle', reason: 'keeps moving, without a loop' }
    : { kind: 'other', reason: 'travels without stepping', doubts: ['cycle'] };
}

function judgeTurn({ carrier }: Motion, steps: Stepping | undefined): Verdict | undefined {
  const degrees = Math.abs(carrier.yawDegrees.at(-1) ?? 0);
  if (degrees < LEAST_TURN_DEGREES) return undefined;
  // Hips also twist over feet that stay where they are.
  if (carrier.turn === 'root' || !steps || (steps.footfalls.left > 0 && steps.footfalls.right > 0)) {
    return { kind: 'turn', reason: 'turns on the spot', doubts: ['other'] };
  }
  return { kind: 'other', reason: 'twists without stepping round', doubts: ['turn'] };
}

function judgeOnTheSpot(motion: Motion, steps: Stepping | undefined, travels: boolean): Verdict {
  if (travels) return { kind: 'other', reason: 'travels without a gait', doubts: ['cycle', 'start', 'stop', 'jump'] };
  if (!hasFeet(motion.rig) && motion.loop && swingsLegs(motion)) {
    return { kind: 'cycle', reason: 'swings its legs in turn', doubts: ['fall'] };
  }
  const heights = hipHeights(motion);
  if (steps && steps.footfalls.left + steps.footfalls.right > 0) {
    return { kind: 'other', reason: 'steps on the spot', doubts: ['turn', 'idle', 'jump', 'start', 'stop'] };
  }
  const doubts: ClipKind[] = steps ? ['idle', 'land'] : ['idle', 'land', 'jump', 'fall', 'cycle'];
  if (overhang(motion) > CALM.overhang) return { kind: 'other', reason: 'its weight is off its feet', doubts: [] };
  if (maximum(heights) - minimum(heights) > CALM.hipRange * (steps ? bodySize(motion.rig) : 2))
    return { kind: 'other', reason: 'rises or sinks on the spot', doubts };
  if (isLively(motion, CALM.liveliness)) return { kind: 'other', reason: 'gestures on the spot', doubts };
  if (!motion.loop && motion.duration < 1.5) return { kind: 'other', reason: 'changes its pose', doubts };
  // A nod or a recoil is as calm, but brief.
  const ifBrief: ClipKind[] = motion.duration < 1 ? ['other'] : [];
  return { kind: 'idle', reason: 'stays calmly on the spot', doubts: steps ? ifBrief : [...ifBrief, 'fall', 'jump'] };
}
