import type { Additive, ClipEvent, Declarations, Marker } from '../clip/clip.js';
import { isRecord } from '../formats/gltf/json.js';
import { readStored, writeStored } from '../formats/stored.js';
import type { Curve } from '../math/curve.js';
import { minimum } from '../math/series.js';

/** What is stored with a clip. Times are the clip's own glTF times, which is what a player counts in. */
export interface StoredClip extends Declarations {
  readonly curves: Readonly<Record<string, Curve | undefined>>;
  readonly markers: readonly Marker[];
  readonly events: readonly ClipEvent[];
  readonly additive?: Additive;
}

/** As much of a gltf-transform Animation as is read. */
interface AnimationLike {
  getExtras(): unknown;
  listSamplers(): { getInput(): { getScalar(index: number): number } | null }[];
}

/**
 * The curves, markers and events of a gltf-transform Animation, a three.js AnimationClip, or an animation's plain
 * `extras`. A clip that was never baked has none.
 *
 * @example
 * const { curves } = readClipData(clip.userData);
 * const distance = curveValueAt(curves.Distance, action.time);
 */
export function readClipData(source: object | null | undefined): StoredClip {
  const animation =
    isRecord(source) && typeof source.getExtras === 'function' ? (source as object as AnimationLike) : undefined;
  const extras = animation?.getExtras() ?? (isRecord(source) && !source.locobake ? source.userData : source);
  const stored = isRecord(extras) && isRecord(extras.locobake) ? extras.locobake : {};
  // Where the keys are at hand, the data follows a clip that was shifted since its bake.
  const firstKey = minimum(
    animation?.listSamplers().flatMap((sampler) => sampler.getInput()?.getScalar(0) ?? []) ?? [],
  );
  const start = Number.isFinite(firstKey) ? firstKey : Number(stored.start ?? 0);
  const data = { ...readStored(extras, start), unknown: {} };
  const { locobake } = writeStored(undefined, { name: '', start, duration: 0, tracks: [], data });
  const internal = ['version', 'start', 'duration', 'detectedLoop', 'bakes'];
  const fields = Object.entries(locobake as object).filter(([key]) => !internal.includes(key));
  return Object.fromEntries(fields) as unknown as StoredClip;
}
