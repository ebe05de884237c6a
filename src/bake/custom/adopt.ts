import * as z from 'zod';
import { locomotionRoles } from '../../analysis/fingerprint.js';
import { InputError, located, NotApplicableError, quote } from '../../errors.js';
import { isRecord } from '../../formats/gltf/json.js';
import { parseWith } from '../../formats/schema.js';
import type { Modifier } from '../../modifiers/modifier.js';
import { measuring } from '../../modifiers/options.js';
import { messageOf } from '../batch/task.js';
import { clipMotionOf } from './clip-motion.js';
import type { CustomModifier } from './define.js';
import { checkResult } from './result.js';

/** Options that every modifier's command has already. */
const COMMON_OPTIONS =
  'output outDir write dryRun clips json rig metersPerUnit config jobs shard watch help version'.split(' ');

const definitionSchema = z.object({
  name: z.string().regex(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/, 'expected kebab case, such as "hand-height"'),
  summary: z.string().default('A custom modifier.'),
  bake: z.custom((value) => typeof value === 'function', 'expected a function'),
});

/**
 * A user's modifier as one of ours. It sees only the public view of a clip, and whatever it throws or returns gives
 * an error that names `origin`.
 */
export function adoptModifier(value: unknown, origin?: string): Modifier {
  const given = value as CustomModifier;
  return located(typeof given?.name === 'string' ? `modifier ${quote(given.name)}` : 'a modifier', () => {
    const { name, summary } = parseWith(definitionSchema, value);
    return {
      name,
      summary,
      options: optionsOf(given.options),
      bake: (motion, options, { warn, motions }) =>
        guarded(origin, () => {
          const bones = new Set(locomotionRoles(motion.rig));
          const result = given.bake(clipMotionOf(motion, motions, bones), options, { warn });
          return { ...checkResult(result, motion.frames.times), bones: [...bones] };
        }),
    };
  });
}

/** Schemas of another copy of zod 4 work as ours do. */
function optionsOf(options: unknown = z.object({})): z.ZodObject {
  if (!isRecord(options) || typeof options.safeExtend !== 'function') {
    throw new InputError('options: expected z.object() of zod 4.1 or later, or no options.');
  }
  const schema = options as unknown as z.ZodObject;
  for (const name of Object.keys(schema.shape)) {
    if (COMMON_OPTIONS.includes(name)) throw new InputError(`options: every command has ${quote(name)}. Rename it.`);
    if (!/^(?!no[A-Z])[a-z][a-zA-Z0-9]*$/.test(name)) {
      throw new InputError(`options: ${quote(name)} cannot be a flag. Use camelCase, and no "no" in front.`);
    }
  }
  const shared = Object.entries(measuring).filter(([name]) => !(name in schema.shape));
  return schema.safeExtend(Object.fromEntries(shared)).strict();
}

function guarded<T>(origin: string | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    // By name, since the module may have a copy of locobake of its own.
    const { name, message, isHarmless } = (error ?? {}) as NotApplicableError;
    if (name === 'NotApplicableError') throw new NotApplicableError(message, { isHarmless });
    // A program that passed the modifier itself is better served by its own error.
    if (origin === undefined) throw error;
    if (process.env.LOCOBAKE_DEBUG) console.error(error);
    const cause = messageOf(error);
    throw new InputError(
      `${origin}: ${name === 'InputError' ? '' : 'it threw: '}${cause}${cause.endsWith('?') ? '' : '.'}`,
    );
  }
}
