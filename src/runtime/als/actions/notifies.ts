import { quote } from '../../../errors.js';
import type { AlsCharacter } from '../../character/character.js';
import { MOVEMENT_ACTIONS, type MovementAction } from '../../character/state.js';
import type { Graph, GraphEvent } from '../../graph/index.js';

const OVERRIDES = [0, 1, 2, 3];
const ENTRY_STATES = ['None', 'Roll'] as const;
const EARLY_BLEND_SECONDS = 0.25;

type Data = Readonly<Record<string, unknown>> | null | undefined;

/** Lets the notifies of any clip set the action, the overlay's frame and the ground entry, or cut a montage short. */
export function listenForActionNotifies(graph: Graph, { state, feedback }: AlsCharacter): void {
  const { events, montages } = graph;

  function choiceOf<T>(event: Readonly<GraphEvent>, field: string, allowed: readonly T[]): T | undefined {
    const value = (event.data as Data)?.[field] as T;
    if (allowed.includes(value)) return value;
    const place = `the ${event.name} notify of ${quote(event.clip ?? '')}`;
    events.warn(`${place} is ignored. Set ${quote(field)} in its data to one of ${allowed.join(', ')}.`);
    return undefined;
  }

  /** A value that holds for the notify's span. Its end leaves alone what a later notify has set. */
  function during<T>(name: string, field: string, allowed: readonly T[], get: () => T, set: (value: T) => void): void {
    events.on(name, (event) => {
      if (event.type === 'notify')
        events.warn(`the ${name} notify of ${quote(event.clip ?? '')} is ignored. Give it a duration.`);
      const value = choiceOf(event, field, allowed);
      if (value === undefined) return;
      if (event.type === 'begin') set(value);
      else if (event.type === 'end' && get() === value) set(allowed[0]);
    });
  }

  const setAction = (action: MovementAction): void => {
    feedback.action = action;
    if (action !== 'None') state.groundedEntryState = 'None';
  };
  const setOverride = (override: number): void => {
    state.overlayOverride = override;
  };
  during('MovementAction', 'action', MOVEMENT_ACTIONS, () => feedback.action, setAction);
  during('OverlayOverride', 'state', OVERRIDES, () => state.overlayOverride, setOverride);
  events.on('GroundedEntryState', (event) => {
    state.groundedEntryState = choiceOf(event, 'state', ENTRY_STATES) ?? state.groundedEntryState;
  });
  events.on('ResetGroundedEntryState', () => {
    state.groundedEntryState = 'None';
  });

  events.on('EarlyBlendOut', (event) => {
    const data = event.data as Data;
    // A climb that is still under way needs its pose, however early the span begins.
    if (event.type !== 'tick' || !data || state.movementState === 'Mantling') return;
    const isDue =
      data.movementState === state.movementState || data.stance === state.stance || (data.hasInput && state.hasInput);
    if (!isDue) return;
    const seconds = typeof data.blendSeconds === 'number' ? Math.max(0, data.blendSeconds) : EARLY_BLEND_SECONDS;
    for (let i = 0; i < montages.count; i++) {
      const playback = montages.at(i);
      if (playback.montage.tracks[0].clip.name === event.clip) playback.stop(seconds);
    }
  });
}
