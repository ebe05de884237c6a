import * as z from 'zod';
import type { Asset } from '../../clip/asset.js';
import type { Clip } from '../../clip/clip.js';
import { hasSoundKeys } from '../../clip/soundness.js';
import { InputError, located, NotApplicableError, quote } from '../../errors.js';
import { isRecord } from '../../formats/gltf/json.js';
import { parseWith } from '../../formats/schema.js';
import type { ClipEdit, Modifier, ModifierOutput } from '../../modifiers/modifier.js';
import { itemName } from '../../modifiers/options.js';
import { messageOf } from '../batch/task.js';

/** Options that every modifier's command has already. */
const COMMON_OPTIONS =
  'output outDir write dryRun clips json rig metersPerUnit config jobs shard watch help version'.split(' ');

const method = z.custom((value) => typeof value === 'function', 'expected a function');

const definitionSchema = z.object({
  name: z.string().regex(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/, 'expected kebab case, such as "root-speed"'),
  summary: z.string().default('A custom modifier.'),
  examples: z.array(z.string()).optional(),
  fileOptions: z.array(z.string()).optional(),
  isAuthored: z.boolean().optional(),
  needsPoses: z.boolean().optional(),
  declarations: method.optional(),
  prepare: method.optional(),
  bake: method,
});

const numbers = z.preprocess(
  (value) => (ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value),
  z.array(z.number()).min(1),
);

const curveSchema = z
  .strictObject({
    unit: z.string().optional(),
    interpolation: z.enum(['LINEAR', 'STEP']).default('LINEAR'),
    times: numbers,
    values: numbers,
  })
  .refine(({ times, values }) => times.length === values.length, 'expected as many values as times')
  .refine(({ times }) => times.every((time, i) => !(time < times[i - 1])), 'expected times in ascending order');

const eventSchema = z.object({ time: z.number(), duration: z.number().min(0).default(0), data: z.json().optional() });

const outputSchema = z.strictObject({
  curves: z.record(itemName, curveSchema).optional(),
  markers: z.record(itemName, z.array(z.object({ time: z.number() }))).optional(),
  events: z.record(itemName, z.array(eventSchema)).optional(),
  bones: z.array(z.string()).optional(),
  placeholders: z.array(z.string()).optional(),
  override: z.boolean().optional(),
});

const editSchema = z.looseObject({
  clip: z.custom(isClip, 'expected a clip with finite keys in order, such as { ...motion.clip, tracks }'),
  summary: z.string().default('edited'),
});

/** A user's modifier, checked, and wrapped so that whatever it throws or returns gives an error that names `path`. */
export function adoptModifier(value: Record<string, unknown>, path: string): Modifier {
  return located(typeof value.name === 'string' ? `modifier ${quote(value.name)}` : 'a modifier', () => {
    const given = value as unknown as Required<Modifier>;
    const { declarations, prepare, ...definition } = parseWith(definitionSchema, value);
    const modifier: Modifier = {
      ...definition,
      options: optionsOf(value.options),
      bake: (...args) => guarded(path, () => checkResult(given.bake(...args))),
    };
    if (declarations) modifier.declarations = (options) => guarded(path, () => given.declarations(options));
    if (prepare) modifier.prepare = (...args) => guarded(path, () => checkAsset(given.prepare(...args)));
    return modifier;
  });
}

/** Schemas of another copy of zod 4 work as ours do. */
function optionsOf(options: unknown = {}): z.ZodObject {
  const isSchema = (value: unknown): value is z.ZodObject => isRecord(value) && '_zod' in value && 'safeParse' in value;
  const isShape = isRecord(options) && !isSchema(options) && Object.values(options).every(isSchema);
  const schema = isShape ? z.strictObject(options as z.ZodRawShape) : options;
  if (!isSchema(schema) || typeof schema.strict !== 'function') {
    throw new InputError('options: expected z.object({ ... }) of zod 4, or no options.');
  }
  for (const name of Object.keys(schema.shape)) {
    if (COMMON_OPTIONS.includes(name)) throw new InputError(`options: every command has ${quote(name)}. Rename it.`);
    if (!/^(?!no[A-Z])[a-z][a-zA-Z0-9]*$/.test(name)) {
      throw new InputError(`options: ${quote(name)} cannot be a flag. Use camelCase, and no "no" in front.`);
    }
  }
  return schema.strict();
}

function guarded<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    // By name, since the module may have a copy of locobake of its own.
    const { name, message, isHarmless } = (error ?? {}) as NotApplicableError;
    if (name === 'NotApplicableError') throw new NotApplicableError(message, { isHarmless });
    if (process.env.LOCOBAKE_DEBUG) console.error(error);
    throw new InputError(`${path}: ${name === 'InputError' ? '' : 'it threw: '}${messageOf(error)}.`);
  }
}

function checkResult(result: unknown): ModifierOutput | ClipEdit {
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new InputError('"bake" returned a promise. It must not be async.');
  }
  if (!isRecord(result)) throw new InputError('"bake" must return an object of curves, markers or events.');
  return parseWith('clip' in result ? editSchema : outputSchema, result, 'result') as ModifierOutput | ClipEdit;
}

function checkAsset(asset: Asset): Asset {
  if (Array.isArray(asset?.skeleton?.bones) && Array.isArray(asset.clips)) return asset;
  throw new InputError('"prepare" must return an asset.');
}

function isClip(value: unknown): boolean {
  const clip = value as Clip | undefined;
  return (
    typeof clip?.name === 'string' &&
    Number.isFinite(clip.start + clip.duration) &&
    clip.data?.curves instanceof Map &&
    Array.isArray(clip.tracks) &&
    clip.tracks.every((track) => track?.times instanceof Float32Array && track.values instanceof Float32Array) &&
    hasSoundKeys(clip)
  );
}
