export const SEVERITIES = ['error', 'warning', 'note'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** One thing that is wrong. Every field is always there, and null where it does not apply. */
export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly file: string;
  readonly clip: string | null;
  readonly bone: string | null;
  /** The curve, marker or event that it is about. */
  readonly item: string | null;
  /** The clip's own glTF time, in seconds. */
  readonly time: number | null;
  readonly value: number | null;
  readonly limit: number | null;
  /** Of the value and the limit. */
  readonly unit: string | null;
  /** What is wrong and what to do about it, complete in itself. */
  readonly message: string;
  /** The end of the message, which says what to do. */
  readonly remedy: string;
}

/** A rule that should have judged a clip or a file and could not. It has not passed. */
export interface Unevaluated {
  readonly rule: string;
  readonly file: string;
  readonly clip: string | null;
  readonly reason: string;
}
