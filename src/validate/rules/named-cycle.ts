import { kindByName, wordsOf } from '../../analysis/classify/names.js';
import { isUpright } from '../../analysis/classify/posture.js';
import type { Motion } from '../../analysis/motion.js';

const GAIT = '(walk(ing)?|run(ning)?|jog(ging)?|sprint(ing)?|sneak(ing)?|straf(e|ing))';
const QUALIFIER =
  '([a-z]|[fb][lr]|fwd|bwd|(for|back)wards?|back|left|right|fast|slow|loop|cycle|rm|ip|in place|root motion)';
const PLAIN_GAIT = new RegExp(`\\b${GAIT}( ${QUALIFIER})*$`);
const PLAIN_IDLE = new RegExp(`^((stand(ing)?|crouch(ing)?) )?idle( ${QUALIFIER})*$`);
/** A change of gait, half a body, or no level ground. */
const NOT_PLAIN = /\b(to|into|from|pose|upper|arms?|wall|air|water|stairs?|slope|ledge|rope|ladder)\b/;

/**
 * The kind of a clip whose name says a gait or an idle and nothing more. A bad enough defect makes a run look like a
 * jump or a fall, and it must still be judged as the run that it was meant to be.
 */
export function plainlyNamedKind(motion: Motion): 'cycle' | 'idle' | undefined {
  const { clip, declared, duration } = motion;
  if (declared.kind || duration === 0) return undefined;
  const words = wordsOf(clip.name).trim();
  const kind = kindByName(clip.name);
  if (kind !== 'cycle' && kind !== 'idle') return undefined;
  const isPlain = (kind === 'cycle' ? PLAIN_GAIT : PLAIN_IDLE).test(words) && !NOT_PLAIN.test(words);
  return isPlain && motion.once(isUpright) ? kind : undefined;
}
