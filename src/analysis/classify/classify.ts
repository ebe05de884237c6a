import type { ClipKind, Gait } from '../../clip/clip.js';
import type { Motion } from '../motion.js';
import { measureTravel, type Travel } from '../travel.js';

export interface Classification extends Travel {
  readonly kind: ClipKind;
  /** For a clip that steps along. A sprint is only told from a run among its set: see `gaitAmong`. */
  readonly gait?: Gait;
  readonly reason: string;
}

export function classify(motion: Motion): Classification {
  return { ...measureTravel(motion), kind: motion.declared.kind ?? 'other', reason: '' };
}

export function gaitAmong(motion: Motion, _motions: () => readonly Motion[]): Gait | undefined {
  return classify(motion).gait;
}
