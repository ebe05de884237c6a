import { type Graph, IRRELEVANT_WEIGHT, type PoseNode, slot } from '../../graph/index.js';
import type { Pose } from '../../pose/pose.js';

const LAYER_GROUP = 'Layering override';

/** A slot over a pose that is already at hand. While nothing plays in it, it is neither updated nor evaluated. */
export class LayerSlot {
  /** The weight of all that plays in it, and that of the full poses which keep the aim. */
  weight = 0;
  aimedWeight = 0;
  readonly node: PoseNode;
  private readonly graph: Graph;
  private readonly name: string;

  constructor(graph: Graph, name: string, source: Pose) {
    const held = { children: [], reset() {}, update() {}, evaluate: (out: Pose) => graph.arena.copy(out, source) };
    this.graph = graph;
    this.name = name;
    this.node = slot(graph, name, held, { group: LAYER_GROUP });
  }

  get isPlaying(): boolean {
    return this.weight > IRRELEVANT_WEIGHT;
  }

  update(weight: number, dt: number): void {
    const { montages } = this.graph;
    let isThere = false;
    this.weight = this.aimedWeight = 0;
    for (let i = 0; i < montages.count; i++) {
      const playback = montages.at(i);
      const track = playback.montage.trackFor(this.name);
      if (!track) continue;
      isThere = true;
      this.weight = Math.min(1, this.weight + playback.weight);
      if (playback.montage.keepsAim && !track.clip.additive)
        this.aimedWeight = Math.min(1, this.aimedWeight + playback.weight);
    }
    if (isThere) this.node.update(weight, dt);
  }
}
