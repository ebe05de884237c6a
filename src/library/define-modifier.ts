import * as z from 'zod';
import { locomotionRoles } from '../analysis/fingerprint.js';
import { InputError, located, quote } from '../errors.js';
import { parseWith } from '../formats/schema.js';
import { type Curve, linearCurve } from '../math/curve.js';
import { round } from '../math/scalar.js';
import type { Modifier, ModifierOutput } from '../modifiers/modifier.js';
import { measuring } from '../modifiers/options.js';
import { type ClipMotion, clipMotionOf } from './clip-motion.js';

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

export interface ModifierDefinition<Options extends z.ZodObject> {
  /** In kebab case. Preset steps call it by this. */
  readonly name: string;
  readonly summary?: string;
  /** A zod 4 object. `fps`, `rateScale`, `loop` and `override` are added to it. */
  readonly options?: Options;
  /** Called for each chosen clip. Throw `NotApplicableError` to skip one. */
  bake(motion: ClipMotion, options: z.output<Options>, context: { warn(message: string): void }): ModifierResult;
}

declare const made: unique symbol;

/** What `defineModifier` returns, for the `modifiers` option or the default export of a module that a config names. */
export interface CustomModifier {
  readonly name: string;
  readonly [made]: true;
}

const time = z.number().min(0);
const curveSchema = z.strictObject({
  unit: z.string().optional(),
  interpolation: z.enum(['LINEAR', 'STEP']).default('LINEAR'),
  times: z.array(time).min(1),
  values: z.array(z.number()),
});
const eventSchema = z.strictObject({ time, duration: time.default(0), data: z.json().optional() });
const resultSchema = z.strictObject({
  curves: z.record(z.string(), z.union([z.array(z.number()), curveSchema])).default({}),
  markers: z.record(z.string(), z.array(z.strictObject({ time }))).default({}),
  events: z.record(z.string(), z.array(eventSchema)).default({}),
});

/**
 * Makes a modifier of your own. Its output is treated like that of the built-in ones: replaced on the next run, never
 * put over hand-made work, and known to be stale when the bones that it read have changed.
 *
 * @example
 * export default defineModifier({
 *   name: 'hand-height',
 *   bake: (motion) => ({ curves: { HandHeight: motion.positionsOf('hand_r').map(([, y]) => y) } }),
 * });
 */
export function defineModifier<Options extends z.ZodObject = z.ZodObject<Record<never, never>>>(
  definition: ModifierDefinition<Options>,
): CustomModifier {
  checkDefinition(definition);
  const { name, summary = 'A custom modifier.', options = z.object({}) } = definition;
  const shared = Object.entries(measuring).filter(([key]) => !(key in options.shape));
  const modifier: Modifier = {
    name,
    summary,
    options: (options as z.ZodObject).safeExtend(Object.fromEntries(shared)).strict(),
    bake(motion, values, { warn, motions }) {
      const bones = new Set(locomotionRoles(motion.rig));
      const result = definition.bake(clipMotionOf(motion, motions, bones), values as z.output<Options>, { warn });
      return { ...checkResult(result, motion.frames.times), bones: [...bones] };
    },
  };
  return modifier as unknown as CustomModifier;
}

/** Plain JavaScript has no compiler to say this. */
function checkDefinition({ name, options, bake }: ModifierDefinition<z.ZodObject>): void {
  if (typeof name !== 'string' || !/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(name)) {
    throw new InputError(`a modifier needs a "name" in kebab case, like "hand-height", and not ${quote(name)}.`);
  }
  located(`modifier ${quote(name)}`, () => {
    if (typeof bake !== 'function') throw new InputError('it needs a "bake" function.');
    if (options !== undefined && typeof options?.safeExtend !== 'function') {
      throw new InputError('its "options" must be a z.object() of zod 4.1 or later.');
    }
  });
}

function checkResult(result: unknown, frameTimes: readonly number[]): ModifierOutput {
  if (result instanceof Promise) throw new InputError('"bake" returned a promise. It must not be async.');
  const { curves, markers, events } = parseWith(resultSchema, result, 'result');
  const toCurve = (name: string, given: Curve | number[]): Curve => {
    const curve = Array.isArray(given) ? linearCurve(frameTimes, given) : given;
    if (curve.values.length === curve.times.length) return curve;
    throw new InputError(`curve ${quote(name)} has ${curve.values.length} values for ${curve.times.length} times.`);
  };
  const duration = frameTimes[frameTimes.length - 1];
  for (const [name, items] of [...Object.entries(markers), ...Object.entries(events)]) {
    const late = items.find((item) => item.time > duration + 1e-5);
    if (late) throw new InputError(`${quote(name)} at ${late.time} s is past the clip's end, ${round(duration, 3)} s.`);
  }
  return {
    curves: Object.fromEntries(Object.entries(curves).map(([name, curve]) => [name, toCurve(name, curve)])),
    markers,
    events,
  };
}
