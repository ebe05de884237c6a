import { alsDefinition } from '../runtime/als/definition.js';
import { lyraDefinition } from '../runtime/lyra/definition.js';
import type { RuntimeDefinition } from '../runtime/runtime.js';

/** What `graph` can name in a character file. */
export const GRAPHS: readonly RuntimeDefinition[] = [alsDefinition, lyraDefinition];
