import { ease, map } from '../../../math/ease.js';
import { clamp, saturate } from '../../../math/scalar.js';
import { read, type Value } from '../node.js';

/** A value that is mapped, clamped and smoothed, in that order. */
export interface ShapedAlpha {
  readonly value: Value;
  /** From the first range to the second, holding outside. */
  readonly map?: readonly [fromStart: number, fromEnd: number, toStart: number, toEnd: number];
  readonly clamp?: readonly [low: number, high: number];
  /** Easing rates, a second. It starts on its target. */
  readonly smooth?: readonly [rising: number, falling: number];
}

export type Alpha = Value | ShapedAlpha;

/** One node's alpha, with its smoothing state. */
export class AlphaInput {
  /** From 0 to 1, as of the last update. */
  value = 0;
  private readonly source: Value;
  private readonly map: ShapedAlpha['map'];
  private readonly clamp: ShapedAlpha['clamp'];
  private readonly smooth: ShapedAlpha['smooth'];
  private stored = 0;
  private isStarted = false;

  constructor(alpha: Alpha) {
    const shaped = typeof alpha === 'object' ? alpha : { value: alpha };
    this.source = shaped.value;
    this.map = shaped.map;
    this.clamp = shaped.clamp;
    this.smooth = shaped.smooth;
  }

  reset(): void {
    this.isStarted = false;
  }

  update(dt: number): void {
    const { map: range, clamp: bounds, smooth } = this;
    let goal = read(this.source) || 0;
    if (range) goal = map(goal, range[0], range[1], range[2], range[3]);
    if (bounds) goal = clamp(goal, bounds[0], bounds[1]);
    const eases = smooth && this.isStarted && Number.isFinite(this.stored);
    this.stored = eases ? ease(this.stored, goal, smooth[goal > this.stored ? 0 : 1], dt) : goal;
    this.isStarted = true;
    this.value = saturate(this.stored || 0);
  }
}
