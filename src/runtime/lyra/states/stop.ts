import { map } from '../../../math/ease.js';
import { type ClockNode, evaluator, modifyPose } from '../../graph/index.js';
import { Warp } from '../../warp/warp.js';
import type { LayerContext, StateLayer } from '../context.js';
import type { MoveClips } from './clips.js';
import { tracksOf } from './departure.js';

export function stopState(layer: LayerContext, clips: MoveClips): StateLayer & { readonly warp: Warp } {
  const { graph, skeleton, settings, values, character } = layer;
  const tracks = tracksOf(layer, clips);
  let clip = clips.all[0];
  const isBraking = (): boolean => values.hasVelocity && !values.hasAcceleration;

  const start = (): number => (isBraking() ? 0 : (tracks.get(clip)?.matchTo(0) ?? 0));
  const scrub = (node: ClockNode, dt: number): number => {
    const track = tracks.get(clip);
    const meters = character.stopDistanceMeters;
    return track && isBraking() && meters > 0 ? track.matchTo(meters) : node.seconds + dt;
  };
  const options = { start, sync: { group: 'Stop' }, notifies: true };
  const clock = evaluator(graph, { clips: clips.all, pick: () => clip }, scrub, options);
  const warp = new Warp(skeleton, clock, settings);
  warp.strideAlpha = 0;
  return {
    warp,
    pose: modifyPose(graph, clock, warp),
    hasClip: () => clips.has(values.stance, values.velocityDirection),
    onSetup() {
      clip = clips.pick(values.stance, values.velocityDirection);
    },
    onUpdate(_dt, isCurrent) {
      warp.speed = isCurrent && values.hasVelocity ? values.displacementSpeed : 0;
      if (!isCurrent) return;
      warp.travelDegrees = values.velocityDegreesWithOffset;
      // Legs that were still turned at rest would have to twist back on the spot as the idle came in.
      warp.turnAlpha = map(character.stopDistanceMeters, 0, settings.stopSquaringDistance, 0, 1);
    },
  };
}
