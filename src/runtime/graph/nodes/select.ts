import { lerp } from '../../../math/scalar.js';
import type { Graph } from '../graph.js';
import type { PoseNode } from '../node.js';
import { type BlendShape, blendShape, type Shape } from '../shapes.js';
import { BlendNode } from './blends.js';

export interface SelectCase<Key> {
  /** The case without a key takes every unlisted value. If all have one, the first does. */
  readonly key?: Key;
  readonly node: PoseNode;
  /** How long it takes to blend in from nothing. 0 unless given. */
  readonly blendSeconds?: number;
}

export interface SelectOptions {
  readonly shape?: BlendShape;
  /** Starts a case over when it is chosen at weight 0. Otherwise its clocks go on from where they paused. */
  readonly restart?: boolean;
}

class Select<Key> extends BlendNode {
  private readonly key: () => Key;
  private readonly cases: readonly SelectCase<Key>[];
  private readonly fallback: number;
  private readonly shape: Shape;
  private readonly restarts: boolean;
  private readonly startWeights: Float64Array;
  private chosen = -1;
  private elapsed = 0;
  private duration = 0;

  constructor(graph: Graph, key: () => Key, cases: readonly SelectCase<Key>[], options: SelectOptions) {
    super(
      graph,
      cases.map(({ node }) => node),
    );
    if (cases.length === 0) throw new Error('A select needs a case.');
    this.key = key;
    this.cases = cases;
    this.fallback = Math.max(
      0,
      cases.findIndex((entry) => entry.key === undefined),
    );
    this.shape = blendShape(options.shape);
    this.restarts = options.restart ?? false;
    this.startWeights = new Float64Array(cases.length);
  }

  override reset(): void {
    super.reset();
    this.chosen = -1;
  }

  protected weigh(dt: number): void {
    const { weights, startWeights } = this;
    const chosen = this.choose();
    if (chosen !== this.chosen) {
      const isFirst = this.chosen < 0;
      if (this.restarts && !isFirst && weights[chosen] === 0) this.children[chosen].reset();
      this.duration = isFirst ? 0 : (this.cases[chosen].blendSeconds ?? 0) * (1 - weights[chosen]);
      this.elapsed = 0;
      this.chosen = chosen;
      startWeights.set(weights);
    }
    this.elapsed += dt;
    const progress = this.elapsed < this.duration ? this.shape(this.elapsed / this.duration) : 1;
    for (let i = 0; i < weights.length; i++) weights[i] = lerp(startWeights[i], i === chosen ? 1 : 0, progress);
  }

  private choose(): number {
    const key = this.key();
    for (let i = 0; i < this.cases.length; i++) if (this.cases[i].key === key) return i;
    return this.fallback;
  }
}

/** Cross-fades to the case that `key` names. The first update snaps. */
export function select<Key>(
  graph: Graph,
  key: () => Key,
  cases: readonly SelectCase<Key>[],
  options: SelectOptions = {},
): PoseNode {
  return new Select(graph, key, cases, options);
}
