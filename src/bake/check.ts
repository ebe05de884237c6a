import { isDeepStrictEqual } from 'node:util';
import { fingerprint, isSameMotion, isStale } from '../analysis/fingerprint.js';
import { Motion } from '../analysis/motion.js';
import type { Asset } from '../clip/asset.js';
import type { Clip, ClipData } from '../clip/clip.js';
import { checksumOf, ITEM_KINDS, type ItemKind, itemOf, makerOf } from '../clip/ownership.js';
import { rigOf } from '../clip/rig-of.js';
import { assertSoundKeys } from '../clip/soundness.js';
import { InputError, quote } from '../errors.js';
import { type Curve, curveValueAt } from '../math/curve.js';
import type { Rig, RigOverrides } from '../rig/rig.js';
import type { BakeResult } from './bake-asset.js';
import type { Problem } from './report.js';

/** Files are compared by what they mean and not by their bytes, so that an optimiser may have been over them. */

/** Of a curve's range, on average. A contact that rounding moves by a frame stays below it. */
const CURVE_TOLERANCE = 0.05;

const NOUNS = { curves: 'curve', markers: 'marker', events: 'event' } as const;

/** Where `actual` falls short of a fresh bake, in the clips that the bake chose. */
export function findProblems(actual: Asset, fresh: BakeResult, overrides: RigOverrides | undefined): Problem[] {
  const [actualRig, freshRig] = [actual, fresh.asset].map((asset) => rigOf(asset, overrides));
  const chosen = new Set(fresh.clips.map(({ name }) => name));
  const unpaired = [...actual.clips];
  return fresh.asset.clips.flatMap((wanted): Problem[] => {
    if (!chosen.has(wanted.name)) return [];
    const clip = wanted.name;
    const index = unpaired.findIndex(({ name }) => name === clip);
    if (index < 0) return [{ clip, state: 'missing', message: 'the clip is missing' }];
    const [found] = unpaired.splice(index, 1);
    assertSoundKeys(actual.skeleton, found);
    const [has, needs] = [new Motion(actualRig, found), new Motion(freshRig, wanted)];
    return [
      ...motionProblems(has, needs),
      ...itemProblems(has, wanted.data),
      ...declarationProblems(found, wanted),
    ].map((problem) => ({ clip, ...problem }));
  });
}

/** Steps such as a mirror change a clip each time, and no file can show that they have run just once. */
export function assertRepeatable(once: BakeResult, twice: BakeResult, overrides: RigOverrides | undefined): void {
  const problem = findProblems(once.asset, twice, overrides).find(({ item }) => item === undefined);
  const edits = twice.clips.find(({ name }) => name === problem?.clip)?.edits ?? [];
  if (edits.length === 0) return;
  const modifiers = [...new Set(edits.map(({ modifier }) => modifier))].join(', ');
  throw new InputError(
    `clip ${quote(problem?.clip ?? '')} is changed on every run (by ${modifiers}), so it cannot be checked against itself. Check the outputs, with -o or --out-dir.`,
  );
}

function motionProblems(has: Motion, needs: Motion): Problem[] {
  if (has.clip.tracks === needs.clip.tracks) return [];
  const bones = movedBones(needs);
  const lacking = bones.find((label) => !has.rig.skeleton.labels.includes(label));
  if (lacking !== undefined) return [{ item: lacking, state: 'missing', message: `bone ${quote(lacking)} is missing` }];
  // With no roles, a bone that is named like one is still found by its name.
  const [found, wanted] = [has, needs].map(({ rig, clip }) => new Motion({ ...rig, roles: {} } as Rig, clip));
  const isSame = isSameMotion(fingerprint(found, bones, needs.fps), fingerprint(wanted, bones, needs.fps));
  return isSame ? [] : [{ state: 'stale', message: 'the motion is not what a bake would give' }];
}

