import type { Curve } from '../math/curve.js';
import { round } from '../math/scalar.js';
import type { BakeRecord, ClipData, ClipEvent, Marker } from './clip.js';

export const ITEM_KINDS = ['curves', 'markers', 'events'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

/** In place of a checksum, for a curve of zeros that only reserves its name. */
export const PLACEHOLDER = 'placeholder';

/** A curve, or all markers or all events of one name; undefined when the clip has none. */
export function itemOf(data: ClipData, kind: ItemKind, name: string): Curve | readonly Marker[] | undefined {
  if (kind === 'curves') return data.curves.get(name);
  const items = (data[kind] as readonly Marker[]).filter((item) => item.name === name);
  return items.length > 0 ? items : undefined;
}

/** FNV-1a over the item's numbers, to the microsecond and the millionth. */
export function checksumOf(item: Curve | readonly Partial<ClipEvent>[] | undefined = []): string {
  const numbers =
    'times' in item
      ? [item.interpolation === 'STEP' ? 1 : 0].concat(item.times, item.values)
      : item.flatMap(({ time = 0, duration = 0 }) => [time, duration]);
  let hash = 0x811c9dc5;
  for (const value of numbers) hash = Math.imul(hash ^ Math.round(value * 1e6), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** The bake that made the item, provided that nobody has edited it since. */
export function makerOf(data: ClipData, kind: ItemKind, name: string): BakeRecord | undefined {
  const record = data.bakes.find((candidate) => Object.hasOwn(candidate[kind] ?? {}, name));
  const checksum = record?.[kind]?.[name];
  if (checksum === PLACEHOLDER) return data.curves.get(name)?.values.every((value) => value === 0) ? record : undefined;
  return record && checksum === checksumOf(itemOf(data, kind, name)) ? record : undefined;
}

/** Whether measuring the item anew would lose work: somebody's choices, or motion that the clip no longer has. */
export function isIrreplaceable(data: ClipData, kind: ItemKind, name: string): boolean {
  if (!itemOf(data, kind, name)) return false;
  const maker = makerOf(data, kind, name);
  return !maker || maker.final === true || (!maker.motion && maker[kind]?.[name] !== PLACEHOLDER);
}

/** The records without the items that `isGone` picks, and without those that are left with none. */
export function forgetItems(
  bakes: readonly BakeRecord[],
  isGone: (kind: ItemKind, name: string) => boolean,
): BakeRecord[] {
  return bakes.flatMap((record) => {
    const remaining = ITEM_KINDS.map((kind) => {
      const entries = Object.entries(record[kind] ?? {}).filter(([name]) => !isGone(kind, name));
      return [kind, entries.length > 0 ? Object.fromEntries(entries) : undefined] as const;
    });
    return remaining.some(([, items]) => items) ? [{ ...record, ...Object.fromEntries(remaining) }] : [];
  });
}

/** How an edit changes a clip's items. A mapper that is left out keeps them; one that gives nothing drops them. */
export interface ItemMap {
  /** `name` is the one from before `rename`. */
  readonly curve?: (curve: Curve, name: string) => Curve | undefined;
  readonly marker?: (marker: Marker) => readonly Marker[];
  readonly event?: (event: ClipEvent) => readonly ClipEvent[];
  readonly rename?: (kind: ItemKind, name: string) => string;
}

/** Takes curves, markers and events through an edit, so that what was baked still counts as baked afterwards. */
export function mapItems(
  data: ClipData,
  { curve: mapCurve, marker, event, rename = (_, name) => name }: ItemMap,
): ClipData {
  const curves = new Map<string, Curve>();
  for (const [name, curve] of data.curves) {
    const mapped = mapCurve ? mapCurve(curve, name) : curve;
    if (mapped) curves.set(rename('curves', name), mapped === curve ? curve : roundCurve(mapped));
  }
  const mapTimed = <T extends Marker>(kind: ItemKind, items: readonly T[], map?: (item: T) => readonly T[]): T[] =>
    (map ? inTimeOrder(items.flatMap(map).map(roundTimes)) : items).map((item) => ({
      ...item,
      name: rename(kind, item.name),
    }));
  const next = {
    ...data,
    curves,
    markers: mapTimed('markers', data.markers, marker),
    events: mapTimed('events', data.events, event),
  };

  const carried = data.bakes.map((record) => {
    const checksums = ITEM_KINDS.map((kind) => {
      const entries = Object.entries(record[kind] ?? {}).map(([name, checksum]) => {
        const isIntact = checksum !== PLACEHOLDER && makerOf(data, kind, name) === record;
        return [rename(kind, name), isIntact ? checksumOf(itemOf(next, kind, rename(kind, name))) : checksum];
      });
      return [kind, Object.fromEntries(entries)];
    });
    return { ...record, ...Object.fromEntries(checksums) };
  });
  return { ...next, bakes: forgetItems(carried, (kind, name) => !itemOf(next, kind, name)) };
}

const DECIMALS = 6;

/** To the microsecond and the millionth, as all that is computed is stored. */
export function roundCurve(curve: Curve): Curve {
  const rounded = (numbers: readonly number[]): number[] => numbers.map((value) => round(value, DECIMALS));
  return { ...curve, times: rounded(curve.times), values: rounded(curve.values) };
}

export function roundTimes<T extends Marker & { duration?: number }>(item: T): T {
  return {
    ...item,
    time: round(item.time, DECIMALS),
    ...(item.duration ? { duration: round(item.duration, DECIMALS) } : {}),
  };
}

export function inTimeOrder<T extends Marker>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => a.time - b.time || compareText(a.name, b.name));
}

/** By code unit, so that the order does not depend on the machine's language. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
