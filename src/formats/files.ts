import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError, nearestName, quote } from '../errors.js';
import { LIMITS } from '../limits.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a part of its path is not a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
  ENAMETOOLONG: 'the name is too long',
};

function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return CAUSES[code ?? ''] ?? message;
}

/** The bytes of a regular file. Errors give the cause alone: the caller knows what the file is for. */
export function readBytes(path: string): Buffer {
  try {
    const stats = fs.statSync(path);
    if (!stats.isFile()) throw new InputError(stats.isDirectory() ? 'it is a folder.' : 'it is not a regular file.');
    if (stats.size > LIMITS.fileBytes) throw new InputError('it is over the limit of 2 GB. Split it.');
    return fs.readFileSync(path);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${causeOf(error)}.${fs.existsSync(path) ? '' : nearestFile(path)}`);
  }
}

function nearestFile(path: string): string {
  try {
    const nearest = nearestName(basename(path), fs.readdirSync(dirname(path)));
    return nearest === undefined ? '' : ` Did you mean ${quote(nearest)}?`;
  } catch {
    return '';
  }
}

export function hasContent(path: string, bytes: Uint8Array): boolean {
  try {
    return fs.statSync(path).size === bytes.length && fs.readFileSync(path).equals(bytes);
  } catch {
    return false;
  }
}

/** The file that writing to `path` would replace, if any. */
function replaceable(path: string): fs.Stats | undefined {
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) throw new Error(existing.isDirectory() ? CAUSES.EISDIR : 'not a regular file');
  // A rename would get round the read-only flag by which Perforce and Git LFS mark a file as not checked out.
  if (existing) fs.accessSync(path, fs.constants.W_OK);
  return existing;
}

function cannotWrite(path: string, error: unknown): InputError {
  return new InputError(`cannot write ${path}: ${causeOf(error)}.`);
}

/** Lets several files that belong together be refused before any of them is written. */
export function assertWritable(path: string, bytes: Uint8Array): void {
  try {
    replaceable(path);
  } catch (error) {
    if (!hasContent(path, bytes)) throw cannotWrite(path, error);
  }
}

/**
 * A file that is written under a temporary name, so that `path` is either as it was or complete whenever the process
 * dies. An existing file keeps its permissions, and a link its target. A step that fails discards it.
 */
export class StagedFile {
  #target: string;
  #temporary: string | undefined;
  #descriptor: number | undefined;

  constructor(readonly path: string) {
    this.#target = path;
    this.#attempt(() => {
      const existing = replaceable(path);
      if (existing) this.#target = fs.realpathSync(path);
      const folder = dirname(this.#target);
      fs.mkdirSync(folder, { recursive: true });
      const name = join(folder, `.locobake-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
      this.#descriptor = fs.openSync(name, 'wx');
      this.#temporary = name;
      if (existing) fs.fchmodSync(this.#descriptor, existing.mode);
    });
  }

  write(bytes: Uint8Array): void {
    this.#attempt(() => fs.writeFileSync(this.#descriptor as number, bytes));
  }

  /** Gets the bytes onto the disk. Of files that belong together, all are sealed before any is committed. */
  seal(): void {
    this.#attempt(() => {
      if (this.#descriptor !== undefined) fs.fsyncSync(this.#descriptor);
      this.#close();
    });
  }

  commit(): void {
    this.seal();
    this.#attempt(() => fs.renameSync(this.#temporary as string, this.#target));
    this.#temporary = undefined;
  }

  /** Does nothing once the file is committed. */
  discard(): void {
    this.#close();
    if (this.#temporary) fs.rmSync(this.#temporary, { force: true });
    this.#temporary = undefined;
  }

  #close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }

  #attempt(step: () => void): void {
    try {
      step();
    } catch (error) {
      this.discard();
      throw cannotWrite(this.path, error);
    }
  }
}

/** Writes a `StagedFile` in one go. A file that already has these bytes keeps its modification time. */
export function writeAtomically(path: string, bytes: Uint8Array): void {
  if (hasContent(path, bytes)) return;
  const file = new StagedFile(path);
  file.write(bytes);
  file.commit();
}