function movedBones({ rig, clip }: Motion): string[] {
  return [...new Set(clip.tracks.flatMap(({ bone, path }) => (path === 'other' ? [] : rig.skeleton.labels[bone])))];
}

function namesIn(data: ClipData, kind: ItemKind): string[] {
  return kind === 'curves' ? [...data.curves.keys()] : data[kind].map(({ name }) => name);
}

function itemProblems(has: Motion, wanted: ClipData): Problem[] {
  return ITEM_KINDS.flatMap((kind) =>
    [...new Set([...namesIn(wanted, kind), ...namesIn(has.clip.data, kind)])].flatMap((item): Problem[] => {
      const what = `${NOUNS[kind]} ${quote(item)}`;
      if (!itemOf(has.clip.data, kind, item)) return [{ item, state: 'missing', message: `${what} is missing` }];
      const cause = whyStale(has, wanted, kind, item);
      return cause === undefined ? [] : [{ item, state: 'stale', message: `${what} is stale: ${cause}` }];
    }),
  );
}

function whyStale(has: Motion, wanted: ClipData, kind: ItemKind, name: string): string | undefined {
  const { data } = has.clip;
  const [item, wantedItem] = [itemOf(data, kind, name), itemOf(wanted, kind, name)];
  if (!wantedItem) return 'a bake would leave it out';
  const [maker, wantedMaker] = [makerOf(data, kind, name), makerOf(wanted, kind, name)];
  const isEqual = checksumOf(item) === checksumOf(wantedItem);
  if (!maker?.motion || !wantedMaker?.motion) return isEqual ? undefined : 'a bake would give other values';
  // An item that no step makes again is not this bake's to mend.
  if (isEqual && isDeepStrictEqual(maker.motion, wantedMaker.motion)) return undefined;
  if (isStale(has, maker)) return 'the motion has changed since it was baked';
  if (isEqual) return undefined;
  if (maker.modifier !== wantedMaker.modifier) return `it was made by ${maker.modifier}, not ${wantedMaker.modifier}`;
  if (!isDeepStrictEqual(maker.options, JSON.parse(JSON.stringify(wantedMaker.options)))) {
    return 'it was baked with other options';
  }
  const isClose =
    kind === 'curves'
      ? areClose(item as Curve, wantedItem as Curve)
      : namesIn(data, kind).filter((each) => each === name).length ===
        namesIn(wanted, kind).filter((each) => each === name).length;
  return isClose && isSameMotion(maker.motion, wantedMaker.motion) ? undefined : 'a bake would give other values';
}

function areClose(a: Curve, b: Curve): boolean {
  const SAMPLES = 256;
  const end = Math.max(a.times.at(-1) ?? 0, b.times.at(-1) ?? 0);
  let [gap, low, high] = [0, 0, 0];
  for (let i = 0; i < SAMPLES; i++) {
    const [first, second] = [a, b].map((curve) => curveValueAt(curve, (end * (i + 0.5)) / SAMPLES));
    [gap, low, high] = [gap + Math.abs(first - second), Math.min(low, first, second), Math.max(high, first, second)];
  }
  return gap / SAMPLES <= Math.max(CURVE_TOLERANCE * (high - low), 1e-3);
}

function declarationProblems(found: Clip, wanted: Clip): Problem[] {
  const [has, needs] = [found, wanted].map(({ data }): Record<string, unknown> => ({ ...data.declared }));
  return Object.keys({ ...needs, ...has })
    .filter((item) => !isAlike(has[item], needs[item]))
    .map((item) => ({
      item,
      state: has[item] === undefined ? 'missing' : 'stale',
      message: `${quote(item)} is ${has[item] ?? 'not declared'}, and a bake would ${needs[item] === undefined ? 'leave it out' : `store ${needs[item]}`}`,
    }));
}

/** Some edits declare what they measured, which rounding can move. */
function isAlike(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= 1e-3 * (1 + Math.abs(b)));
}
