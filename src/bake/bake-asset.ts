import { fingerprint, locomotionRoles } from '../analysis/fingerprint.js';
import { Motion } from '../analysis/motion.js';
import type { Asset } from '../clip/asset.js';
import type { Clip, Declarations } from '../clip/clip.js';
import { ITEM_KINDS } from '../clip/ownership.js';
import { rigOf } from '../clip/rig-of.js';
import { selectClips } from '../clip/select.js';
import { assertSoundKeys } from '../clip/soundness.js';
import { InputError, locate, NotApplicableError, quote } from '../errors.js';
import type { ModifierContext } from '../modifiers/modifier.js';
import type { Rig, RigOverrides } from '../rig/rig.js';
import { mergeOutput } from './merge.js';
import { type ClipReport, emptyClipReport } from './report.js';
import { mapFileOptions, type ResolvedStep } from './step.js';

export interface BakeSettings {
  /** Narrows every step to these clips. */
  readonly clips?: readonly string[];
  readonly rig?: RigOverrides;
  /** The files that the steps' options name, by path. */
  readonly sources?: ReadonlyMap<string, Asset>;
}

export interface BakeResult {
  readonly asset: Asset;
  readonly clips: ClipReport[];
  readonly notices: readonly string[];
}

/** Runs the steps in order over the clips that each one chooses. */
export function bakeAsset(asset: Asset, steps: readonly ResolvedStep[], settings: BakeSettings = {}): BakeResult {
  const bake = new Bake(asset, settings);
  // What any step declares holds for the earlier ones too, as it will on the next run, when it has been stored.
  for (const step of steps) bake.declare(step);
  for (const step of steps) bake.run(step);
  return bake.finish();
}

function declarationsOf({ options }: ResolvedStep): Declarations {
  return Object.fromEntries(
    ['fps', 'rateScale', 'loop'].flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])),
  );
}

class Bake {
  readonly #settings: BakeSettings;
  readonly #source: Asset;
  readonly #rig: Rig;
  readonly #clips: Clip[];
  readonly #motions: Motion[];
  /** Only for the clips that the settings choose. */
  readonly #reports = new Map<number, ClipReport>();

  constructor(asset: Asset, settings: BakeSettings) {
    this.#settings = settings;
    this.#source = asset;
    this.#clips = [...asset.clips];
    const chosen = selectClips(this.#names, settings.clips);
    asset.clips.forEach((clip, index) => {
      if (!chosen.includes(clip.name)) return;
      assertSoundKeys(asset.skeleton, clip);
      this.#reports.set(index, emptyClipReport(clip.name));
    });
    this.#rig = rigOf(asset, settings.rig);
    this.#motions = asset.clips.map((clip) => new Motion(this.#rig, clip));
  }

  get #names(): string[] {
    return this.#clips.map((clip) => clip.name);
  }

  #targetsOf({ step }: ResolvedStep): { index: number; report: ClipReport; isExact: boolean }[] {
    const selection = selectClips(this.#names, step.clips);
    return [...this.#reports]
      .filter(([index]) => selection.includes(this.#clips[index].name))
      .map(([index, report]) => ({ index, report, isExact: selection.isExact(report.name) }));
  }

  declare(step: ResolvedStep): void {
    const declared = declarationsOf(step);
    if (Object.keys(declared).length === 0) return;
    for (const { index } of this.#targetsOf(step)) {
      const clip = this.#clips[index];
      this.#clips[index] = { ...clip, data: { ...clip.data, declared: { ...clip.data.declared, ...declared } } };
    }
  }

  run(step: ResolvedStep): void {
    // Every clip of a step sees the others as the step found them.
    const current = { ...this.#source, clips: [...this.#clips] };
    const assetAt = (path: string | undefined): Asset =>
      path === undefined ? current : (this.#settings.sources?.get(path) ?? current);
    const modifier = step.modifier.name;
    for (const { index, report, isExact } of this.#targetsOf(step)) {
      try {
        this.#apply(step, index, report, { assetAt, warn: (message) => report.warnings.push({ modifier, message }) });
      } catch (error) {
        if (!(error instanceof NotApplicableError)) throw locate(`clip ${quote(report.name)}: ${modifier}`, error);
        if (isExact && !error.isHarmless) throw cannotApply(report.name, modifier, error.message);
        if (error.isHarmless) report.reason ??= error.message;
        else report.skips.push({ modifier, message: error.message });
      }
    }
  }

  #apply(step: ResolvedStep, index: number, report: ClipReport, context: ModifierContext): void {
    const { modifier, options } = step;
    const clip = this.#clips[index];
    const motion = this.#motions[index].updated(this.#rig, clip, { ...clip.data.declared, ...declarationsOf(step) });
    this.#motions[index] = motion;
    const output = modifier.bake(motion, options, context);
    const record = {
      modifier: modifier.name,
      // A file's name alone, so that the bytes do not depend on where the work was done.
      options: mapFileOptions(step, (path) => path.replace(/^.*[\\/]/, '')),
      motion: modifier.isAuthored ? undefined : fingerprint(motion, output.bones ?? locomotionRoles(this.#rig)),
    };
    const { data, written, kept } = mergeOutput(clip.data, output, record, options.override === true);
    if (data !== clip.data) this.#clips[index] = { ...clip, data };
    report.status = 'baked';
    report.kept = [...new Set([...report.kept, ...kept])];
    for (const kind of ITEM_KINDS) report[kind] = [...new Set([...report[kind], ...written[kind]])];
  }

  finish(): BakeResult {
    const chosen = selectClips(this.#names, this.#settings.clips);
    for (const [index, report] of this.#reports) {
      const clip = this.#clips[index];
      if (clip !== this.#source.clips[index] && clip.data.declared.loop === undefined) {
        const { loop } = this.#motions[index].updated(this.#rig, clip);
        this.#clips[index] = { ...clip, data: { ...clip.data, detectedLoop: loop } };
      }
      if (report.status === 'baked') {
        report.reason = undefined;
        continue;
      }
      const [skip] = report.skips;
      if (skip && chosen.isExact(report.name)) throw cannotApply(report.name, skip.modifier, skip.message);
      report.reason = skip?.message ?? report.reason ?? 'no step chooses it';
    }
    const notices = this.#clips.length === 0 ? ['It has no clips.'] : this.#rig.notices;
    return { asset: { ...this.#source, clips: this.#clips }, clips: [...this.#reports.values()], notices };
  }
}

function cannotApply(clip: string, modifier: string, reason: string): InputError {
  return new InputError(`clip ${quote(clip)}: ${modifier} cannot apply: ${reason}.`);
}
