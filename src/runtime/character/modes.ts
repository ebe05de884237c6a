import type { Controls, RotationMode, Shoulder, ViewMode } from '../input/controls.js';
import type { CharacterSettings } from './settings.js';
import type { CharacterState } from './state.js';

/** Follows the selectors. First person cannot go with VelocityDirection: the later choice wins. */
export class Modes {
  private desiredRotation: RotationMode;
  private view: ViewMode;
  private lastRotationSelector: RotationMode | undefined = undefined;
  private lastViewSelector: ViewMode | undefined = undefined;
  private shoulder: Shoulder;
  private lastShoulderSelector: Shoulder | undefined = undefined;

  constructor(private readonly settings: CharacterSettings) {
    this.shoulder = settings.shoulder;
    this.desiredRotation = settings.rotationMode;
    this.view = settings.viewMode;
  }

  refresh(state: CharacterState, { rotationMode, viewMode, aim, overlay, shoulder }: Controls): void {
    if (rotationMode !== undefined && rotationMode !== this.lastRotationSelector) {
      this.desiredRotation = rotationMode;
      if (rotationMode === 'VelocityDirection') this.view = 'ThirdPerson';
    }
    if (viewMode !== undefined && viewMode !== this.lastViewSelector) this.view = viewMode;
    this.lastRotationSelector = rotationMode;
    this.lastViewSelector = viewMode;
    if (shoulder !== undefined && shoulder !== this.lastShoulderSelector && this.view !== 'FirstPerson')
      this.shoulder = shoulder;
    this.lastShoulderSelector = shoulder;
    state.shoulder = this.shoulder;
    state.overlay = overlay ?? this.settings.overlay;

    const isOverruled = this.view === 'FirstPerson' && this.desiredRotation === 'VelocityDirection';
    state.viewMode = this.view;
    if (aim) state.rotationMode = 'Aiming';
    else state.rotationMode = isOverruled ? 'LookingDirection' : this.desiredRotation;
  }
}
