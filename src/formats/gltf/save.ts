import { existsSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { digestOf } from '../digest.js';
import { assertWritable, hasContent, writeAtomically } from '../files.js';
import { serializeContainer } from './container.js';
import { type Companion, interimName, mapUris, relocate } from './links.js';
import { type GltfFile, withJson } from './load.js';
import { pathToUri } from './uri.js';

export interface SaveResult {
  /** Every file that the output consists of, itself first. */
  readonly paths: readonly string[];
  readonly notices: readonly string[];
}

/** Writes the file with the buffers and images that it needs. Whenever the process dies, what is at `path` loads. */
export function saveGltf(file: GltfFile, path: string): SaveResult {
  const { json, companions, leftovers, notices } = relocate(file, path);
  const relocated = withJson(file, json);
  const bytes = serializeContainer(relocated);
  const replaced = companions.filter(
    (each) => each.isBuffer && existsSync(each.path) && !hasContent(each.path, each.bytes),
  );
  // The interim JSON differs even where the final one does not.
  assertWritable(path, replaced.length > 0 ? new Uint8Array() : bytes);
  for (const companion of companions) assertWritable(companion.path, companion.bytes);

  for (const each of companions) if (!replaced.includes(each)) writeAtomically(each.path, each.bytes);
  const interims = replaced.length > 0 ? saveInterim(relocated, path, replaced) : [];
  for (const each of replaced) writeAtomically(each.path, each.bytes);
  writeAtomically(path, bytes);
  for (const unused of [...interims, ...leftovers]) rmSync(unused, { force: true });

  const folder = dirname(resolve(path));
  return { paths: [path, ...companions.map((each) => join(dirname(path), relative(folder, each.path)))], notices };
}

/** Two files cannot be replaced in one step, so the output first moves to buffers under names of their own. */
function saveInterim(file: GltfFile, path: string, buffers: readonly Companion[]): string[] {
  const uris = new Map<string, string>();
  const paths = buffers.map(({ path: final, uri, bytes }) => {
    const interim = join(dirname(final), interimName(basename(final), digestOf(bytes)));
    writeAtomically(interim, bytes);
    uris.set(uri, pathToUri(relative(dirname(resolve(path)), interim)));
    return interim;
  });
  const json = mapUris(file, (uri) => uris.get(uri) ?? uri);
  writeAtomically(path, serializeContainer(withJson(file, json)));
  return paths;
}
