import { isRecord } from './json.js';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const BYTE_ORDER_MARK = 0xfeff;
const NO_EDIT = { start: 0, end: 0, insert: '' };

/**
 * Rewrites `text`, which parses to `before`, so that it parses to `after`, keeping the characters of all that is
 * equal. Parsing and printing again would respell numbers, round big integers and reorder keys. Parts that `after`
 * shares with `before` are passed over without a comparison.
 */
export function spliceJson(text: string, before: unknown, after: unknown): string {
  return before === after ? text : new Splicer(text).run(before, after);
}

/** Where an object's member or an array's item lies. */
interface Entry {
  readonly start: number;
  readonly end: number;
  readonly isRemoved: boolean;
}

class Splicer {
  readonly #text: string;
  readonly #edits: { start: number; end: number; insert: string }[] = [];
  /** Empty when the text is on one line. */
  readonly #newline: string;
  readonly #indent: string;

  constructor(text: string) {
    this.#text = text;
    const layout = /^\s*\{[ \t]*(\r?\n)([ \t]*)/.exec(text);
    this.#newline = layout?.[1] ?? '';
    this.#indent = layout?.[2] ?? '';
  }

  run(before: unknown, after: unknown): string {
    this.#value(this.#skipSpace(0), before, after, 0);
    let result = '';
    let copied = 0;
    for (const { start, end, insert } of this.#edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
      result += this.#text.slice(copied, start) + insert;
      copied = end;
    }
    return result + this.#text.slice(copied);
  }

  /** Edits the value that starts at `start`, and returns where it ends. */
  #value(start: number, before: unknown, after: unknown, depth: number): number {
    if (before === after) return this.#skipValue(start);
    if (sharesEntries(before, after) && this.#hasEntries(start, Array.isArray(before))) {
      return this.#entries(start, before as object, after as object, depth);
    }
    const end = this.#skipValue(start);
    if (JSON.stringify(before) !== JSON.stringify(after))
      this.#edits.push({ start, end, insert: this.#print(after, depth) });
    return end;
  }

  /** Of a repeated key only the last value was parsed, so the text of an earlier one may be anything. */
  #hasEntries(start: number, isList: boolean): boolean {
    const [open, close] = isList ? '[]' : '{}';
    return this.#text[start] === open && this.#text[this.#skipSpace(start + 1)] !== close;
  }

  /** Walks an object or array that keeps at least one of its entries. */
  #entries(open: number, before: object, after: object, depth: number): number {
    const isList = Array.isArray(before);
    const entries: Entry[] = [];
    const editsByKey = new Map<string, [from: number, to: number]>();
    let at = open;
    do {
      const start = this.#skipSpace(at + 1);
      let key = String(entries.length);
      at = start;
      if (!isList) {
        const keyEnd = this.#skipString(start);
        key = JSON.parse(this.#text.slice(start, keyEnd));
        at = this.#skipSpace(this.#skipSpace(keyEnd) + 1);
      }
      const isRemoved = !has(after, key);
      // The parser ignored an earlier value of this key, and so its text stays.
      const shadowed = isList ? undefined : editsByKey.get(key);
      if (shadowed) this.#edits.fill(NO_EDIT, ...shadowed);
      const firstEdit = this.#edits.length;
      const end = isRemoved ? this.#skipValue(at) : this.#value(at, get(before, key), get(after, key), depth + 1);
      if (this.#edits.length > firstEdit) editsByKey.set(key, [firstEdit, this.#edits.length]);
      entries.push({ start, end, isRemoved });
      at = this.#skipSpace(end);
    } while (this.#text.charCodeAt(at) === COMMA);

    const firstKept = entries.findIndex((entry) => !entry.isRemoved);
    if (firstKept < 0) return at + 1;
    entries.forEach(({ start, end, isRemoved }, i) => {
      if (!isRemoved) return;
      // An entry goes together with the comma on the side where a kept one lies.
      if (i < firstKept) this.#edits.push({ start, end: entries[i + 1].start, insert: '' });
      else this.#edits.push({ start: entries[i - 1].end, end, insert: '' });
    });
    const added = Object.keys(after).filter((key) => has(after, key) && !has(before, key));
    const { end } = entries[entries.length - 1];
    const insert = added
      .map((key) => `,${this.#printEntry(isList ? undefined : key, get(after, key), depth + 1)}`)
      .join('');
    if (insert !== '') this.#edits.push({ start: end, end, insert });
    return at + 1;
  }

  #printEntry(key: string | undefined, value: unknown, depth: number): string {
    const label = key === undefined ? '' : `${JSON.stringify(key)}:${this.#newline && ' '}`;
    return this.#newline + this.#indent.repeat(depth) + label + this.#print(value, depth);
  }

  /** In the file's own layout, but with a list of numbers on one line. */
  #print(value: unknown, depth: number): string {
    if (this.#newline === '' || typeof value !== 'object' || value === null) return JSON.stringify(value);
    const isList = Array.isArray(value);
    const keys = Object.keys(value).filter((key) => has(value, key));
    if (keys.length === 0 || (isList && typeof value[0] !== 'object')) return JSON.stringify(value);
    const body = keys.map((key) => this.#printEntry(isList ? undefined : key, get(value, key), depth + 1)).join(',');
    return `${isList ? '[' : '{'}${body}${this.#newline}${this.#indent.repeat(depth)}${isList ? ']' : '}'}`;
  }

  #skipSpace(start: number): number {
    let at = start;
    while (this.#text.charCodeAt(at) <= 0x20 || this.#text.charCodeAt(at) === BYTE_ORDER_MARK) at++;
    return at;
  }

  #skipString(start: number): number {
    const text = this.#text;
    let at = start + 1;
    for (let code = text.charCodeAt(at); code !== QUOTE; code = text.charCodeAt(at)) at += code === BACKSLASH ? 2 : 1;
    return at + 1;
  }

  #skipValue(start: number): number {
    const text = this.#text;
    let depth = 0;
    for (let at = start; ; ) {
      const code = text.charCodeAt(at);
      // Clearing one bit makes braces and square brackets the same codes.
      const bracket = code & ~0x20;
      if (depth === 0 && (code === COMMA || code <= 0x20 || bracket === 0x5d)) return at;
      at = code === QUOTE ? this.#skipString(at) : at + 1;
      if (bracket === 0x5b) depth++;
      else if (bracket === 0x5d && --depth === 0) return at;
    }
  }
}

/** Lists of plain values are compared and printed whole. */
function sharesEntries(before: unknown, after: unknown): boolean {
  if (isRecord(before) && isRecord(after)) return Object.keys(before).some((key) => has(after, key));
  return [before, after].every((list) => Array.isArray(list) && typeof list[0] === 'object');
}

function get(container: object, key: string): unknown {
  return (container as Record<string, unknown>)[key];
}

function has(container: object, key: string): boolean {
  return Object.hasOwn(container, key) && get(container, key) !== undefined;
}
