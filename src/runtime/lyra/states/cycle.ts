import { ease } from '../../../math/ease.js';
import { wrapDegrees } from '../../../math/scalar.js';
import { player } from '../../graph/index.js';
import { Warp } from '../../warp/warp.js';
import { type LayerContext, LOCOMOTION_GROUP, type StateLayer } from '../context.js';
import { matchSpeed } from '../matching/distance.js';
import type { MoveClips } from './clips.js';
import { leanAndWarp } from './stages.js';

/** A stand-in for a missing direction turns the legs this far, and beyond that plays backward. */
const MOST_TURN_DEGREES = 100;

export function cycleState(layer: LayerContext, clips: MoveClips): StateLayer & { readonly warp: Warp } {
  const { graph, skeleton, settings, values } = layer;
  const rates = { least: settings.cycleMinRate, most: settings.cycleMaxRate };
  const choice = { clip: clips.all[0], isReversed: false, isFresh: true, isCurrent: true, rate: 1 };
  // As it fades out under a pivot it runs out its own stride.
  const sync = { group: LOCOMOTION_GROUP, markersOnly: true, when: () => choice.isCurrent };
  const clock = player(
    graph,
    { clips: clips.all, pick: () => choice.clip, swapSeconds: settings.clipSwapTime },
    { loop: true, start: 0, rate: () => choice.rate, sync },
  );
  const warp = new Warp(skeleton, clock, settings);
  warp.mostDegrees = MOST_TURN_DEGREES;

  const choose = (): void => {
    const clip = clips.pick(values.stance, values.velocityDirectionNoOffset);
    const off = Math.abs(wrapDegrees(values.velocityDegrees - clip.directionDegrees));
    const isKept = clip === choice.clip && !choice.isFresh;
    const isReversed = off > (isKept && choice.isReversed ? 180 - MOST_TURN_DEGREES : MOST_TURN_DEGREES);
    if (isKept && isReversed !== choice.isReversed) {
      graph.inertia.request(settings.clipSwapTime);
      warp.reset();
    }
    choice.clip = clip;
    choice.isReversed = isReversed;
    choice.isFresh = false;
    warp.travelDegrees = values.velocityDegrees;
  };

  return {
    warp,
    pose: leanAndWarp(layer, clock, warp),
    onSetup() {
      choice.isFresh = true;
      warp.strideAlpha = 1;
    },
    onUpdate(dt, isCurrent) {
      // While it fades out it keeps its clip: a swap would set off an inertial blend of the state that replaces it.
      if (isCurrent) choose();
      choice.isCurrent = isCurrent;
      const { clip } = choice;
      const speed = values.displacementSpeed;
      const rate = settings.distanceMatching ? matchSpeed(speed, clip.speed * Math.abs(clip.rateScale), rates) : 1;
      choice.rate = choice.isReversed ? -rate : rate;
      warp.speed = speed;
      const alpha = values.isRunningIntoWall ? settings.strideWarpingWallAlpha : 1;
      warp.strideAlpha = ease(warp.strideAlpha, alpha, settings.strideWarpingAlphaRate, dt);
    },
  };
}
