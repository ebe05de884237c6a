import { classify } from '../../../analysis/classify/classify.js';
import { wordsOf } from '../../../analysis/classify/names.js';
import type { Motion } from '../../../analysis/motion.js';
import type { ClipKind } from '../../../clip/clip.js';
import type { Rig, Role } from '../../../rig/rig.js';

const STEPPING_KINDS: readonly ClipKind[] = ['cycle', 'start', 'stop', 'pivot', 'turn'];
const LEG_ROLES: readonly Role[] = ['thigh_l', 'thigh_r', 'calf_l', 'calf_r', 'foot_l', 'foot_r'];

/** The bones that no step can be taken without, from the hips down. */
export function legBones({ roles }: Rig): number[] {
  return LEG_ROLES.flatMap((role) => roles[role] ?? []);
}

export function isNamedGait({ clip }: Motion): boolean {
  const words = wordsOf(clip.name);
  return /\b(walk|run|jog|sprint|strafe|sneak)/.test(words) && !/\b(pose|upper|arms?|idle|wall)\b/.test(words);
}

/** A walk with a dead leg no longer looks like one, so its name counts too. */
export function shouldStep(motion: Motion): boolean {
  if (motion.duration === 0) return false;
  if (motion.declared.kind) return STEPPING_KINDS.includes(motion.declared.kind);
  return isNamedGait(motion) || STEPPING_KINDS.includes(classify(motion).kind);
}
