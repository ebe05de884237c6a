import { type ClockNode, evaluator } from '../../graph/index.js';
import { Warp } from '../../warp/warp.js';
import type { LayerContext, StartLayer } from '../context.js';
import { startRamp } from '../matching/pace.js';
import type { MoveClips } from './clips.js';
import { Departure, rampsOf, tracksOf } from './departure.js';
import { LEADS_LOCOMOTION, leanAndWarp } from './stages.js';

/** How much of a long take plays on after it is up to speed, before the cycle begins to take over. */
const RUN_ON_SECONDS = 0.75;

export function startState(layer: LayerContext, clips: MoveClips): StartLayer & { readonly warp: Warp } {
  const { graph, skeleton, settings, values } = layer;
  const tracks = tracksOf(layer, clips);
  const ramps = rampsOf(layer, tracks, startRamp);
  const departure = new Departure(layer);
  let clip = clips.all[0];
  const start = (): number => ramps.get(clip)?.restSeconds ?? 0;

  const scrub = (node: ClockNode, dt: number): number => {
    const seconds = departure.advance(tracks.get(clip), node.seconds, start(), dt);
    warp.strideAlpha = departure.alpha;
    return seconds;
  };
  const options = { start, sync: LEADS_LOCOMOTION, notifies: true, pace: () => departure.rate };
  const clock = evaluator(graph, { clips: clips.all, pick: () => clip }, scrub, options);
  const warp = new Warp(skeleton, clock, settings);
  warp.strideAlpha = 0;
  return {
    warp,
    pose: leanAndWarp(layer, clock, warp),
    hasClip: () => clips.has(values.stance, values.velocityDirection),
    isSpent: () => clock.seconds > (ramps.get(clip)?.fullSeconds ?? Number.POSITIVE_INFINITY) + RUN_ON_SECONDS,
    isBetweenMarkers: () => clock.isBetweenMarkers(),
    onSetup() {
      clip = clips.pick(values.stance, values.startDirection);
      departure.reset();
    },
    onUpdate(_dt, isCurrent) {
      warp.speed = values.displacementSpeed;
      // While it fades out, travel in another direction is the next state's to show.
      if (isCurrent || values.velocityDirection === values.startDirection) {
        warp.travelDegrees = values.velocityDegreesWithOffset;
      }
    },
  };
}
