import { Motion } from '../../analysis/motion.js';
import type { Asset } from '../../clip/asset.js';
import type { Clip } from '../../clip/clip.js';
import { clipNamed } from '../../clip/select.js';
import { assertSoundKeys } from '../../clip/soundness.js';
import { choices, InputError, located, NotApplicableError, quote } from '../../errors.js';
import { jsonPath } from '../../formats/schema.js';
import type { Rig } from '../../rig/rig.js';
import { compileClip } from '../../runtime/pose/compile-clip.js';
import { compileSkeleton, type SkeletonOptions } from '../../runtime/pose/compile-skeleton.js';
import type { CompiledClip } from '../../runtime/pose/compiled-clip.js';
import type { RoleSpec } from '../../runtime/runtime.js';
import type { Character } from './character.js';
import { assertFitsRole, missingCurveNotices } from './checks.js';
import { castRoles } from './fallbacks.js';
import type { Filled } from './fill.js';
import { type Part, qualifiedName } from './join.js';
import { mirrorTwin, type Twin } from './mirror.js';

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

/** The clip that each role was given, checked against what the role takes. */
export function findGiven(
  roles: readonly RoleSpec[],
  names: ReadonlyMap<string, string>,
  asset: Asset,
): Map<string, Clip> {
  const given = new Map<string, Clip>();
  for (const role of roles) {
    const name = names.get(role.id);
    if (name === undefined) continue;
    located(jsonPath('clips')([role.id]), () => {
      const clip = findSound(asset, name, role.id);
      assertFitsRole(clip, role);
      given.set(role.id, clip);
    });
  }
  return given;
}

export interface RoleOptions extends SkeletonOptions {
  /** Clips that will be played besides those of the roles. */
  readonly extras: readonly Clip[];
}

export interface CompiledRoles extends Pick<Character, 'skeleton' | 'clips' | 'fallbacks' | 'notices'> {
  /** Compiles a clip, unless that has been done. */
  compile(clip: Clip): CompiledClip;
}

/** Fills the other roles by fallback, and compiles each clip that is then in use once. */
export function compileRoles(
  roles: readonly RoleSpec[],
  given: ReadonlyMap<string, Clip>,
  { asset, motions }: Filled,
  rig: Rig,
  { extras, authoredIk }: RoleOptions,
): CompiledRoles {
  const notices = [...rig.notices, ...missingCurveNotices(roles, given)];
  const motionOf = (clip: Clip): Motion => motions.get(clip.name)?.updated(rig, clip) ?? new Motion(rig, clip);
  const known = [...asset.clips];
  const findClip = (name?: string): Clip | undefined => known.find((clip) => clip.name === name);
  // The first role is the idle, which is nearer than the rest pose to the lost base of an additive.
  const idle = given.get(roles[0].id);
  const mirrors = new Map<Clip, Twin | undefined>();
  const mirror = (clip: Clip): Clip | undefined => {
    if (!mirrors.has(clip)) {
      const baseName = clip.data.additive?.base.clip;
      const [base] =
        baseName === undefined ? [] : [findClip(baseName), idle].filter((each) => each && !each.data.additive);
      const twin = tryMirror(motionOf(clip), base, notices);
      if (twin?.base) known.push(twin.base);
      mirrors.set(clip, twin);
    }
    return mirrors.get(clip)?.clip;
  };
  const cast = located('clips', () => castRoles(roles, given, mirror));

  const inUse = [...new Set([...cast.clips.values(), ...extras])];
  const bases = inUse.flatMap(({ data }) => findClip(data.additive?.base.clip) ?? []);
  const skeleton = compileSkeleton(rig, [...new Set([...inUse, ...bases])], { authoredIk });
  const standIn = idle && { clip: idle, frame: 0 };
  const oneShots = new Set(roles.flatMap(({ id, playsOnce }) => (playsOnce ? [cast.clips.get(id)] : [])));
  const compiled = new Map<Clip, CompiledClip>();
  const compile = (clip: Clip): CompiledClip => {
    const options = { findClip, standIn, loop: oneShots.has(clip) ? false : undefined };
    const result =
      compiled.get(clip) ?? located(`clip ${quote(clip.name)}`, () => compileClip(skeleton, motionOf(clip), options));
    compiled.set(clip, result);
    return result;
  };
  notices.push(...new Set(inUse.flatMap((clip) => compile(clip).notices ?? [])));
  const clips = new Map([...cast.clips].map(([role, clip]) => [role, compile(clip)]));
  return { skeleton, clips, fallbacks: cast.fallbacks, notices, compile };
}

function tryMirror(motion: Motion, base: Clip | undefined, notices: string[]): Twin | undefined {
  try {
    return mirrorTwin(motion, base);
  } catch (error) {
    if (!(error instanceof NotApplicableError)) throw error;
    notices.push(
      `${quote(motion.clip.name)} cannot stand in for the other side until "locobake mirror" has made a copy: ${error.message}.`,
    );
    return undefined;
  }
}
