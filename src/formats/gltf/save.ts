import { createHash } from 'node:crypto';
import { existsSync, realpathSync, rmSync } from 'node:fs';
import { dirname, extname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { quote } from '../../errors.js';
import { hasContent, readBytes, writeAtomically } from '../files.js';
import { parseContainer, serializeContainer } from './container.js';
import type { GltfJson } from './json.js';
import { type GltfFile, withJson } from './load.js';
import { isAbsoluteUri, isDataUri, isSidecarUri, pathToUri, resolveUri, sidecarName } from './uri.js';

export interface SaveResult {
  /** Every file that the output consists of, itself first. */
  readonly paths: readonly string[];
  readonly notices: readonly string[];
}

/**
 * Writes the file so that its buffers and images stay reachable: those in its own folder are copied along, and
 * others are referred to where they lie. Whenever the process dies, what is at `path` still loads.
 */
export function saveGltf(file: GltfFile, path: string): SaveResult {
  const folder = dirname(resolve(path));
  const copies = new Map<string, Uint8Array>();
  const sidecars = new Map<string, Uint8Array>();
  const notices: string[] = [];
  let ownedBefore: Set<string> | undefined;

  const relocate = (uri: string, bytes: Uint8Array | undefined): string => {
    if (bytes && isSidecarUri(uri)) {
      const name = sidecarName(parse(path).name + (sidecars.size > 0 ? `.${sidecars.size}` : ''));
      sidecars.set(name, bytes);
      return pathToUri(name);
    }
    if (folder === file.folder) return uri;
    const source = resolveUri(file.folder, uri);
    if (!existsSync(source)) {
      notices.push(`${quote(uri)} is missing beside the input, so it is missing beside the output too.`);
      return uri;
    }
    if (!isInside(file.folder, source) || !isInside(realpathSync(file.folder), realpathSync(source))) {
      return pathToUri(relative(folder, source));
    }
    const content = bytes ?? readBytes(source);
    const name = relative(file.folder, source);
    const target = join(folder, name);
    ownedBefore ??= referencedBy(path);
    const isTaken = existsSync(target) && !hasContent(target, content) && !ownedBefore.has(target);
    const freeName = isTaken ? withDigest(name, content) : name;
    copies.set(freeName, content);
    return isTaken || uri.includes('..') ? pathToUri(freeName) : uri;
  };
  const relocated = withJson(file, mapUris(file, relocate));

  for (const [name, bytes] of copies) writeAtomically(join(folder, name), bytes);
  writeWithSidecars(relocated, path, sidecars);
  return { paths: [path, ...[...sidecars.keys(), ...copies.keys()].map((name) => join(dirname(path), name))], notices };
}

/** Two files cannot be replaced in one step, so the output first moves to sidecars under names of their own. */
function writeWithSidecars(file: GltfFile, path: string, sidecars: ReadonlyMap<string, Uint8Array>): void {
  const folder = dirname(resolve(path));
  const changed = [...sidecars].filter(
    ([name, bytes]) => existsSync(join(folder, name)) && !hasContent(join(folder, name), bytes),
  );
  const interim = new Map(
    changed.map(([name, bytes]) => [pathToUri(name), { name: `${digestOf(bytes)}.${name}`, bytes }]),
  );
  for (const [name, bytes] of sidecars) if (!interim.has(pathToUri(name))) writeAtomically(join(folder, name), bytes);
  if (interim.size > 0) {
    for (const { name, bytes } of interim.values()) writeAtomically(join(folder, name), bytes);
    const json = mapUris(file, (uri) => (interim.has(uri) ? pathToUri(interim.get(uri)?.name ?? '') : uri));
    writeAtomically(path, serializeContainer(withJson(file, json)));
    for (const [name, bytes] of changed) writeAtomically(join(folder, name), bytes);
  }
  writeAtomically(path, serializeContainer(file));
  for (const { name } of interim.values()) rmSync(join(folder, name), { force: true });
}

/** Maps each relative URI of a buffer or an image. */
function mapUris(
  { json, buffers }: Pick<GltfFile, 'json' | 'buffers'>,
  map: (uri: string, bytes?: Uint8Array) => string,
): GltfJson {
  let isChanged = false;
  const mapped = <T extends { uri?: string }>(item: T, bytes?: Uint8Array): T => {
    if (typeof item.uri !== 'string' || isDataUri(item.uri) || isAbsoluteUri(item.uri)) return item;
    const uri = map(item.uri, bytes);
    isChanged ||= uri !== item.uri;
    return { ...item, uri };
  };
  const result = {
    ...json,
    buffers: json.buffers?.map((buffer, i) => mapped(buffer, buffers[i])),
    images: json.images?.map((image) => mapped(image)),
  };
  return isChanged ? result : json;
}

/** The files that an earlier output at `path` brought along, which a new one may replace. */
function referencedBy(path: string): Set<string> {
  const paths = new Set<string>();
  try {
    mapUris({ json: parseContainer(readBytes(path)).json, buffers: [] }, (uri) => {
      paths.add(resolveUri(dirname(path), uri));
      return uri;
    });
  } catch {
    // No earlier output, or not a glTF: then nothing beside it is ours.
  }
  return paths;
}

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function digestOf(bytes: Uint8Array): string {
  return createHash('sha1').update(bytes).digest('hex').slice(0, 8);
}

function withDigest(name: string, bytes: Uint8Array): string {
  const ending = extname(name);
  return `${name.slice(0, name.length - ending.length)}-${digestOf(bytes)}${ending}`;
}
