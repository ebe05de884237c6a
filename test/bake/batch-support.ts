import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { authorFile } from '../../src/formats/gltf/author.js';
import { openGltf } from '../../src/formats/gltf/open.js';
import { assetOf, ROOT_ONLY } from '../support/assets.js';
import { locobakeWith, scratchFolder } from '../support/cli.js';

/** A tiny file whose one clip travels 1.5 times `scale`. */
export const clipFile = (scale = 1, { binary = true, ...settings } = {}) =>
  authorFile(
    assetOf(ROOT_ONLY, { 'root.z': [0, 1, 1.5, 1.5].map((z) => z * scale) }, { fps: 2, name: 'Stop', ...settings }),
    binary,
  );

/** The same as a .gltf with its buffer in data.bin. */
export async function externalFile(scale = 1) {
  const json = JSON.parse(Buffer.from(await clipFile(scale, { binary: false })).toString());
  const bin = Buffer.from(json.buffers[0].uri.split(',')[1], 'base64');
  json.buffers[0].uri = 'data.bin';
  return { gltf: JSON.stringify(json), bin };
}

export const distancePreset = (options = {}) => ({
  steps: [{ modifier: 'distance-curves', options: { mode: 'stop', ...options } }],
});

/** A folder with `files`, p.json and a cache of its own. Plain objects are written as JSON of version 1. */
export function project(files = {}) {
  const [folder, cache] = [scratchFolder(), scratchFolder()];
  const at = (path) => join(folder, path);
  const write = (path, content) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content.constructor === Object ? JSON.stringify({ version: 1, ...content }) : content);
  };
  for (const [path, content] of Object.entries({ 'p.json': distancePreset(), ...files })) write(path, content);
  const run = (line, { cwd = '.', env = {} } = {}) =>
    locobakeWith({ cwd: at(cwd), env: { LOCOBAKE_CACHE_DIR: cache, ...env } }, ...line.split(' '));
  const list = (path = '.') =>
    readdirSync(at(path), { recursive: true })
      .filter((name) => statSync(join(at(path), name)).isFile())
      .map((name) => name.replaceAll('\\', '/'))
      .sort();
  return {
    at,
    cache,
    write,
    run,
    list,
    contents: (path = '.') => list(path).map((name) => [name, readFileSync(join(at(path), name), 'base64')]),
    curves: async (path) => Object.fromEntries((await openGltf(at(path))).asset.clips[0].data.curves),
    /** The inputs that a bake did not take from the cache. */
    baked: (line, settings?) =>
      run(`${line} --json`, settings)
        .json()
        .files.filter((file) => !file.cached)
        .map((file) => file.input.replaceAll('\\', '/')),
  };
}
