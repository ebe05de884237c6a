import { statSync } from 'node:fs';
import { basename, extname, join, relative, resolve, sep } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { InputError, quote } from '../errors.js';

export const GLTF_ENDINGS = ['.glb', '.gltf', '.vrm', '.vrma'];

export interface Input {
  readonly path: string;
  /** Its path under the folder or the glob's fixed part that found it, which is kept under an output folder. */
  readonly treePath: string;
}

/** Where results go. With none of these set, nothing is written. */
export interface Destination {
  readonly output?: string;
  readonly outDir?: string;
  readonly write?: boolean;
}

/**
 * The files that some files, folders and globs stand for, each once and in a fixed order. A name that exists is
 * never taken as a glob. `excludedFolder` keeps the outputs of an earlier run from becoming inputs.
 */
export function findInputs(
  names: readonly string[],
  endings: readonly string[] = GLTF_ENDINGS,
  excludedFolder?: string,
): Input[] {
  const inputs = new Map<string, Input>();
  for (const name of names) {
    for (const input of expand(name, endings, excludedFolder)) {
      if (!inputs.has(resolve(input.path))) inputs.set(resolve(input.path), input);
    }
  }
  return [...inputs.values()];
}

function isFolder(path: string): boolean | undefined {
  try {
    return statSync(path).isDirectory();
  } catch {
    return undefined;
  }
}

function expand(name: string, endings: readonly string[], excludedFolder: string | undefined): Input[] {
  const kind = isFolder(name);
  const parts = name.split(sep === '\\' ? /[\\/]/ : '/');
  // A missing file fails when it is read, like any other bad one.
  if (kind === false || (kind === undefined && !parts.some((part) => isDynamicPattern(part)))) {
    return [{ path: name, treePath: basename(name) }];
  }
  const fixed = kind
    ? parts.length
    : parts.findIndex((part, i) => isDynamicPattern(part) && !isFolder(parts.slice(0, i + 1).join('/')));
  const folder = fixed <= 0 ? '.' : parts.slice(0, fixed).join('/') || '/';
  const pattern = kind ? '**/*' : parts.slice(Math.max(fixed, 0)).join('/');
  const excluded = excludedFolder === undefined ? '' : relative(folder, excludedFolder).split(sep).join('/');
  const found = globSync(pattern, { cwd: folder, ignore: ['**/node_modules/**'] })
    .filter(
      (path) => endings.includes(extname(path).toLowerCase()) && !(excluded !== '' && path.startsWith(`${excluded}/`)),
    )
    .sort();
  if (found.length === 0)
    throw new InputError(`${quote(name)} ${kind ? 'holds' : 'matches'} no ${endings.slice(0, 2).join(' or ')} file.`);
  return found.map((treePath) => ({ path: join(folder, treePath), treePath }));
}

/** The output of each input. Refuses two inputs that would share one, or an output that is another input. */
export function planOutputs(
  inputs: readonly Input[],
  { output, outDir, write }: Destination,
  rename: (treePath: string) => string = (treePath) => treePath,
): (string | undefined)[] {
  if (output !== undefined && inputs.length > 1) {
    throw new InputError(`-o takes one input, and there are ${inputs.length}. Use --out-dir DIR.`);
  }
  if (output !== undefined && (isFolder(output) || /[\\/]$/.test(output))) {
    throw new InputError(`-o takes a file, and ${quote(output)} is a folder. Use --out-dir DIR.`);
  }
  const outputs = inputs.map(({ path, treePath }) =>
    write ? path : outDir === undefined ? output : join(outDir, rename(treePath)),
  );
  const inputAt = new Map(inputs.map(({ path }) => [resolve(path), path]));
  const sourceOf = new Map<string, string>();
  outputs.forEach((path, i) => {
    if (path === undefined || write) return;
    // Windows and macOS do not tell names apart by letter case.
    const key = resolve(path).toLowerCase();
    const other = sourceOf.get(key);
    if (other !== undefined) {
      throw new InputError(
        `${other} and ${inputs[i].path} would both be written to ${path}. Give the folder that holds both, so that the tree is kept.`,
      );
    }
    sourceOf.set(key, inputs[i].path);
    const overwritten = inputAt.get(resolve(path));
    if (overwritten !== undefined && overwritten !== inputs[i].path) {
      throw new InputError(
        `the output of ${inputs[i].path} would replace the input ${overwritten}. Choose another folder.`,
      );
    }
  });
  return outputs;
}
