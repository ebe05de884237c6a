import { InputError, located } from '../errors.js';
import { LIMITS } from '../limits.js';
import { assertCapsuleShape } from '../runtime/character/mover/capsule.js';
import { MOVER_SETTINGS } from '../runtime/character/mover/settings.js';
import { assertClearStart } from '../runtime/character/mover/start.js';
import type { Controls } from '../runtime/input/controls.js';
import type { CharacterParts } from '../runtime/parts/parts.js';
import type { Runtime } from '../runtime/runtime.js';
import { resolveSettings } from '../runtime/settings.js';
import { createWorld } from '../runtime/world/create-world.js';
import type { Geometry } from '../runtime/world/geometry.js';
import type { Character } from './character/character.js';
import { inputScript } from './input/script.js';
import { MontagePlayer } from './montage-player.js';
import { PartsPlayer } from './parts/player.js';
import { Playback } from './recording/playback.js';
import type { Recording } from './recording/recording.js';
import { ticksUntil } from './recording/time.js';
import { boxGeometry } from './world/load.js';

export interface Observer {
  /** Called with tick 0 at time 0, before anything has moved, and then after each tick. */
  observe(runtime: Runtime, timeSeconds: number, tick: number): void;
}

export interface SimulateOptions {
  /** In place of the recording's. */
  readonly fps?: number;
  readonly observers?: readonly Observer[];
}

/** How many ticks a run takes. There is one more row than that. */
export function tickCount({ durationSeconds }: Recording, fps: number): number {
  const ticks = Math.max(1, ticksUntil(durationSeconds, fps));
  if (ticks <= LIMITS.ticks) return ticks;
  throw new InputError(
    `${durationSeconds} s at ${fps} ticks a second is ${ticks} ticks, over the limit of ${LIMITS.ticks}. Lower the rate or shorten the recording.`,
  );
}

export function geometryOf({ world, loadedWorld }: Recording): Geometry {
  if (loadedWorld) return loadedWorld.geometry;
  if (world?.level !== undefined) throw new Error('The recording has a level, which withWorld() must read first.');
  return boxGeometry(world);
}

/** The character at time 0 of a recording. */
export function createRuntime(
  character: Character,
  recording: Recording,
  controls: Controls,
  parts?: CharacterParts,
): Runtime {
  const { definition, skeleton, clips, sets, items, settings, transitions, path = 'character' } = character;
  const world = createWorld(geometryOf(recording), recording.start);
  const mover = resolveSettings(MOVER_SETTINGS, settings);
  located(path, () => assertCapsuleShape(mover));
  located(recording.path ?? 'recording', () => assertClearStart(world, mover));
  return located(path, () =>
    definition.create({ skeleton, clips, sets, items, settings, transitions, controls, world, parts }),
  );
}

/** Plays a recording on a character, and gives the runtime as the last tick left it. */
export function simulate(
  character: Character,
  recording: Recording,
  { fps = recording.fps, observers = [] }: SimulateOptions = {},
): Runtime {
  const ticks = tickCount(recording, fps);
  const { inputs, grants, parts: partCues } = inputScript(character, recording);
  const keyMap = { setup: character.input, grants, settings: character.settings };
  const playback = new Playback({ ...recording, inputs }, fps, keyMap);
  const wardrobe = new PartsPlayer(character.parts?.catalog, { ...recording, parts: partCues });
  const { controls } = playback;
  const runtime = createRuntime(character, recording, controls, wardrobe.parts);
  playback.watch(runtime.probes);
  const montages = new MontagePlayer(runtime.graph.montages, character, recording);
  for (let tick = 0; tick <= ticks; tick++) {
    if (tick > 0) {
      playback.advance(tick);
      wardrobe.advance(tick, fps);
      montages.advance(tick, fps);
      runtime.tick(controls, 1 / fps);
    }
    for (let i = 0; i < observers.length; i++) observers[i].observe(runtime, tick / fps, tick);
  }
  return runtime;
}
