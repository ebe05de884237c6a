import type { Runtime } from '../../runtime/runtime.js';
import type { Gauge } from './gauge.js';
import type { Moment } from './moment.js';
import { Episode, type Tallies } from './tally.js';

/** A stay of up to a tenth of a second, with room for rounding. */
const BRIEF_SECONDS = 0.1001;

interface Watch {
  readonly burst: Episode;
  /** The state before the present one. */
  left: string | undefined;
  enteredSeconds: number;
}

/** State flicker: a machine goes back to the state that it has only just left. A burst counts its changes. */
export class FlickerGauge implements Gauge {
  readonly #watches: ReadonlyMap<string | undefined, Watch>;

  constructor(tallies: Tallies, { graph }: Runtime) {
    this.#watches = new Map(
      graph.machines.map(({ name }) => [
        name,
        { burst: new Episode(tallies.stateFlicker), left: undefined, enteredSeconds: 0 },
      ]),
    );
  }

  measure({ graph: { events } }: Runtime, now: Moment): void {
    for (let i = 0; i < events.count; i++) {
      const { type, machine = '', from, to } = events.at(i);
      const watch = type === 'transition' ? this.#watches.get(machine) : undefined;
      if (!watch) continue;
      const isFlicker = to === watch.left && now.timeSeconds - watch.enteredSeconds <= BRIEF_SECONDS;
      // The first return also shows that the change before it was part of the burst.
      if (isFlicker && !watch.burst.isOpen) watch.burst.add(1, machine, now);
      if (isFlicker) watch.burst.add(1, machine, now);
      else watch.burst.close();
      watch.left = from;
      watch.enteredSeconds = now.timeSeconds;
    }
  }

  finish(): void {
    for (const { burst } of this.#watches.values()) burst.close();
  }
}
