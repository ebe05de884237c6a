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
 * never taken as a glob. `excludedFolders` keep the outputs of an earlier run from becoming inputs.
 */
export function findInputs(
  names: readonly string[],
  endings: readonly string[] = GLTF_ENDINGS,
  excludedFolders: readonly string[] = [],
): Input[] {
  return eachOnce(
    names.flatMap((name) => {
      const found = expand(name, endings, excludedFolders);
      if (found.length > 0) return found;
      const verb = isFolder(name) ? 'holds' : 'matches';
      throw new InputError(`${quote(name)} ${verb} no ${endings.slice(0, 2).join(' or ')} file.`);
    }),
  );
}

/** As `findInputs`, but a folder or glob may stand for no file. */
export function findMatches(
  names: readonly string[],
  endings: readonly string[] = GLTF_ENDINGS,
  excludedFolders: readonly string[] = [],
): Input[] {
  return eachOnce(names.flatMap((name) => expand(name, endings, excludedFolders)));
}

function eachOnce(inputs: readonly Input[]): Input[] {
  const seen = new Set<string>();
  return inputs.filter(({ path }) => !seen.has(resolve(path)) && seen.add(resolve(path)));
}

function isFolder(path: string): boolean | undefined {
  try {
    return statSync(path).isDirectory();
  } catch {
    return undefined;
  }
}

function expand(name: string, endings: readonly string[], excludedFolders: readonly string[]): Input[] {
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
  const excluded = excludedFolders.map((each) => `${relative(folder, each).split(sep).join('/')}/`);
  return globSync(pattern, { cwd: folder, ignore: ['**/node_modules/**'] })
    .filter((path) => endings.includes(extname(path).toLowerCase()) && !excluded.some((each) => path.startsWith(each)))
    .sort()
    .map((treePath) => ({ path: join(folder, treePath), treePath }));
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
