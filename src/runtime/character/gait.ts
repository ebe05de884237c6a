import { wrapDegrees } from '../../math/scalar.js';
import type { Controls } from '../input/controls.js';
import type { Movement } from './movement-model.js';
import type { CharacterSettings } from './settings.js';
import type { CharacterState, Gait } from './state.js';

/** The gait that sets the top speed. With `sprint` and `walk` both on, `sprint` is what is asked for. */
export function allowedGait(state: CharacterState, controls: Controls, settings: CharacterSettings): Gait {
  if (controls.sprint) return canSprint(state, settings) ? 'Sprinting' : 'Running';
  return controls.walk ? 'Walking' : 'Running';
}

function canSprint(state: CharacterState, { sprintMinInput, sprintMaxAngle }: CharacterSettings): boolean {
  if (state.stance !== 'Standing' || state.rotationMode === 'Aiming' || state.inputAmount <= sprintMinInput)
    return false;
  const offViewDegrees = Math.abs(wrapDegrees(state.inputYawDegrees - state.aimYawDegrees));
  return state.rotationMode === 'VelocityDirection' || offViewDegrees < sprintMaxAngle;
}

/** The gait that is shown. It goes by speed, so that a character keeps running until it is slow enough to walk. */
export function actualGait(state: CharacterState, { speeds }: Movement, { gaitMargin }: CharacterSettings): Gait {
  if (state.speed > speeds.Running + gaitMargin) return state.allowedGait === 'Sprinting' ? 'Sprinting' : 'Running';
  return state.speed >= speeds.Walking + gaitMargin ? 'Running' : 'Walking';
}
