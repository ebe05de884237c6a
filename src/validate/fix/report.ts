import type { Finding } from '../finding.js';

/** A finding that is gone. Its place and value are those from before the repair. */
export interface Repaired extends Finding {
  /** What was done to the clip. */
  readonly change: string;
}

/** A finding that is still there. */
export interface Unrepaired extends Finding {
  readonly reason: string;
}

export interface FixReport {
  readonly input: string;
  /** Absent in a dry run. */
  readonly output?: string;
  readonly status: 'done' | 'failed';
  readonly error?: string;
  readonly notices: readonly string[];
  readonly fixed: readonly Repaired[];
  readonly left: readonly Unrepaired[];
}
