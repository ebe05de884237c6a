import { loadPreset, relativeTo } from '../../bake/preset.js';
import { filesOf, findModifier, resolveStep } from '../../bake/step.js';
import type { Asset } from '../../clip/asset.js';
import { rigOf } from '../../clip/rig-of.js';
import { located, locatedAsync } from '../../errors.js';
import { openGltf } from '../../formats/gltf/open.js';
import { MODIFIERS } from '../../modifiers/registry.js';
import type { RigOverrides } from '../../rig/rig.js';
import { conform } from './conform.js';
import { type Filled, fillClips } from './fill.js';
import { assertSameSkeleton, findBody, joinParts, type Part } from './join.js';

export interface JoinedAssets {
  readonly parts: readonly Part[];
  /** The one with the mesh. */
  readonly body: Part;
  /** All their clips, on its skeleton. */
  readonly joined: Asset;
}

export async function openAssets(
  assets: readonly string[],
  folder: string,
  overrides: RigOverrides,
): Promise<JoinedAssets> {
  const parts: Part[] = [];
  for (const [i, name] of assets.entries()) {
    const path = relativeTo(folder, name);
    const opened = await locatedAsync(`assets[${i}]`, () => openGltf(path));
    if (parts.every((part) => part.file.path !== opened.file.path)) parts.push({ name, path, ...opened });
  }
  const body = findBody(parts);
  if (parts.length === 1) return { parts, body, joined: joinParts(parts, body) };
  const rig = located(body.name, () => rigOf(body.asset, overrides));
  const hasClips = (part: Part): boolean => part !== body && part.asset.clips.length > 0;
  const alike = parts.map((part) =>
    hasClips(part) ? { ...part, asset: located(part.name, () => conform(part.asset, rig)) } : part,
  );
  const joined = joinParts(alike, body);
  for (const part of alike.filter(hasClips)) located(part.name, () => assertSameSkeleton(part, body, rig));
  return { parts: alike, body, joined };
}

export async function withPreset(
  asset: Asset,
  wanted: readonly string[],
  preset: string,
  folder: string,
  rig: RigOverrides,
): Promise<Filled> {
  const steps = loadPreset(preset, MODIFIERS, folder).map((step) =>
    resolveStep(step, findModifier(step.modifier, MODIFIERS)),
  );
  const sources = new Map<string, Asset>();
  for (const path of new Set(steps.flatMap(filesOf))) sources.set(path, (await openGltf(path)).asset);
  return fillClips(asset, wanted, steps, { rig, sources });
}
