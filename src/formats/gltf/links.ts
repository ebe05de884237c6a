import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { InputError, located, quote } from '../../errors.js';
import { hasContent, readBytes } from '../files.js';
import { parseContainer } from './container.js';
import { type GltfJson, isRecord } from './json.js';
import type { GltfFile } from './load.js';
import { isAbsoluteUri, isDataUri, isSidecarUri, pathToUri, resolveUri, sidecarName } from './uri.js';

/** A file that goes beside the output. */
export interface Companion {
  readonly path: string;
  readonly uri: string;
  readonly bytes: Uint8Array;
  readonly isBuffer: boolean;
}

export interface Relocation {
  readonly json: GltfJson;
  readonly companions: readonly Companion[];
  /** Stand-in files of a run that was killed, which the earlier output still refers to. */
  readonly leftovers: readonly string[];
  readonly notices: readonly string[];
}

const INTERIM_PREFIX = /^locobake-interim-[0-9a-f]{8}\./;

/** The name under which a buffer waits while the file that it replaces is still in use. */
export function interimName(name: string, digest: string): string {
  return `locobake-interim-${digest.slice(0, 8)}.${name}`;
}

function finalPathOf(path: string): string {
  return join(dirname(path), basename(path).replace(INTERIM_PREFIX, ''));
}

/**
 * Plans how the file's buffers and images stay reachable from `output`: those in its own folder are copied along, and
 * others are referred to where they lie. The only files replaced are those that an earlier output there brought.
 */
export function relocate(file: GltfFile, output: string): Relocation {
  const folder = dirname(resolve(output));
  const companions = new Map<string, Companion>();
  const notices = new Set<string>();
  const earlier = lazily(() => linksOfFileAt(output));
  const ofInput = lazily(() => (file.path && file.path !== resolve(output) ? linksOfFileAt(file.path) : []));
  const isFree = (path: string, bytes: Uint8Array): boolean => {
    const planned = companions.get(path);
    if (planned) return Buffer.compare(planned.bytes, bytes) === 0;
    if (!existsSync(path) || hasContent(path, bytes)) return true;
    return earlier().map(finalPathOf).includes(path) && !ofInput().includes(path);
  };
  const place = (name: string, bytes: Uint8Array, isBuffer: boolean, spelling?: string): string => {
    let free = name;
    for (let number = 2; !isFree(join(folder, free), bytes); number++) free = numbered(name, number);
    const uri = (free === name && spelling) || pathToUri(free);
    companions.set(join(folder, free), { path: join(folder, free), uri, bytes, isBuffer });
    return uri;
  };

  const json = mapUris(file, (uri, bytes) => {
    if (bytes && isSidecarUri(uri)) return place(sidecarName(parse(output).name), bytes, true);
    if (folder === file.folder) return uri;
    const source = resolveUri(file.folder, uri);
    if (!existsSync(source) || !statSync(source).isFile()) {
      notices.add(`${quote(uri)} is missing beside the input, so it is missing beside the output too.`);
      return uri;
    }
    if (!isInside(file.folder, source) || !isInside(realpathSync(file.folder), realpathSync(source))) {
      return pathToUri(relative(folder, source));
    }
    const content = bytes ?? located(quote(uri), () => readBytes(source));
    return place(relative(file.folder, source), content, bytes !== undefined, uri.includes('..') ? undefined : uri);
  });
  const leftovers =
    companions.size > 0 ? earlier().filter((path) => companions.has(finalPathOf(path)) && !companions.has(path)) : [];
  return { json, companions: [...companions.values()], leftovers, notices: [...notices] };
}

/** Maps each relative URI: of buffers, images, and the lists in which extensions keep sounds and the like. */
export function mapUris(
  { json, buffers }: Pick<GltfFile, 'json' | 'buffers'>,
  map: (uri: string, bytes?: Uint8Array) => string,
): GltfJson {
  let isChanged = false;
  const mapped = <T>(item: T, bytes?: Uint8Array): T => {
    if (!isRecord(item) || typeof item.uri !== 'string' || isDataUri(item.uri) || isAbsoluteUri(item.uri)) return item;
    const uri = map(item.uri, bytes);
    isChanged ||= uri !== item.uri;
    return { ...item, uri };
  };
  const inExtension = (value: unknown): unknown => (Array.isArray(value) ? value.map((item) => mapped(item)) : value);
  const result = {
    ...json,
    buffers: json.buffers?.map((buffer, i) => mapped(buffer, buffers[i])),
    images: json.images?.map((image) => mapped(image)),
    extensions: mapValues(json.extensions, (extension) => mapValues(extension, inExtension)),
  };
  return isChanged ? result : json;
}

function mapValues<T>(record: T, map: (value: unknown) => unknown): T {
  if (!isRecord(record)) return record;
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)])) as T;
}

/** The files that a glTF refers to. */
export function linksOf({ json, folder }: Pick<GltfFile, 'json' | 'folder'>): string[] {
  const paths: string[] = [];
  mapUris({ json, buffers: [] }, (uri) => {
    paths.push(resolveUri(folder, uri));
    return uri;
  });
  return paths;
}

/** None when there is no glTF at `path`. */
export function linksOfFileAt(path: string): string[] {
  try {
    return linksOf({ json: parseContainer(readBytes(path)).json, folder: dirname(path) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [];
  }
}

function lazily<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function numbered(name: string, number: number): string {
  const ending = isSidecarUri(name) ? sidecarName('') : extname(name);
  return `${name.slice(0, name.length - ending.length)}-${number}${ending}`;
}
