import { fingerprint, isStale } from '../analysis/fingerprint.js';
import { Motion } from '../analysis/motion.js';
import type { Asset } from '../clip/asset.js';
import type { Clip, Declarations } from '../clip/clip.js';
import { rigOf } from '../clip/rig-of.js';
import { hasSoundKeys } from '../clip/soundness.js';
import type { Rig, RigOverrides } from '../rig/rig.js';

/** An asset while steps change it, with its rig and the analysis of each clip kept up to date. */
export class Workspace {
  #asset: Asset;
  #rig: Rig;
  readonly #overrides: RigOverrides | undefined;
  readonly #clips: Clip[];
  readonly #motions: Motion[] = [];

  constructor(asset: Asset, overrides?: RigOverrides) {
    this.#asset = asset;
    this.#overrides = overrides;
    this.#rig = rigOf(asset, overrides);
    this.#clips = [...asset.clips];
  }

  /** As it stands now. Later changes do not show in it. */
  get asset(): Asset {
    return { ...this.#asset, clips: [...this.#clips] };
  }

  get rig(): Rig {
    return this.#rig;
  }

  get clips(): readonly Clip[] {
    return this.#clips;
  }

  /** `declared` adds to what is stored with the clip. */
  motionOf(index: number, declared?: Declarations): Motion {
    const clip = this.#clips[index];
    const known = this.#motions[index] ?? new Motion(this.#rig, clip);
    this.#motions[index] = known.updated(this.#rig, clip, { ...clip.data.declared, ...declared });
    return this.#motions[index];
  }

  soundMotions(): Motion[] {
    return this.#clips.flatMap((clip, index) => (hasSoundKeys(clip) ? [this.motionOf(index)] : []));
  }

  /** For a change that leaves the motion as it is. */
  set(index: number, clip: Clip): void {
    this.#clips[index] = clip;
  }

  /**
   * Stores an edit of the clip at `index`, and returns where: in its place, or under another name as a copy.
   * Bakes that were up to date stay so, since their items were carried through the edit.
   */
  edit(index: number, edited: Clip, { removesMotion = false }: { removesMotion?: boolean } = {}): number {
    const before = this.motionOf(index);
    const namesake =
      edited.name === before.clip.name ? index : this.#clips.findIndex(({ name }) => name === edited.name);
    const target = namesake < 0 ? this.#clips.length : namesake;
    this.#clips[target] = edited;
    this.#refreshBakes(target, before, removesMotion);
    return target;
  }

  /** Takes on a skeleton with added bones, and the clips as they were adapted to it. */
  extend(asset: Asset): void {
    const before = this.#clips.map((_, index) => this.motionOf(index));
    this.#asset = asset;
    this.#rig = rigOf(asset, this.#overrides);
    asset.clips.forEach((clip, index) => {
      this.#clips[index] = clip;
      if (hasSoundKeys(clip)) this.#refreshBakes(index, before[index], false);
    });
  }

  #refreshBakes(index: number, before: Motion, removesMotion: boolean): void {
    const clip = this.#clips[index];
    const after = this.motionOf(index);
    const bakes = clip.data.bakes.map((record) => {
      if (!record.motion || isStale(before, record)) return record;
      const motion = isStale(after, record) ? fingerprint(after, record.motion.bones) : record.motion;
      return removesMotion || motion !== record.motion
        ? { ...record, motion, final: removesMotion || record.final }
        : record;
    });
    if (bakes.some((record, i) => record !== clip.data.bakes[i]))
      this.#clips[index] = { ...clip, data: { ...clip.data, bakes } };
  }
}
