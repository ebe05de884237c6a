import type * as z from 'zod';
import type { Motion } from '../analysis/motion.js';
import type { Asset } from '../clip/asset.js';
import type { Clip, ClipEvent, Declarations, Marker } from '../clip/clip.js';
import type { Curve } from '../math/curve.js';
import type { Rig } from '../rig/rig.js';

/** What a modifier makes for one clip. Times count from the clip's first key. Items replace those of their name. */
export interface ModifierOutput {
  readonly curves?: Readonly<Record<string, Curve>>;
  /** By name. An empty list removes that name. */
  readonly markers?: Readonly<Record<string, readonly Omit<Marker, 'name'>[]>>;
  readonly events?: Readonly<Record<string, readonly Omit<ClipEvent, 'name'>[]>>;
  /** Roles or labels of the bones that it read, when those are not the root, pelvis and feet. */
  readonly bones?: readonly string[];
  /** Names of curves that only reserve their name, and that any other modifier may fill. */
  readonly placeholders?: readonly string[];
  /** Replace items of these names whoever made them, as if the user had said `override`. */
  readonly override?: boolean;
}

/** What a modifier that edits a clip makes of it. */
export interface ClipEdit {
  /** With its curves, markers and events carried along. Under another name it is a copy, added or replacing its namesake. */
  readonly clip: Clip;
  /** What was done, in a few words for the report. */
  readonly summary: string;
  /** The edit takes out motion that earlier bakes measured, so those must not be measured again. */
  readonly removesMotion?: boolean;
}

export interface ModifierContext {
  /** Reports something doubtful about this clip, which is baked all the same. */
  warn(message: string): void;
  /** The file that one of the modifier's `fileOptions` names, or without a path the one being baked. */
  assetAt(path: string | undefined): Asset;
  /** Every sound clip of the file, this one included. */
  motions(): readonly Motion[];
}

export interface Modifier<Options extends z.ZodObject = z.ZodObject> {
  /** In kebab case. It names the command and the preset step. */
  readonly name: string;
  readonly summary: string;
  /** Arguments for the examples in `--help`. */
  readonly examples?: readonly string[];
  /** One schema gives the flags, the help, the checks and the JSON Schema. */
  readonly options: Options;
  /** Options that hold a path, relative to the preset that gives it. */
  readonly fileOptions?: readonly string[];
  /**
   * True when the values are an animator's choice and not measured from the motion. Such output is kept like
   * hand-made work, and never goes stale.
   */
  readonly isAuthored?: boolean;
  /** Whether it skips additive clips, which hold differences and not poses. By default, unless it is authored. */
  readonly needsPoses?: boolean;
  /** What its options say of the clips, to be stored with them. By default `fps`, `rateScale` and `loop`. */
  declarations?(options: z.output<Options>): Declarations;
  /**
   * Runs once before any clip is baked, to add bones. `chosen` are the clips that will be. Bones are only ever
   * appended, and every clip keeps its place and its motion. Returns `asset` itself when there is nothing to add.
   */
  prepare?(asset: Asset, rig: Rig, options: z.output<Options>, chosen: readonly Motion[]): Asset;
  /** Throws `NotApplicableError` for a clip that it cannot work on. */
  bake(motion: Motion, options: z.output<Options>, context: ModifierContext): ModifierOutput | ClipEdit;
}

export function defineModifier<Options extends z.ZodObject>(modifier: Modifier<Options>): Modifier<Options> {
  return modifier;
}
