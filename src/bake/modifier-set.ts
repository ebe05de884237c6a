import type { Modifier } from '../modifiers/modifier.js';
import { MODIFIERS } from '../modifiers/registry.js';

/** Where custom modifiers come from, in a form that can go to a worker or into a hash. */
export interface CustomCode {
  readonly modules: readonly string[];
  readonly digest: string;
}

export async function findCustomCode(modules: readonly string[] = []): Promise<CustomCode | undefined> {
  if (modules.length === 0) return undefined;
  return { modules, digest: (await import('./custom/code.js')).digestOfCode(modules) };
}

/** The built-in modifiers, and then the custom ones. */
export async function loadModifiers(code: CustomCode | undefined): Promise<readonly Modifier[]> {
  if (!code) return MODIFIERS;
  const { loadCustomModifiers } = await import('./custom/load.js');
  return [...MODIFIERS, ...(await loadCustomModifiers(code.modules, code.digest))];
}
