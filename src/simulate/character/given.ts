import type { Asset } from '../../clip/asset.js';
import type { Clip } from '../../clip/clip.js';
import { clipNamed } from '../../clip/select.js';
import { assertSoundKeys } from '../../clip/soundness.js';
import { choices, InputError, located, quote } from '../../errors.js';
import type { RoleSpec } from '../../runtime/runtime.js';
import { assertFitsRole, assertHasCurves, type CurveRemedy } from './checks.js';
import type { Fallback } from './fallbacks.js';
import { type Part, qualifiedName } from './join.js';
import type { Prepared } from './prepare.js';
import { checkRename, clipNamesOf, type NamedClip, type SetDefinition } from './sets.js';

/** The name in `joined` of the clip that a user means by `name`, by `file#name`, or by a file that has only one. */
export function fullName(name: string, parts: readonly Part[], joined: Asset): string {
  const has = (wanted: string): boolean => joined.clips.some((clip) => clip.name === wanted);
  if (has(name)) return name;
  for (const part of parts) {
    const { clips } = part.asset;
    const isOnly = part.name === name && clips.length === 1;
    const clip = clips.find((each) => isOnly || qualifiedName(part, each.name) === name);
    if (clip) return has(clip.name) ? clip.name : qualifiedName(part, clip.name);
  }
  return name;
}

/** `name` is a full name, and `field` is what it was given as. */
export function findSound({ skeleton, clips }: Asset, name: string, field: string): Clip {
  const namesakes = clips.map((clip) => clip.name).filter((other) => other.endsWith(`#${name}`));
  if (namesakes.length > 1) throw new InputError(`several assets have a clip ${quote(name)}. ${choices(namesakes)}`);
  const clip = clipNamed(clips, name, field);
  assertSoundKeys(skeleton, clip);
  return clip;
}

export interface ClipSource extends Pick<CurveRemedy, 'unusedPreset'>, Pick<Prepared, 'recast'> {
  readonly parts: readonly Part[];
  /** The parts joined, after the preset. */
  readonly asset: Asset;
}

/** The clip that each role was given, checked against what the role takes. */
function findGiven(
  roles: readonly RoleSpec[],
  names: ReadonlyMap<string, NamedClip>,
  { parts, asset, unusedPreset, recast }: ClipSource,
): Omit<GivenSet, 'set'> {
  const cuts: Fallback[] = [];
  const given = new Map<string, Clip>();
  for (const role of roles) {
    const named = names.get(role.id);
    if (!named) continue;
    located(named.place, () => {
      const name = fullName(named.name, parts, asset);
      const { name: played = name, span } = recast(role.id, name) ?? {};
      const clip = findSound(asset, played, role.id);
      if (span) cuts.push({ role: role.id, kind: 'cut', clip: name, span });
      assertFitsRole(clip, role);
      if (role.bakedBy) assertHasCurves(clip, role, { source: sourceOf(name, parts), unusedPreset });
      given.set(role.id, clip);
    });
  }
  return { given, cuts };
}

/** The file that a joined clip came from, and its name there. A preset's copy is in none. */
function sourceOf(name: string, parts: readonly Part[]): [file: string, name: string] {
  for (const part of parts) {
    const clip = part.asset.clips.find((each) => each.name === name || qualifiedName(part, each.name) === name);
    if (clip) return [part.path, clip.name];
  }
  return ['FILE', name];
}

export interface GivenSet {
  readonly set: SetDefinition;
  readonly given: ReadonlyMap<string, Clip>;
  /** For the roles whose clips were cut from a take. */
  readonly cuts: readonly Fallback[];
}

function existsIn(parts: readonly Part[], asset: Asset): (name: string) => boolean {
  const names = new Set(asset.clips.map(({ name }) => name));
  return (name) => names.has(name) || names.has(fullName(name, parts, asset));
}

/** Each role of the sets with the full name of its clip, in the graph's order. */
export function castOf(
  roles: readonly RoleSpec[],
  sets: readonly SetDefinition[],
  parts: readonly Part[],
  joined: Asset,
): [role: string, name: string][] {
  const exists = existsIn(parts, joined);
  return sets.flatMap((set) => {
    const names = clipNamesOf(set, exists);
    return roles.flatMap(({ id }): [string, string][] => {
      const named = names.get(id);
      return named ? [[id, fullName(named.name, parts, joined)]] : [];
    });
  });
}

/** The clips that the sets name and the assets lack, which a preset may make as copies. */
export function absentClips(sets: readonly SetDefinition[], parts: readonly Part[], joined: Asset): string[] {
  const exists = existsIn(parts, joined);
  return sets
    .flatMap((set) => [...clipNamesOf(set, () => true).values()].map(({ name }) => name))
    .filter((name) => !exists(name));
}

/** The clips of the sets in use. Names are checked in the others too, so that a slip shows whatever is equipped. */
export function findGivenSets(
  roles: readonly RoleSpec[],
  all: readonly SetDefinition[],
  inUse: readonly SetDefinition[],
  source: ClipSource,
): { given: GivenSet[]; notices: string[] } {
  const { parts, asset } = source;
  const exists = existsIn(parts, asset);
  const given: GivenSet[] = [];
  const notices: string[] = [];
  for (const set of all) {
    notices.push(...checkRename(set, exists));
    const names = clipNamesOf(set, exists);
    if (inUse.includes(set)) given.push({ set, ...findGiven(roles, names, source) });
    for (const [role, { name, place }] of names) if (!exists(name)) located(place, () => findSound(asset, name, role));
  }
  return { given, notices };
}
