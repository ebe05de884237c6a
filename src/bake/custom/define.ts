import type * as z from 'zod';
import type { Curve } from '../../math/curve.js';
import type { ClipMotion } from './clip-motion.js';

/** What a custom modifier makes for one clip, by name. Times count from the clip's first key. */
export interface ModifierResult {
  /** A curve with its own keys, or just a value for each frame. */
  readonly curves?: Readonly<Record<string, Curve | readonly number[]>>;
  /** An empty list removes what an earlier run made under that name. */
  readonly markers?: Readonly<Record<string, readonly { readonly time: number }[]>>;
  readonly events?: Readonly<
    Record<string, readonly { readonly time: number; readonly duration?: number; readonly data?: unknown }[]>
  >;
}

/** For the `modifiers` option, or as an export of a module that a config names. */
export interface CustomModifier<Options extends z.ZodObject = z.ZodObject> {
  /** In kebab case. Preset steps call it by this. */
  readonly name: string;
  readonly summary?: string;
  /** A zod 4 object. `fps`, `rateScale`, `loop` and `override` are added to it. */
  readonly options?: Options;
  /** Called for each chosen clip. Throw `NotApplicableError` to skip one. */
  bake(motion: ClipMotion, options: z.output<Options>, context: { warn(message: string): void }): ModifierResult;
}

/**
 * Gives types to a modifier of your own. Its output is treated like that of the built-in ones: replaced on the next run, never
 * put over hand-made work, and known to be stale when the bones that it read have changed.
 *
 * @example
 * export default defineModifier({
 *   name: 'hand-height',
 *   bake: (motion) => ({ curves: { HandHeight: motion.positionsOf('hand_r').map(([, y]) => y) } }),
 * });
 */
export function defineModifier<Options extends z.ZodObject = z.ZodObject<Record<never, never>>>(
  definition: CustomModifier<Options>,
): CustomModifier<Options> {
  return definition;
}
