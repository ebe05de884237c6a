import type { Pose } from '../pose/pose.js';
import type { Graph } from './graph.js';
import type { PoseNode } from './node.js';

export interface Snapshot extends PoseNode {
  /** Keeps the joints of a local pose, which is the graph's final one unless given. */
  save(pose?: Pose): void;
}

const savedPoses = new WeakMap<Graph, Map<string, Pose>>();

/** Replays the joints last saved under `name`, with no curves. Until then it gives the rest pose. */
export function snapshot(graph: Graph, name: string): Snapshot {
  const { arena } = graph;
  const byName = savedPoses.get(graph) ?? new Map<string, Pose>();
  const saved = byName.get(name) ?? arena.createPose();
  savedPoses.set(graph, byName.set(name, saved));
  return {
    children: [],
    save(pose = graph.pose) {
      arena.copy(saved, pose);
      arena.clearCurves(saved);
    },
    reset() {},
    update() {},
    evaluate(out) {
      arena.copy(out, saved);
    },
  };
}
