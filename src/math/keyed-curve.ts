import { InputError, quote } from '../errors.js';

/** Holds its end values outside its keys. */
export interface KeyedCurve {
  (x: number): number;
  readonly firstX: number;
  readonly lastX: number;
}

const NUMBER = String.raw`\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*`;
const KEY = new RegExp(`^${NUMBER}:${NUMBER}(?:/${NUMBER})?(?:/${NUMBER})?$`, 'i');

/**
 * Reads a curve such as `cub 0:0, 0.4:0.4/2.73, 1:1`. The first word is `step`, `lin` or `cub` (Hermite). A key is
 * `x:value`, `x:value/slope`, or `x:value/arriving/leaving` at a corner; a slope that is left out is 0.
 */
export function keyedCurve(text: string): KeyedCurve {
  const { kind, keys } = parse(text);
  const xs = Float64Array.from(keys, (key) => key.x);
  const last = keys.length - 1;
  const read = (x: number): number => {
    if (!(x > xs[0])) return keys[0].value;
    if (x >= xs[last]) return keys[last].value;
    let index = 0;
    while (xs[index + 1] <= x) index++;
    const from = keys[index];
    if (kind === 'step') return from.value;
    const to = keys[index + 1];
    const width = to.x - from.x;
    const u = (x - from.x) / width;
    const rise = to.value - from.value;
    if (kind === 'lin') return from.value + rise * u;
    return from.value + rise * u * u * (3 - 2 * u) + width * u * (1 - u) * (from.leaving * (1 - u) - to.arriving * u);
  };
  return Object.assign(read, { firstX: xs[0], lastX: xs[last] });
}

interface Key {
  readonly x: number;
  readonly value: number;
  readonly arriving: number;
  readonly leaving: number;
}

function parse(text: string): { kind: string; keys: Key[] } {
  const fault = (cause: string): InputError =>
    new InputError(`curve ${quote(text)} ${cause}. Write it like "cub 0:0, 0.4:0.4/2.7, 1:1".`);
  const [, kind, list] = /^\s*(step|lin|cub)\s+(.*)$/s.exec(text) ?? [];
  if (kind === undefined) throw fault('does not begin with step, lin or cub');
  const keys = list.split(',').map((key): Key => {
    const [, x, value, arriving = '0', leaving = arriving] = KEY.exec(key) ?? [];
    const numbers = [x, value, arriving, leaving].map(Number);
    if (!numbers.every(Number.isFinite)) throw fault(`has a key, ${quote(key.trim())}, that is not x:value/slope`);
    return { x: numbers[0], value: numbers[1], arriving: numbers[2], leaving: numbers[3] };
  });
  if (keys.some((key, i) => i > 0 && key.x <= keys[i - 1].x)) throw fault('has keys that are not in rising order');
  return { kind, keys };
}
