import type { Part } from './catalog.js';

export interface PartEntry extends Part {
  readonly handle: number;
}

/** All that a replica is sent for one tick. A handle is in one of the lists at the most. */
export interface PartsBatch {
  readonly remove: readonly number[];
  readonly add: readonly PartEntry[];
  readonly change: readonly PartEntry[];
}

/**
 * Gathers a tick's edits into their net effect. A replica takes removals first, so an add and its removal must cancel
 * here: sent as they came, they would leave the part on.
 */
export class PartsLog {
  readonly #removed: number[] = [];
  readonly #added = new Map<number, PartEntry>();
  readonly #changed = new Map<number, PartEntry>();

  add(entry: PartEntry): void {
    this.#added.set(entry.handle, entry);
  }

  change(entry: PartEntry): void {
    (this.#added.has(entry.handle) ? this.#added : this.#changed).set(entry.handle, entry);
  }

  remove(handle: number): void {
    this.#changed.delete(handle);
    if (!this.#added.delete(handle)) this.#removed.push(handle);
  }

  /** Ends the batch. There is none if the list is as it was. */
  take(): PartsBatch | undefined {
    if (this.#removed.length + this.#added.size + this.#changed.size === 0) return undefined;
    const batch = {
      remove: this.#removed.splice(0),
      add: [...this.#added.values()],
      change: [...this.#changed.values()],
    };
    this.#added.clear();
    this.#changed.clear();
    return batch;
  }
}
