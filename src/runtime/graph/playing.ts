import type { CompiledClip } from '../pose/compiled-clip.js';

export interface PlayingClip {
  clip: CompiledClip;
  seconds: number;
  /** The product of the blend weights above it. */
  weight: number;
  /** Its node takes it round and round, whether or not it closes. */
  loop: boolean;
}

/** The clips that make up this tick's pose. Records are reused. */
export class PlayingClips {
  count = 0;
  private readonly records: PlayingClip[] = [];

  at(index: number): Readonly<PlayingClip> {
    return this.records[index];
  }

  add(clip: CompiledClip, seconds: number, weight: number, loop = false): void {
    if (this.count === this.records.length) this.records.push({ clip, seconds, weight, loop });
    const record = this.records[this.count++];
    record.clip = clip;
    record.seconds = seconds;
    record.weight = weight;
    record.loop = loop;
  }
}
