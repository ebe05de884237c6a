/** Each metric's unit. For all of them 0 is best. */
export const METRIC_UNITS = {
  footSlide: 'm/s',
  footSlideShare: 'ratio',
  footSlideDistance: 'm',
  floorPenetration: 'm',
  posePop: 'deg',
  ikShortfall: 'm',
  legCrossing: 'm',
  stateFlicker: 'changes',
} as const;
export type MetricName = keyof typeof METRIC_UNITS;
export const METRIC_NAMES = Object.keys(METRIC_UNITS) as MetricName[];

/** The figures that every metric has. All are 0 when it has no samples. */
export const METRIC_FIELDS = ['worst', 'median', 'p95', 'count'] as const;
export type MetricField = (typeof METRIC_FIELDS)[number];

export interface ClipWeight {
  readonly name: string;
  readonly weight: number;
}

/** Figures over one kind of sample, such as ticks in contact or pops, and the moment of the worst if it is above 0. */
export interface Metric extends Readonly<Record<MetricField, number>> {
  readonly unit: string;
  /** Seconds. */
  readonly time?: number;
  readonly joint?: string;
  /** In place of `joint`, for `stateFlicker`. */
  readonly machine?: string;
  /** Whole poses and then additives, each heaviest first. */
  readonly clips?: readonly ClipWeight[];
}

export type Metrics = Readonly<Record<MetricName, Metric>>;
