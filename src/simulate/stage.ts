import { dirname } from 'node:path';
import { locate } from '../errors.js';
import { loadPhysics } from '../runtime/world/physics.js';
import type { Character } from './character/character.js';
import type { Recording } from './recording/recording.js';
import { loadWorld } from './world/load.js';

/** What must be awaited before a run, which is itself synchronous. */

/** The recording with its level read. */
export async function withWorld(recording: Recording): Promise<Recording> {
  const { world, path, notices } = recording;
  try {
    const loaded = await loadWorld(world, dirname(path ?? '.'));
    return { ...recording, loadedWorld: loaded, notices: [...notices, ...loaded.notices] };
  } catch (error) {
    throw path === undefined ? error : locate(path, error);
  }
}

/** Loads the physics engine if a ragdoll can start. With geometry one always can: a roll off a ledge starts it. */
export async function loadPhysicsFor({ world, inputs }: Recording, { definition, settings }: Character): Promise<void> {
  const hasGeometry = world?.level !== undefined || (world?.boxes ?? []).length > 0;
  if (hasGeometry || inputs.some(({ controls }) => controls.ragdoll) || definition.needsPhysics?.(settings))
    await loadPhysics();
}

export function montageClipsOf({ montages }: Recording): string[] {
  return [...new Set(montages.flatMap(({ clip }) => clip ?? []))];
}
