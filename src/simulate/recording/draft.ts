import { InputError, located, quote } from '../../errors.js';
import type { Controls } from '../../runtime/input/controls.js';
import { count } from '../../text.js';
import { type Expectation, type ExpectationEntry, toExpectation } from '../expect/expectation.js';
import { PAIRS } from './actions.js';
import { type MontageCue, type MontageEntry, toMontageCue } from './montage.js';
import type { Input, Recording } from './recording.js';
import type { Header } from './schema.js';
import { DEFAULT_FPS } from './time.js';

/** Long enough to see what the last input did. */
const TAIL_SECONDS = 1;

/** Gathers a recording piece by piece, with the checks that all formats share. */
export class RecordingDraft {
  readonly #header: Omit<Header, 'expect'> = {};
  readonly #inputs: Input[] = [];
  readonly #montages: MontageCue[] = [];
  readonly #expectations: Expectation[] = [];

  /** `linePrefix` comes before the JSON path in the messages about its expectations. */
  addHeader({ expect = [], ...fields }: Header, linePrefix = ''): void {
    for (const [name, value] of Object.entries(fields)) {
      const earlier = this.#header[name as keyof typeof fields];
      if (earlier !== undefined && JSON.stringify(earlier) !== JSON.stringify(value)) {
        throw new InputError(`${quote(name)} was ${JSON.stringify(earlier)} on an earlier line. Give it once.`);
      }
    }
    Object.assign(this.#header, fields);
    for (const [i, entry] of expect.entries())
      located(`expect[${i}]`, () => this.addExpectation(entry, `${linePrefix}expect[${i}]`));
  }

  addExpectation(entry: ExpectationEntry, place: string): void {
    this.#expectations.push(toExpectation(entry, place));
  }

  addInput(timeSeconds: number, controls: Partial<Controls>, overSeconds = 0): void {
    const before = this.#inputs.at(-1)?.timeSeconds ?? 0;
    if (timeSeconds < before) {
      throw new InputError(
        `time goes backwards, from ${before} s to ${timeSeconds} s. Put the inputs in order, with times that count from the start.`,
      );
    }
    if (overSeconds > 0 && PAIRS.look.every(({ control }) => controls[control] === undefined))
      throw new InputError(
        '"over" is the time that a look takes, and there is no "look" here. Add one, or drop "over".',
      );
    this.#inputs.push({ timeSeconds, overSeconds, controls });
  }

  /** It belongs to the input that was added last, which is at `inputPlace`. */
  addMontage(entry: MontageEntry, inputPlace: string): void {
    const { timeSeconds } = this.#inputs[this.#inputs.length - 1];
    this.#montages.push(located('montage', () => toMontageCue(entry, timeSeconds, `${inputPlace}: montage`)));
  }

  finish(): Recording {
    const { duration, fps = DEFAULT_FPS, start, world } = this.#header;
    const [inputs, expectations] = [this.#inputs, this.#expectations];
    if (duration === undefined && inputs.length + expectations.length === 0)
      throw new InputError('it has no input. Add some, or give a "duration" to stand still for.');
    const durationSeconds =
      duration ??
      Math.max(
        inputs.reduce((last, input) => Math.max(last, input.timeSeconds + input.overSeconds), 0) + TAIL_SECONDS,
        expectations.reduce((last, each) => Math.max(last, latestTimeOf(each)), 0),
      );
    const late = expectations.find((each) => latestTimeOf(each) > durationSeconds);
    if (late) {
      throw new InputError(
        `${late.place}: ${latestTimeOf(late)} s is after the recording ends, at ${durationSeconds} s. Raise "duration".`,
      );
    }
    const unplayed = inputs.filter(({ timeSeconds }) => timeSeconds > durationSeconds).length;
    return {
      durationSeconds,
      fps,
      start: { position: start?.position ?? [0, 0, 0], yawDegrees: start?.yaw ?? 0 },
      world,
      inputs,
      montages: this.#montages,
      expectations,
      notices:
        unplayed > 0
          ? [`It ends at ${durationSeconds} s, leaving ${count(unplayed, 'input')} unplayed. Raise "duration".`]
          : [],
    };
  }
}

function latestTimeOf({ fromSeconds, toSeconds }: Expectation): number {
  return toSeconds ?? fromSeconds ?? 0;
}
