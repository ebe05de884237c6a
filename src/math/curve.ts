import { interpolate, lastIndexAtOrBefore } from './series.js';

/** A named value over time. It holds its end values outside its keys. */
export interface Curve {
  readonly unit?: string;
  readonly interpolation: 'LINEAR' | 'STEP';
  /** Seconds, ascending. */
  readonly times: readonly number[];
  readonly values: readonly number[];
}

/** The value at `time`. A missing or empty curve reads 0. */
export function curveValueAt(curve: Curve | undefined, time: number): number {
  if (!curve || curve.times.length === 0) return 0;
  if (curve.interpolation === 'LINEAR') return interpolate(curve.times, curve.values, time);
  return curve.values[Math.max(0, lastIndexAtOrBefore(curve.times, time))];
}

export function linearCurve(times: readonly number[], values: readonly number[], unit?: string): Curve {
  return { ...(unit ? { unit } : {}), interpolation: 'LINEAR', times, values };
}

/** A step curve with a key only where the value changes. */
export function stepCurve(times: readonly number[], values: readonly number[]): Curve {
  const changes = (_: number, i: number): boolean => i === 0 || values[i] !== values[i - 1];
  return { interpolation: 'STEP', times: times.filter(changes), values: values.filter(changes) };
}
