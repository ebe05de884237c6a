import type { PoseArena } from '../../pose/jobs.js';
import type { AdditiveSpace, CurveOption, JointWeights, Pose } from '../../pose/pose.js';
import type { Graph } from '../graph.js';
import { kindOfNodes, requirePose } from '../kinds.js';
import { IRRELEVANT_WEIGHT, type PoseNode } from '../node.js';
import { type Alpha, AlphaInput } from './alpha.js';

export interface Layer {
  readonly node: PoseNode;
  readonly mask: JointWeights;
  /** 1 unless given. */
  readonly alpha?: Alpha;
}

export interface LayeredOptions {
  /** With `mesh`, the masked part keeps the layer's orientation however its parents turn. `local` unless given. */
  readonly rotationSpace?: AdditiveSpace;
  /** `override` unless given. */
  readonly curves?: CurveOption;
}

class Layered implements PoseNode {
  readonly children: readonly PoseNode[];
  readonly additive?: AdditiveSpace;
  private readonly arena: PoseArena;
  private readonly layers: readonly { node: PoseNode; mask: JointWeights; alpha: AlphaInput }[];
  private readonly rotationSpace: AdditiveSpace;
  private readonly curves: CurveOption;

  constructor(graph: Graph, base: PoseNode, layers: readonly Layer[], options: LayeredOptions) {
    this.arena = graph.arena;
    this.children = [base, ...layers.map(({ node }) => node)];
    this.layers = layers.map(({ node, mask, alpha = 1 }) => ({ node, mask, alpha: new AlphaInput(alpha) }));
    this.rotationSpace = options.rotationSpace ?? 'local';
    this.curves = options.curves ?? 'override';
    if (this.rotationSpace === 'mesh') for (const child of this.children) requirePose(child, 'a mesh-space layer');
    this.additive = kindOfNodes(this.children);
  }

  reset(): void {
    for (let i = 0; i < this.children.length; i++) this.children[i].reset();
    for (let i = 0; i < this.layers.length; i++) this.layers[i].alpha.reset();
  }

  update(weight: number, dt: number): void {
    this.children[0].update(weight, dt);
    for (let i = 0; i < this.layers.length; i++) {
      const { node, alpha } = this.layers[i];
      alpha.update(dt);
      if (alpha.value > IRRELEVANT_WEIGHT) node.update(weight * alpha.value, dt);
    }
  }

  evaluate(out: Pose): void {
    const { arena } = this;
    this.children[0].evaluate(out);
    let weightBeneath = 1;
    for (let i = 0; i < this.layers.length; i++) {
      const { node, alpha, mask } = this.layers[i];
      if (alpha.value <= IRRELEVANT_WEIGHT) continue;
      const pose = arena.borrow();
      node.evaluate(pose);
      arena.layerJoints(out, pose, alpha.value, mask, this.rotationSpace);
      arena.layerCurves(out, pose, alpha.value, mask, this.curves, weightBeneath);
      arena.giveBack();
      weightBeneath += alpha.value;
    }
  }
}

/** Mixes each layer in turn over the base, joint by joint, at its alpha times its mask. */
export function layered(
  graph: Graph,
  base: PoseNode,
  layers: readonly Layer[],
  options: LayeredOptions = {},
): PoseNode {
  return new Layered(graph, base, layers, options);
}
