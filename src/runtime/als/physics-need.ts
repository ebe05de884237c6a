import type { Prospects, RuntimeSetup } from '../runtime.js';
import { resolveSettings } from '../settings.js';
import { ALS_SETTINGS } from './settings.js';

/** For a slope or a ledge that throws the character higher than a jump alone would. */
const SPARE_METERS = 0.25;

/** A ragdoll starts when asked for, on a hard landing, or when a roll leaves the ground. */
export function canRagdoll(given: RuntimeSetup['settings'], prospects: Prospects): boolean {
  const settings = resolveSettings(ALS_SETTINGS, given);
  const landingSpeed = Math.sqrt(
    settings.jumpSpeed ** 2 + 2 * settings.gravity * (prospects.dropMeters + SPARE_METERS),
  );
  const canRoll = prospects.asksRoll || (settings.breakfall && landingSpeed >= settings.breakfallSpeed);
  return (
    prospects.asksRagdoll ||
    (settings.ragdollOnLand && landingSpeed > settings.ragdollOnLandSpeed) ||
    (canRoll && prospects.hasSolids)
  );
}
