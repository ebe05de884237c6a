import type { PoseArena } from '../../pose/jobs.js';
import type { AdditiveSpace, Pose } from '../../pose/pose.js';
import type { Graph } from '../graph.js';
import { requireAdditive, requirePose } from '../kinds.js';
import { IRRELEVANT_WEIGHT, type PoseNode } from '../node.js';
import { type Alpha, AlphaInput } from './alpha.js';

/** A node that folds its second input into its first. The second is irrelevant while `alpha` is 0. */
class Combine implements PoseNode {
  readonly children: readonly PoseNode[];
  readonly additive?: AdditiveSpace;
  private readonly arena: PoseArena;
  private readonly alpha: AlphaInput;
  private readonly operation: AdditiveSpace | 'subtract' | 'replace' | 'sum';

  constructor(
    graph: Graph,
    inputs: readonly [PoseNode, PoseNode],
    operation: Combine['operation'],
    alpha: Alpha,
    additive?: AdditiveSpace,
  ) {
    this.arena = graph.arena;
    this.children = inputs;
    this.operation = operation;
    this.alpha = new AlphaInput(alpha);
    this.additive = additive;
  }

  reset(): void {
    this.alpha.reset();
    this.children[0].reset();
    this.children[1].reset();
  }

  update(weight: number, dt: number): void {
    const { alpha, children } = this;
    alpha.update(dt);
    children[0].update(weight, dt);
    if (alpha.value > IRRELEVANT_WEIGHT) children[1].update(weight * alpha.value, dt);
  }

  evaluate(out: Pose): void {
    const { arena, alpha, children, operation } = this;
    children[0].evaluate(out);
    if (alpha.value <= IRRELEVANT_WEIGHT) return;
    const other = arena.borrow();
    children[1].evaluate(other);
    if (operation === 'replace') arena.copyCurves(out, other);
    else if (operation === 'sum') arena.addCurves(out, other);
    else if (operation === 'subtract') arena.subtract(out, out, other, this.additive as AdditiveSpace);
    else arena.applyAdditive(out, other, alpha.value, operation);
    arena.giveBack();
  }
}

/** Adds a difference in the space that it was made in. Giving `space` makes any other a load error. */
export function applyAdditive(
  graph: Graph,
  base: PoseNode,
  additive: PoseNode,
  alpha: Alpha = 1,
  space?: AdditiveSpace,
): PoseNode {
  requirePose(base, 'the base under an additive');
  return new Combine(graph, [base, additive], requireAdditive(additive, space), alpha);
}

/** The difference between two live poses, so that ordinary clips can be added. */
export function dynamicAdditive(graph: Graph, source: PoseNode, base: PoseNode, space: AdditiveSpace): PoseNode {
  requirePose(source, 'a dynamic additive');
  requirePose(base, 'a dynamic additive');
  return new Combine(graph, [source, base], 'subtract', 1, space);
}

/** The joints of `bones`, with the curves of `curves` in place of its own or added to them. */
export function mergeCurves(graph: Graph, bones: PoseNode, curves: PoseNode, mode: 'replace' | 'sum'): PoseNode {
  return new Combine(graph, [bones, curves], mode, 1, bones.additive);
}
