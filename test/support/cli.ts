import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const BIN = fileURLToPath(new URL('../../bin/locobake.js', import.meta.url));
export const MANNEQUIN = fileURLToPath(new URL('../../sample-assets/mannequin.glb', import.meta.url));

/** Runs the built CLI in `cwd`. Unless `env` names a cache, the run has an empty one of its own. */
export function locobakeWith({ cwd, env = {} }, ...args: string[]) {
  const cache = mkdtempSync(join(tmpdir(), 'locobake-cache-'));
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    env: { ...process.env, FORCE_COLOR: undefined, LOCOBAKE_CACHE_DIR: cache, ...env },
  });
  rmSync(cache, { recursive: true, force: true });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

export const locobakeIn = (cwd: string, ...args: string[]) => locobakeWith({ cwd }, ...args);

export const locobake = (...args: string[]) => locobakeIn(tmpdir(), ...args);

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'locobake-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
