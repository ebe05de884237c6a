import { quote } from '../../../errors.js';
import type { Pose } from '../../pose/pose.js';
import type { Graph } from '../graph.js';
import { requirePose } from '../kinds.js';
import { IRRELEVANT_WEIGHT, type PoseNode } from '../node.js';
import type { MontageTrack } from './montage.js';

export interface SlotOptions {
  /** A montage stops the others in its group. Unless given, the slot is a group of its own. */
  readonly group?: string;
}

/** Passes `source` through until a montage plays in the slot of that name. */
export function slot(graph: Graph, name: string, source: PoseNode, { group }: SlotOptions = {}): PoseNode {
  requirePose(source, `the source of slot ${quote(name)}`);
  graph.montages.addSlot(name, group);
  return new Slot(graph, name, source);
}

/** What the update saw, since a later node may start or stop a montage before the evaluation. */
interface Shown {
  track: MontageTrack;
  seconds: number;
  weight: number;
}

class Slot implements PoseNode {
  readonly children: readonly PoseNode[];
  private readonly graph: Graph;
  private readonly name: string;
  private readonly source: PoseNode;
  private readonly shown: Shown[] = [];
  private count = 0;
  private sourceWeight = 1;
  private fullPoseCount = 0;

  constructor(graph: Graph, name: string, source: PoseNode) {
    this.graph = graph;
    this.name = name;
    this.source = source;
    this.children = [source];
  }

  reset(): void {
    this.source.reset();
  }

  update(weight: number, dt: number): void {
    const covered = this.collect(weight);
    for (let i = 0; i < this.count; i++) {
      const shown = this.shown[i];
      if (covered > 1 && !shown.track.clip.additive) shown.weight /= covered;
      this.graph.playing.add(
        shown.track.clip,
        Math.min(shown.seconds, shown.track.clip.duration),
        weight * shown.weight,
      );
    }
    this.sourceWeight = Math.max(0, 1 - covered);
    if (this.sourceWeight > IRRELEVANT_WEIGHT) this.source.update(weight * this.sourceWeight, dt);
  }

  evaluate(out: Pose): void {
    let isBegun = this.sourceWeight > IRRELEVANT_WEIGHT;
    if (isBegun) this.source.evaluate(out);
    if (this.count === 0) return;
    const { arena } = this.graph;
    const sampled = arena.borrow();
    if (isBegun && this.fullPoseCount > 0) arena.scale(out, this.sourceWeight);
    for (let i = 0; i < this.count; i++) {
      const { track, seconds, weight } = this.shown[i];
      if (track.clip.additive) continue;
      track.sampler.sample(isBegun ? sampled : out, seconds);
      if (isBegun) arena.accumulate(out, sampled, weight);
      else arena.scale(out, weight);
      isBegun = true;
    }
    if (this.fullPoseCount > 0) arena.normalize(out);
    for (let i = 0; i < this.count; i++) {
      const { track, seconds, weight } = this.shown[i];
      if (!track.clip.additive) continue;
      track.sampler.sample(sampled, seconds);
      arena.applyAdditive(out, sampled, weight, track.clip.additive);
    }
    arena.giveBack();
  }

  /** Notes the tracks that play here, and returns the weight of the full poses. */
  private collect(weightAbove: number): number {
    const { montages, isMuted } = this.graph;
    let covered = 0;
    this.count = this.fullPoseCount = 0;
    for (let i = 0; i < montages.count; i++) {
      const playback = montages.at(i);
      const track = playback.montage.trackFor(this.name);
      if (!track) continue;
      if (!isMuted) track.slotWeight = Math.max(track.slotWeight, weightAbove);
      const { weight } = playback;
      if (weight <= IRRELEVANT_WEIGHT) continue;
      if (this.count === this.shown.length) this.shown.push({ track, seconds: 0, weight });
      const shown = this.shown[this.count++];
      shown.track = track;
      shown.seconds = playback.seconds;
      shown.weight = weight;
      if (track.clip.additive) continue;
      covered += weight;
      this.fullPoseCount++;
    }
    return covered;
  }
}
