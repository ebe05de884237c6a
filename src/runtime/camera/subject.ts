import type { CharacterState } from '../character/state.js';

/** What the camera reads of the character that it follows. */
export type CameraSubject = Readonly<
  Pick<
    CharacterState,
    | 'origin'
    | 'yawDegrees'
    | 'controlYawDegrees'
    | 'controlPitchDegrees'
    | 'movementState'
    | 'action'
    | 'rotationMode'
    | 'stance'
    | 'gait'
    | 'viewMode'
    | 'shoulder'
  >
>;
