import { LYRA_CURVES } from '../../../modifiers/curve-names.js';
import { evaluator, type PlayerOptions, player } from '../../graph/index.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import { type LayerContext, LOCOMOTION_GROUP, type StateLayer } from '../context.js';
import { DistanceTrack } from '../matching/distance.js';
import { AIR_ROLES, IDLE_ROLES, moveRole } from '../roles.js';
import { leapSeconds, takeOffSeconds } from './flight.js';

export type AirLayers = Readonly<Record<keyof typeof AIR_ROLES, StateLayer>>;

/** Of the jog's speed. A slower jump is one on the spot, whose feet come down where they left. */
const LEAP_SHARE = 0.2;
const LEAP_BLEND_SECONDS = 0.4;

/** The five states in the air. One with no clip shows the fall, or else the jog held in mid-stride, or on the spot the idle. */
export function airStates(layer: LayerContext): AirLayers {
  const { graph, clips, settings, values, character } = layer;
  const fall = clips.get(AIR_ROLES.FallLoop);
  const jog = clips.get(moveRole('Jog', 'cycle', 'Forward')) as CompiledClip;
  const idle = clips.get(IDLE_ROLES.Jog) as CompiledClip;
  const leap = leapSeconds(jog);
  const pick = (): CompiledClip => (character.speed > LEAP_SHARE * settings.runSpeed ? jog : idle);
  const held = { clips: [idle, jog], pick, swapSeconds: LEAP_BLEND_SECONDS };
  const missing = (): StateLayer => ({
    pose: fall ? player(graph, fall, { loop: true }) : evaluator(graph, held, () => (pick() === jog ? leap : 0)),
    hasClip: () => false,
  });
  const playing = (role: string, options: PlayerOptions): StateLayer => {
    const clip = clips.get(role);
    return clip ? { pose: player(graph, clip, options) } : missing();
  };
  // A low jump is near its top by the time the take-off ends. Joining the clip late keeps the two tops together.
  const apexStart = (): number => (values.isJumping ? Math.max(0, settings.apexLeadTime - values.secondsToApex) : 0);
  const jump = clips.get(AIR_ROLES.JumpStart);
  const hasOwnRise = jump !== undefined && clips.get(AIR_ROLES.JumpStartLoop) !== fall;
  const landing = clips.get(AIR_ROLES.FallLand);
  return {
    JumpStart: playing(AIR_ROLES.JumpStart, { loop: false, start: jump && takeOffSeconds(jump) }),
    JumpStartLoop: {
      ...playing(AIR_ROLES.JumpStartLoop, { loop: true }),
      // The take-off cuts to this, which suits only a loop that was made to follow it.
      onEnter() {
        if (!hasOwnRise) graph.inertia.request(settings.clipSwapTime);
      },
    },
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
