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

/** Something that a bake would add or change. */
export interface Problem {
  /** Absent when it concerns the whole file. */
  readonly clip?: string;
  /** The name of a curve, marker, event, bone or declaration. Absent when it concerns the whole clip. */
  readonly item?: string;
  readonly state: 'missing' | 'stale';
  readonly message: string;
}

export interface FileReport {
  readonly input: string;
  /** Absent in a dry run. */
  readonly output?: string;
  /** `stale` when a check found problems. */
  readonly status: 'done' | 'stale' | 'failed';
  /** Nothing had changed, so this is the report of an earlier run. */
  readonly cached?: true;
  /** Only from a check. */
  readonly problems?: readonly Problem[];
  readonly error?: string;
  readonly notices: readonly string[];
  readonly clips: readonly ClipReport[];
}

export function emptyClipReport(name: string): ClipReport {
  return { name, status: 'skipped', curves: [], markers: [], events: [], edits: [], kept: [], skips: [], warnings: [] };
}
