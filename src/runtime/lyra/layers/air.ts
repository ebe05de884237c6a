import { LYRA_CURVES } from '../../../modifiers/curve-names.js';
import { evaluator, type PlayerOptions, player } from '../../graph/index.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import { type LayerContext, LOCOMOTION_GROUP, type StateLayer } from '../context.js';
import { DistanceTrack } from '../matching/distance.js';
import { AIR_ROLES, IDLE_ROLES } from '../roles.js';

export type AirLayers = Readonly<Record<keyof typeof AIR_ROLES, StateLayer>>;

/** The five states in the air. One with no clip shows the fall, or else the idle. */
export function airStates(layer: LayerContext): AirLayers {
  const { graph, clips, settings, values } = layer;
  const standIn = (clips.get(AIR_ROLES.FallLoop) ?? clips.get(IDLE_ROLES.Jog)) as CompiledClip;
  const missing = (): StateLayer => ({ pose: player(graph, standIn, { loop: true }), hasClip: () => false });
  const playing = (role: string, options: PlayerOptions): StateLayer => {
    const clip = clips.get(role);
    return clip ? { pose: player(graph, clip, options) } : missing();
  };
  // A low jump is near its top by the time the take-off ends. Joining the clip late keeps the two tops together.
  const apexStart = (): number => (values.isJumping ? Math.max(0, settings.apexLeadTime - values.secondsToApex) : 0);
  const landing = clips.get(AIR_ROLES.FallLand);
  return {
    JumpStart: playing(AIR_ROLES.JumpStart, { loop: false }),
    JumpStartLoop: playing(AIR_ROLES.JumpStartLoop, { loop: true }),
    JumpApex: playing(AIR_ROLES.JumpApex, { loop: false, start: apexStart }),
    FallLoop: playing(AIR_ROLES.FallLoop, { loop: true }),
    FallLand: landing ? fallLand(layer, landing) : missing(),
  };
}

function fallLand({ graph, settings, values }: LayerContext, clip: CompiledClip): StateLayer {
  const sync = { group: LOCOMOTION_GROUP, role: 'alwaysLeader', markersOnly: true } as const;
  if (!settings.distanceMatching) return { pose: player(graph, clip, { loop: false, sync }) };
  const track = new DistanceTrack(clip, LYRA_CURVES.groundDistance);
  return { pose: evaluator(graph, clip, () => track.matchTo(values.groundDistanceMeters), { sync, notifies: true }) };
}
