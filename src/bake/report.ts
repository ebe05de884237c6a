/** What a modifier had to say about one clip. */
export interface Remark {
  readonly modifier: string;
  readonly message: string;
}

export interface ClipReport {
  name: string;
  /** `baked` when some step wrote to the clip, or found its work already done. */
  status: 'baked' | 'skipped';
  /** Why no step applied, for a skipped clip. */
  reason?: string;
  /** The names that were written. */
  curves: string[];
  markers: string[];
  events: string[];
  /** What the steps that edit the clip did to it. */
  edits: Remark[];
  /** Existing items that were left as they were. */
  kept: string[];
  /** The steps that chose the clip and could not work on it. */
  skips: Remark[];
  warnings: Remark[];
}

export interface FileReport {
  readonly input: string;
  /** Absent in a dry run. */
  readonly output?: string;
  readonly status: 'done' | 'failed';
  readonly error?: string;
  readonly notices: readonly string[];
  readonly clips: readonly ClipReport[];
}

export function emptyClipReport(name: string): ClipReport {
  return { name, status: 'skipped', curves: [], markers: [], events: [], edits: [], kept: [], skips: [], warnings: [] };
}
