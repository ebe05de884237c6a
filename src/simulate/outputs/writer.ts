import type { Observer } from '../driver.js';

/** Writes one output of a run. */
export interface OutputWriter extends Observer {
  /** Writes what is left when the run has ended, and returns anything that the user should know. */
  finish(): readonly string[];
}
