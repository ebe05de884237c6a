import { BUTTONS, type Button, type Controls, type Selector } from './controls.js';
import type { ActionState } from './mapper.js';
import type { Ability } from './scheme.js';

/** What the keys ask for on one tick, on top of the controls that last. */
export class Intent {
  readonly move = new Float64Array(2);
  /** Yaw and pitch. */
  readonly turnDegrees = new Float64Array(2);
  /** Indexed as `BUTTONS` is. */
  readonly held = new Uint8Array(BUTTONS.length);

  clear(): void {
    this.move.fill(0);
    this.turnDegrees.fill(0);
    this.held.fill(0);
  }

  hold(button: Button): void {
    this.held[BUTTONS.indexOf(button)] = 1;
  }
}

export interface HandlerContext {
  readonly intent: Intent;
  /** Toggles and selectors, which keep their values. A recording's named actions set these too. */
  readonly lasting: Controls;
  /** All that was asked for on the tick before. */
  readonly previous: Readonly<Controls>;
  readonly dt: number;
  /** A value that the character reports, by its column's name, as the tick before left it. */
  read(name: string): unknown;
}

/** It is called on every tick on which a config binds an action to its tag. */
export type Handler = (action: ActionState) => void;
/** A handler may keep state, so each run makes its own. */
export type HandlerMaker = (context: HandlerContext) => Handler;

export const move: HandlerMaker =
  ({ intent }) =>
  ({ value }) => {
    intent.move[0] += value[0];
    intent.move[1] += value[1];
  };

/** The action is in degrees. */
export const lookByMouse: HandlerMaker =
  ({ intent }) =>
  ({ value }) => {
    intent.turnDegrees[0] += value[0];
    intent.turnDegrees[1] += value[1];
  };

/** The action is in degrees a second. */
export const lookByStick: HandlerMaker =
  ({ intent, dt }) =>
  ({ value }) => {
    intent.turnDegrees[0] += value[0] * dt;
    intent.turnDegrees[1] += value[1] * dt;
  };

export const autoRun: HandlerMaker = ({ intent }) => {
  let isOn = false;
  return ({ isStarted }) => {
    if (isStarted) isOn = !isOn;
    if (isOn) intent.move[1] += 1;
  };
};

export function abilityHandler(ability: Ability): HandlerMaker {
  if (typeof ability === 'string') {
    return ({ intent }) =>
      ({ isTriggered }) => {
        if (isTriggered) intent.hold(ability);
      };
  }
  const { toggle, ...given } = ability;
  // Choosing this mode leaves first person, even when it was the mode chosen before.
  const selectors: Partial<Pick<Controls, Selector>> =
    given.rotationMode === 'VelocityDirection' ? { viewMode: 'ThirdPerson', ...given } : given;
  return ({ lasting }) =>
    ({ isStarted }) => {
      if (!isStarted) return;
      if (toggle) lasting[toggle] = !lasting[toggle];
      Object.assign(lasting, selectors);
    };
}
