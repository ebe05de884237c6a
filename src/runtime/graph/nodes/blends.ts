import type { PoseArena } from '../../pose/jobs.js';
import type { AdditiveSpace, Pose } from '../../pose/pose.js';
import type { Graph } from '../graph.js';
import { kindOfNodes } from '../kinds.js';
import { IRRELEVANT_WEIGHT, type PoseNode, read, type Value } from '../node.js';
import { type Alpha, AlphaInput } from './alpha.js';

/** Scales weights to sum to 1, leaving out the irrelevant ones. With nothing to scale they are all 0. */
export function normalizeWeights(weights: Float64Array): void {
  let total = 0;
  for (let i = 0; i < weights.length; i++) if (weights[i] > 0 && Number.isFinite(weights[i])) total += weights[i];
  let kept = 0;
  for (let i = 0; i < weights.length; i++) {
    if (weights[i] > total * IRRELEVANT_WEIGHT && weights[i] <= total) kept += weights[i];
    else weights[i] = 0;
  }
  if (kept > 0) for (let i = 0; i < weights.length; i++) weights[i] /= kept;
}

/** Blends by weights that sum to 1, evaluating only the sources that have one. False when none has. */
export function blendSources(
  arena: PoseArena,
  out: Pose,
  sources: readonly Pick<PoseNode, 'evaluate'>[],
  weights: Float64Array,
): boolean {
  let first = -1;
  let isBlended = false;
  for (let i = 0; i < sources.length; i++) {
    if (weights[i] === 0) continue;
    if (first < 0) {
      first = i;
      sources[i].evaluate(out);
      continue;
    }
    if (!isBlended) arena.scale(out, weights[first]);
    isBlended = true;
    const pose = arena.borrow();
    sources[i].evaluate(pose);
    arena.accumulate(out, pose, weights[i]);
    arena.giveBack();
  }
  if (isBlended) arena.normalize(out);
  return first >= 0;
}

/** A node that blends its children by the weights that `weigh` writes. */
export abstract class BlendNode implements PoseNode {
  readonly children: readonly PoseNode[];
  readonly additive?: AdditiveSpace;
  protected readonly weights: Float64Array;
  protected readonly arena: PoseArena;

  constructor(graph: Graph, children: readonly PoseNode[]) {
    this.arena = graph.arena;
    this.children = children;
    this.additive = kindOfNodes(children);
    this.weights = new Float64Array(children.length);
  }

  reset(): void {
    for (let i = 0; i < this.children.length; i++) this.children[i].reset();
  }

  update(weight: number, dt: number): void {
    const { children, weights } = this;
    this.weigh(dt);
    normalizeWeights(weights);
    for (let i = 0; i < children.length; i++) if (weights[i] > 0) children[i].update(weight * weights[i], dt);
  }

  evaluate(out: Pose): void {
    if (blendSources(this.arena, out, this.children, this.weights)) return;
    if (this.additive) this.arena.setNeutral(out);
    else this.arena.setRest(out);
  }

  protected abstract weigh(dt: number): void;
}

class Mix extends BlendNode {
  private readonly alpha: AlphaInput;

  constructor(graph: Graph, a: PoseNode, b: PoseNode, alpha: Alpha) {
    super(graph, [a, b]);
    this.alpha = new AlphaInput(alpha);
  }

  override reset(): void {
    super.reset();
    this.alpha.reset();
  }

  override evaluate(out: Pose): void {
    const { arena, children, weights } = this;
    children[weights[0] > 0 ? 0 : 1].evaluate(out);
    if (weights[0] === 0 || weights[1] === 0) return;
    const other = arena.borrow();
    children[1].evaluate(other);
    arena.mix(out, out, other, weights[1]);
    arena.giveBack();
  }

  protected weigh(dt: number): void {
    this.alpha.update(dt);
    this.weights[0] = 1 - this.alpha.value;
    this.weights[1] = this.alpha.value;
  }
}

type WeightedNode = readonly [node: PoseNode, weight: Value];

class MultiBlend extends BlendNode {
  private readonly inputs: readonly Value[];

  constructor(graph: Graph, inputs: readonly WeightedNode[]) {
    super(
      graph,
      inputs.map(([node]) => node),
    );
    this.inputs = inputs.map(([, weight]) => weight);
  }

  protected weigh(): void {
    for (let i = 0; i < this.inputs.length; i++) this.weights[i] = read(this.inputs[i]);
  }
}

/** `alpha` 0 gives `a` and 1 gives `b`. */
export function mix(graph: Graph, a: PoseNode, b: PoseNode, alpha: Alpha): PoseNode {
  return new Mix(graph, a, b, alpha);
}

/** Weights are shares of their sum, and negative ones count as 0. With no weight it gives the rest pose. */
export function multiBlend(graph: Graph, inputs: readonly WeightedNode[]): PoseNode {
  return new MultiBlend(graph, inputs);
}

/** The rest pose with no curves or, given a space, the additive that changes nothing. */
export function restPose({ arena }: Graph, additive?: AdditiveSpace): PoseNode {
  return {
    children: [],
    additive,
    reset() {},
    update() {},
    evaluate: (out) => (additive ? arena.setNeutral(out) : arena.setRest(out)),
  };
}
