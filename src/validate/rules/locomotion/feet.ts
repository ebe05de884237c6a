import { classify } from '../../../analysis/classify/classify.js';
import { hipHeights } from '../../../analysis/classify/posture.js';
import type { Motion } from '../../../analysis/motion.js';
import { type PlantedFoot, plantedFeet } from '../../../analysis/planted.js';
import type { ClipKind } from '../../../clip/clip.js';
import { NotApplicableError } from '../../../errors.js';
import { sidedRole } from '../../../rig/rig.js';
import { plainlyNamedKind } from '../named-cycle.js';

/** Attacks, dances and deaths slide and sink on purpose, and a jump in place has no floor. */
const GROUNDED_KINDS: readonly ClipKind[] = ['idle', 'cycle', 'start', 'stop', 'pivot', 'turn'];

export function isGrounded(motion: Motion): boolean {
  return GROUNDED_KINDS.includes(classify(motion).kind) || plainlyNamedKind(motion) !== undefined;
}

/** The contacts of a clip that goes about on its feet; none for any other. */
export function contactsToJudge(motion: Motion): readonly PlantedFoot[] {
  if (!isGrounded(motion)) return [];
  const planted = motion.once(plantedFeet);
  if (planted.length === 0) throw new NotApplicableError('no foot touches the ground');
  return planted;
}

/** In leg lengths. A crouch lowers the hips by less. */
const MOST_CLIMB = 0.75;

/** The same, for rules that need the floor to be where the rig stands. */
export function contactsOnFloor(motion: Motion): readonly PlantedFoot[] {
  const planted = contactsToJudge(motion);
  if (planted.length === 0) return planted;
  const heights = hipHeights(motion);
  const stepped = (planted[planted.length - 1].levelMeters - planted[0].levelMeters) / motion.rig.legLengthMeters;
  const climbed = heights[heights.length - 1] - heights[0];
  if (
    Math.abs(climbed) > MOST_CLIMB ||
    (Math.abs(stepped) > 0.15 && Math.abs(stepped - climbed) < Math.abs(stepped) / 2)
  ) {
    throw new NotApplicableError('it climbs or descends, so its floor is unknown');
  }
  return planted;
}

export function footBone({ rig }: Motion, { side }: PlantedFoot): number | undefined {
  return rig.roles[sidedRole('foot', side)];
}
