export const ROTATION_MODES = ['LookingDirection', 'VelocityDirection', 'Aiming'] as const;
export type RotationMode = (typeof ROTATION_MODES)[number];

export const VIEW_MODES = ['ThirdPerson', 'FirstPerson'] as const;
export type ViewMode = (typeof VIEW_MODES)[number];

/** On while true, but for `jump`, which acts on becoming true. */
export const BUTTONS = ['sprint', 'walk', 'crouch', 'aim', 'jump'] as const;
export type Button = (typeof BUTTONS)[number];

/** What the player asks for during one tick. One object is reused for a whole run. */
export interface Controls extends Record<Button, boolean> {
  /** Against the view, each from −1 to 1. */
  moveRight: number;
  moveForward: number;
  /** The control rotation, in the world. */
  lookYawDegrees: number;
  lookPitchDegrees: number;
  /** A selector acts when it changes. Until a recording sets it, the character's own setting holds. */
  rotationMode: RotationMode | undefined;
  viewMode: ViewMode | undefined;
}

export function createControls(): Controls {
  return {
    moveRight: 0,
    moveForward: 0,
    lookYawDegrees: 0,
    lookPitchDegrees: 0,
    sprint: false,
    walk: false,
    crouch: false,
    aim: false,
    jump: false,
    rotationMode: undefined,
    viewMode: undefined,
  };
}
