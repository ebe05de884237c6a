import * as z from 'zod';
import { parseWith } from '../formats/schema.js';
import type { InitReport } from '../simulate/init/init-files.js';

export interface InitCharacterOptions {
  /** By default, `als`. */
  readonly graph?: 'als' | 'lyra';
  /** The character file to write. Without it nothing is written, and paths start from the working folder. */
  readonly output?: string;
  /** Replace `output` if it exists. */
  readonly force?: boolean;
  /** Clip names or globs to choose from; a leading `!` leaves clips out. */
  readonly clips?: string | readonly string[];
  /** The path of a rig file, which the character file will name. */
  readonly rig?: string;
  readonly metersPerUnit?: number;
}

/**
 * Gives the clips of some files, folders or globs their roles in a graph, as the `init` command does.
 *
 * @example
 * const { roles } = await initCharacter('clips/', { graph: 'lyra', output: 'hero.character.json' });
 * const missing = roles.filter(({ status }) => status === 'missing');
 */
export async function initCharacter(
  inputs: string | readonly string[],
  options: InitCharacterOptions = {},
): Promise<InitReport> {
  const paths = parseWith(z.array(z.string().min(1)).min(1), [inputs].flat(), 'inputs');
  const { initFiles, initSchema } = await import('../simulate/init/init-files.js');
  return initFiles(paths, parseWith(initSchema, options, 'options'));
}
