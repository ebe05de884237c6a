import { cachedPose, type Graph, type PoseNode } from '../../graph/index.js';
import type { AdditiveSpace, Pose } from '../../pose/pose.js';

/** Something that was built once for each layer set, and which of them is linked. */
export class Linker<Layers> {
  readonly all: readonly Layers[];
  private readonly link: Link;

  constructor(link: Link, all: readonly Layers[]) {
    this.link = link;
    this.all = all;
  }

  get index(): number {
    return this.link.index;
  }

  get linked(): Layers {
    return this.all[this.link.index];
  }

  map<Next>(build: (layers: Layers) => Next): Linker<Next> {
    return new Linker(this.link, this.all.map(build));
  }
}

/** The index of the linked set. */
export interface Link {
  readonly index: number;
}

/** Shows one of its children, and cuts between them. */
export class SwitchNode implements PoseNode {
  readonly children: readonly PoseNode[];
  readonly additive: AdditiveSpace | undefined;
  index: number;

  constructor(children: readonly PoseNode[], index: number) {
    this.children = children;
    this.additive = children[0].additive;
    this.index = index;
  }

  reset(): void {
    this.children[this.index].reset();
  }

  update(weight: number, dt: number): void {
    this.children[this.index].update(weight, dt);
  }

  evaluate(out: Pose): void {
    this.children[this.index].evaluate(out);
  }
}

class LinkedStage extends SwitchNode {
  private readonly link: Link;

  constructor(stages: Linker<PoseNode>) {
    super(stages.all, stages.index);
    this.link = stages;
  }

  override update(weight: number, dt: number): void {
    if (this.index !== this.link.index) {
      this.index = this.link.index;
      this.reset();
    }
    super.update(weight, dt);
  }
}

/** A stage of the pose that each set builds for itself, over one shared source. */
export function linkedStage<Layer>(
  graph: Graph,
  name: string,
  linker: Linker<Layer>,
  source: PoseNode,
  build: (layer: Layer, source: PoseNode) => PoseNode,
): PoseNode {
  const cache = cachedPose(graph, name, source);
  const stages = graph.variants(linker.all, (layer) => build(layer, cache.reader()));
  return new LinkedStage(new Linker(linker, stages));
}
