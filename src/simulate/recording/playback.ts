import { wrapDegrees } from '../../math/scalar.js';
import { BUTTONS, type Controls, createControls, TRIGGERS } from '../../runtime/input/controls.js';
import { PAIRS, SELECTOR_NAMES } from './actions.js';
import type { Input, Recording } from './recording.js';
import { ticksUntil } from './time.js';

/** The controls that simply take the recording's latest value. */
const INSTANT = [...PAIRS.move.map(({ control }) => control), ...SELECTOR_NAMES, 'equip' as const];

/** Past this, a press and its release cancel out, so that a chattering button does not lag ever further. */
const MOST_CHANGES_WAITING = 3;

function copyControl<Name extends keyof Controls>(to: Controls, from: Controls, name: Name): void {
  to[name] = from[name];
}

/** An angle on its way to a target. It goes by the numbers as written, so 0 to 360 is a whole turn. */
class Sweep {
  #from: number;
  #to: number;
  #startSeconds = 0;
  #overSeconds = 0;

  constructor(degrees: number) {
    this.#from = degrees;
    this.#to = degrees;
  }

  aim(degrees: number | undefined, { timeSeconds, overSeconds }: Input): void {
    // A spreadsheet repeats the target on every row, which must not cut the sweep short.
    if (degrees === undefined || degrees === this.#to) return;
    this.#from = this.at(timeSeconds);
    this.#to = degrees;
    this.#startSeconds = timeSeconds;
    this.#overSeconds = overSeconds;
  }

  at(seconds: number): number {
    const elapsed = Math.max(0, seconds - this.#startSeconds);
    return elapsed >= this.#overSeconds
      ? this.#to
      : this.#from + ((this.#to - this.#from) * elapsed) / this.#overSeconds;
  }
}

/** Turns a recording into the controls of each tick. */
export class Playback {
  /** As they are at time 0, until `advance` is called. */
  readonly controls: Controls = createControls();
  readonly #inputs: readonly Input[];
  readonly #fps: number;
  /** As the recording has them, before short presses are stretched and the look is swept. */
  readonly #held: Controls = createControls();
  /** For each button, the changes that are still to be shown, one a tick. */
  readonly #changes = new Uint8Array(BUTTONS.length);
  readonly #yaw: Sweep;
  readonly #pitch = new Sweep(0);
  #next = 0;

  constructor({ inputs, start }: Pick<Recording, 'inputs' | 'start'>, fps: number) {
    this.#inputs = inputs;
    this.#fps = fps;
    this.#yaw = new Sweep(start.yawDegrees);
    this.#take(0);
    Object.assign(this.controls, this.#held);
    BUTTONS.forEach((button, i) => {
      // A trigger that is down at time 0 must still become true on the first tick.
      if (TRIGGERS.includes(button)) this.controls[button] = false;
      else if (this.controls[button]) this.#changes[i] = 0;
    });
    this.#look(0);
  }

  /** Sets `controls` for the tick that ends at `tick / fps`. Ticks count from 1. */
  advance(tick: number): void {
    const { controls } = this;
    const held = this.#held;
    this.#take(tick - 1);
    for (let i = 0; i < BUTTONS.length; i++) {
      if (this.#changes[i] === 0) continue;
      controls[BUTTONS[i]] = !controls[BUTTONS[i]];
      this.#changes[i]--;
    }
    for (let i = 0; i < INSTANT.length; i++) copyControl(controls, held, INSTANT[i]);
    this.#look(tick / this.#fps);
  }

  #take(ticksRun: number): void {
    const inputs = this.#inputs;
    while (this.#next < inputs.length && ticksUntil(inputs[this.#next].timeSeconds, this.#fps) <= ticksRun) {
      const input = inputs[this.#next++];
      for (let i = 0; i < BUTTONS.length; i++) {
        const isDown = input.controls[BUTTONS[i]];
        if (isDown === undefined || isDown === this.#held[BUTTONS[i]]) continue;
        this.#changes[i] += this.#changes[i] < MOST_CHANGES_WAITING ? 1 : -1;
      }
      Object.assign(this.#held, input.controls);
      this.#yaw.aim(input.controls.lookYawDegrees, input);
      this.#pitch.aim(input.controls.lookPitchDegrees, input);
    }
  }

  #look(seconds: number): void {
    this.controls.lookYawDegrees = wrapDegrees(this.#yaw.at(seconds));
    this.controls.lookPitchDegrees = this.#pitch.at(seconds);
  }
}
