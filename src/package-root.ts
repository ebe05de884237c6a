import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file that ships in the package. This module lies one folder deep, both in src/ and bundled in dist/. */
export function packagePath(...parts: string[]): string {
  return join(dirname(fileURLToPath(import.meta.url)), '..', ...parts);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
}

let build: string | undefined;

/** Differs between any two builds whose code differs, even within one version. */
export function packageBuild(): string {
  build ??= readFileSync(packagePath('dist', 'build-id'), 'utf8');
  return build;
}
