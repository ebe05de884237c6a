import { ease, easeAngle, map } from '../../../math/ease.js';
import { keyedCurve } from '../../../math/keyed-curve.js';
import { wrapDegrees } from '../../../math/scalar.js';
import type { SettingsOf } from '../../settings.js';
import type { AlsContext, Refresh } from '../context.js';
import type { AIM_SETTINGS } from './definition.js';

export type AimContext = Pick<AlsContext, 'graph' | 'skeleton' | 'clips' | 'character'> & {
  readonly settings: SettingsOf<typeof AIM_SETTINGS>;
};

/** Where the head and the spine are to point. Yaws are against the facing, and positive to the right. */
export class AimValues {
  smoothYawDegrees = 0;
  smoothPitchDegrees = 0;
  /** Holds while there is no input, and outside VelocityDirection. */
  inputYawDegrees = 0;
  /** Of the whole spine. It and `sweepTime` hold in VelocityDirection, so that an aim fades out from where it was. */
  spineYawDegrees = 0;
  /** The place in an overlay's sweep: 0 is straight up and 1 straight down. */
  sweepTime = 0.5;
}

export function aimRefresher({ character, settings }: AimContext, aim: AimValues): Refresh {
  const spineYaw = keyedCurve(settings.spineYawCurve);
  // Smoothed in the world, so that the head stays on its target while the body turns under it.
  const smooth = { yawDegrees: character.aimYawDegrees };
  aim.smoothPitchDegrees = character.aimPitchDegrees;
  return (dt) => {
    const { aimYawDegrees, aimPitchDegrees, yawDegrees } = character;
    smooth.yawDegrees = easeAngle(smooth.yawDegrees, aimYawDegrees, settings.lookSmoothing, dt);
    aim.smoothYawDegrees = wrapDegrees(smooth.yawDegrees - yawDegrees);
    aim.smoothPitchDegrees = ease(aim.smoothPitchDegrees, aimPitchDegrees, settings.lookSmoothing, dt);
    if (character.rotationMode !== 'VelocityDirection') {
      aim.sweepTime = map(aimPitchDegrees, -90, 90, 1, 0);
      aim.spineYawDegrees = spineYaw(wrapDegrees(aimYawDegrees - yawDegrees));
    } else if (character.hasInput) {
      const goal = wrapDegrees(character.inputYawDegrees - yawDegrees);
      aim.inputYawDegrees = ease(aim.inputYawDegrees, goal, settings.lookInputSmoothing, dt);
    }
  };
}
