import { clamp, lerp, saturate, wrapDegrees } from './scalar.js';

/** Nearer than this a value lands on its goal, so that it does come to rest. */
const SNAP = 1e-6;

/** Carries `value` from one range to another, and holds outside it. Either range may run downward. */
export function map(value: number, fromStart: number, fromEnd: number, toStart: number, toEnd: number): number {
  if (fromStart === fromEnd) return value < fromEnd ? toStart : toEnd;
  return lerp(toStart, toEnd, saturate((value - fromStart) / (fromEnd - fromStart)));
}

/** Closes `rate × dt` of the gap to `goal`, like Unreal's FInterpTo. A rate of 0 closes all of it. */
export function ease(value: number, goal: number, rate: number, dt: number): number {
  if (dt === 0) return value;
  if (rate <= 0) return goal;
  const next = lerp(value, goal, saturate(rate * dt));
  return Math.abs(goal - next) < SNAP ? goal : next;
}

/** `ease` the short way round. */
export function easeAngle(degrees: number, goalDegrees: number, rate: number, dt: number): number {
  if (dt === 0) return degrees;
  const gap = wrapDegrees(goalDegrees - degrees);
  const turn = ease(0, gap, rate, dt);
  return wrapDegrees(turn === gap ? goalDegrees : degrees + turn);
}

/** Turns the short way round at a steady rate. A rate of 0 arrives at once. */
export function stepAngle(degrees: number, goalDegrees: number, degreesPerSecond: number, dt: number): number {
  if (dt === 0) return degrees;
  const gap = wrapDegrees(goalDegrees - degrees);
  const most = degreesPerSecond * dt;
  return wrapDegrees(most <= 0 || Math.abs(gap) < most + SNAP ? goalDegrees : degrees + clamp(gap, -most, most));
}
