import type { Asset } from '../../clip/asset.js';
import type { Clip } from '../../clip/clip.js';
import { clipNamed } from '../../clip/select.js';
import { assertSoundKeys } from '../../clip/soundness.js';
import { choices, InputError, located, quote } from '../../errors.js';
import type { RoleSpec } from '../../runtime/runtime.js';
import { assertFitsRole, assertHasCurves, type CurveRemedy } from './checks.js';
import { type Part, qualifiedName } from './join.js';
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

export interface ClipSource extends Pick<CurveRemedy, 'unusedPreset'> {
  readonly parts: readonly Part[];
  /** The parts joined, after the preset. */
  readonly asset: Asset;
}

/** The clip that each role was given, checked against what the role takes. */
function findGiven(
  roles: readonly RoleSpec[],
  names: ReadonlyMap<string, NamedClip>,
  { parts, asset, unusedPreset }: ClipSource,
): Map<string, Clip> {
  const given = new Map<string, Clip>();
  for (const role of roles) {
    const named = names.get(role.id);
    if (!named) continue;
    located(named.place, () => {
      const clip = findSound(asset, fullName(named.name, parts, asset), role.id);
      assertFitsRole(clip, role);
      if (role.bakedBy) assertHasCurves(clip, role, { source: sourceOf(clip.name, parts), unusedPreset });
      given.set(role.id, clip);
    });
  }
  return given;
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
}

function existsIn(parts: readonly Part[], asset: Asset): (name: string) => boolean {
  const names = new Set(asset.clips.map(({ name }) => name));
  return (name) => names.has(name) || names.has(fullName(name, parts, asset));
}

/** What the preset must work on: the clips of the sets in use, and any absent ones, which it may make as copies. */
export function wantedClips(
  all: readonly SetDefinition[],
  inUse: readonly SetDefinition[],
  parts: readonly Part[],
  joined: Asset,
): string[] {
  const exists = existsIn(parts, joined);
  const namesIn = (sets: readonly SetDefinition[], takes: typeof exists): string[] =>
    sets.flatMap((set) => [...clipNamesOf(set, takes).values()].map(({ name }) => fullName(name, parts, joined)));
  return [...new Set([...namesIn(inUse, exists), ...namesIn(all, () => true).filter((name) => !exists(name))])];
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
    if (inUse.includes(set)) given.push({ set, given: findGiven(roles, names, source) });
    for (const [role, { name, place }] of names) if (!exists(name)) located(place, () => findSound(asset, name, role));
  }
  return { given, notices };
}
