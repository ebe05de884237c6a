import { round } from '../../math/scalar.js';
import { cheapest } from '../../math/series.js';
import { DECIMALS, type TimelineSpan } from '../summary.js';

export const MOST_SPANS = 200;

/** Counts ticks by state. */
type Ticks = Map<string, number>;

interface Span {
  length: number;
  readonly ticks: Ticks;
}

function addTo(ticks: Ticks, state: string, amount: number): void {
  ticks.set(state, (ticks.get(state) ?? 0) + amount);
}

/** The states of a run in order, in bounded memory. */
export class Timeline {
  readonly #spans: Span[] = [];
  readonly #totals: Ticks = new Map();
  #state = '';
  #length = 0;

  /** One more tick, which ended in `state`. */
  add(state: string): void {
    if (state !== this.#state) this.#closeSpan();
    this.#state = state;
    this.#length++;
  }

  /** For when the run has ended. */
  results(dt: number): { states: Record<string, number>; timeline: TimelineSpan[] } {
    this.#closeSpan();
    const timeline: TimelineSpan[] = [];
    let end = 0;
    for (const { length, ticks } of this.#spans) {
      const [state] = cheapest(ticks, ([, amount]) => -amount) ?? [''];
      const from = timeline.at(-1)?.state === state ? timeline.pop()?.from : undefined;
      timeline.push({ state, from: from ?? round(end * dt, DECIMALS), to: round((end + length) * dt, DECIMALS) });
      end += length;
    }
    const states = [...this.#totals].map(([state, ticks]) => [state, round(ticks * dt, DECIMALS)]);
    return { states: Object.fromEntries(states), timeline };
  }

  #closeSpan(): void {
    if (this.#length === 0) return;
    addTo(this.#totals, this.#state, this.#length);
    this.#spans.push({ length: this.#length, ticks: new Map([[this.#state, this.#length]]) });
    this.#length = 0;
    if (this.#spans.length > MOST_SPANS) this.#mergeShortestPair();
  }

  #mergeShortestPair(): void {
    const spans = this.#spans;
    let first = 0;
    for (let i = 1; i + 1 < spans.length; i++) {
      if (spans[i].length + spans[i + 1].length < spans[first].length + spans[first + 1].length) first = i;
    }
    const [second] = spans.splice(first + 1, 1);
    spans[first].length += second.length;
    for (const [state, amount] of second.ticks) addTo(spans[first].ticks, state, amount);
  }
}
