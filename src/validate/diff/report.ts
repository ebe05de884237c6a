/** How much two exports may differ and still count as the same. */
export interface Tolerances {
  /** Between the places of a bone in the scene. */
  readonly maxMillimeters: number;
  /** Between the rotations of a bone against its parent. */
  readonly maxDegrees: number;
  /** Between lengths, starts, and the times of markers, events and steps of curves. */
  readonly maxSeconds: number;
  /** Of a scale, of a full morph weight, and of the largest value of a curve. */
  readonly maxPercent: number;
}

export const DEFAULT_TOLERANCES: Tolerances = {
  maxMillimeters: 1,
  maxDegrees: 0.1,
  maxSeconds: 0.001,
  maxPercent: 0.5,
};

/** One way in which the second file is not the first. Every field is always there, and null where it does not apply. */
export interface Difference {
  readonly subject:
    | 'bone'
    | 'clip'
    | 'start'
    | 'duration'
    | 'position'
    | 'rotation'
    | 'scale'
    | 'channel'
    | 'curve'
    | 'marker'
    | 'event'
    | 'declaration';
  readonly change: 'added' | 'removed' | 'renamed' | 'changed';
  /** Clips and bones go by their names in the first file, if they are in it. */
  readonly clip: string | null;
  readonly bone: string | null;
  /** The channel, curve, marker, event or declaration, or after a renaming the new name. */
  readonly item: string | null;
  /** Where it is largest, in seconds from the clip's first key. */
  readonly time: number | null;
  readonly value: number | null;
  readonly limit: number | null;
  readonly unit: 'mm' | '°' | 's' | '%' | null;
  readonly message: string;
}

export interface DiffReport {
  /** Null for a file that only the other folder has. */
  readonly a: string | null;
  readonly b: string | null;
  readonly status: 'same' | 'different' | 'added' | 'removed' | 'failed';
  readonly error?: string;
  /** How many are in both files. */
  readonly clipCount: number;
  /** Over all of those, whether or not within the tolerances. */
  readonly largest: { readonly millimeters: number; readonly degrees: number };
  readonly differences: readonly Difference[];
}

type Details = Partial<Omit<Difference, 'subject' | 'change' | 'message'>>;

export function difference(
  subject: Difference['subject'],
  change: Difference['change'],
  message: string,
  { clip = null, bone = null, item = null, time = null, value = null, limit = null, unit = null }: Details = {},
): Difference {
  const [when, size] = [time, value].map((number) => (number === null ? null : Number(number.toPrecision(6))));
  return { subject, change, clip, bone, item, time: when, value: size, limit, unit, message };
}

/** A number as it reads in a message. */
export function shown(value: number, digits = 3): number {
  return Number(value.toPrecision(digits));
}
