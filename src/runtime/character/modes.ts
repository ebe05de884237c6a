import type { Controls, RotationMode, ViewMode } from '../input/controls.js';
import type { CharacterSettings } from './settings.js';
import type { CharacterState } from './state.js';

/** Chooses the rotation and view modes. First person cannot go with VelocityDirection: the later choice wins. */
export class Modes {
  private desiredRotation: RotationMode;
  private view: ViewMode;
  private lastRotationSelector: RotationMode | undefined = undefined;
  private lastViewSelector: ViewMode | undefined = undefined;

  constructor(settings: CharacterSettings) {
    this.desiredRotation = settings.rotationMode;
    this.view = settings.viewMode;
  }

  refresh(state: CharacterState, { rotationMode, viewMode, aim }: Controls): void {
    if (rotationMode !== undefined && rotationMode !== this.lastRotationSelector) {
      this.desiredRotation = rotationMode;
      if (rotationMode === 'VelocityDirection') this.view = 'ThirdPerson';
    }
    if (viewMode !== undefined && viewMode !== this.lastViewSelector) this.view = viewMode;
    this.lastRotationSelector = rotationMode;
    this.lastViewSelector = viewMode;

    const isOverruled = this.view === 'FirstPerson' && this.desiredRotation === 'VelocityDirection';
    state.viewMode = this.view;
    if (aim) state.rotationMode = 'Aiming';
    else state.rotationMode = isOverruled ? 'LookingDirection' : this.desiredRotation;
  }
}
