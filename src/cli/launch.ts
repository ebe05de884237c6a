import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import { packagePath } from '../package-root.js';

/**
 * Starts the bundled CLI from the bytecode that the build saved, which spares a seventh of a short command's time.
 * Node 20 has no such cache for modules, so the bundle is a script: see scripts/build.js.
 */

/** Named after its content, since V8 would take another build's bytecode for any source of the same length. */
declare const BUNDLE_NAME: string;

type Main = (args: readonly string[]) => Promise<number>;

const path = packagePath('dist', BUNDLE_NAME);
const bytecodePath = `${path}.bytecode`;

function savedBytecode(): Buffer | undefined {
  try {
    return readFileSync(bytecodePath);
  } catch {
    return undefined;
  }
}

// Another version of Node rejects the bytecode and compiles as usual.
const script = new Script(readFileSync(path, 'utf8'), { filename: path, cachedData: savedBytecode() });
const bundle = { exports: {} as { main: Main } };
script.runInThisContext()(bundle, createRequire(path), (name: string) => import(name), import.meta.url);

export const main: Main = bundle.exports.main;

/** For the build, after it has run the usual commands: only the functions that have run are saved. */
export function saveBytecode(): void {
  // V8 trusts bytecode, so half a file must never bear this name.
  writeFileSync(`${bytecodePath}.${process.pid}`, script.createCachedData());
  renameSync(`${bytecodePath}.${process.pid}`, bytecodePath);
}
