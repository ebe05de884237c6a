import { InputError, quote } from '../../errors.js';
import { digestOf } from '../../formats/digest.js';
import type { Input } from '../inputs.js';

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export function parseShard(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InputError(`--shard: expected i/n with i from 1 to n, such as 2/4; found ${quote(text)}.`);
}

/** By the file's place in its tree alone, so that neither the machine nor any other file moves it to another shard. */
export function isInShard({ treePath }: Input, shard: Shard | undefined): boolean {
  if (!shard) return true;
  const digest = digestOf(Buffer.from(treePath.normalize()));
  return Number.parseInt(digest.slice(0, 8), 16) % shard.count === shard.index - 1;
}
