import { ease } from '../../../math/ease.js';
import { clamp, wrapDegrees } from '../../../math/scalar.js';
import { player } from '../../graph/index.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import { Warp } from '../../warp/warp.js';
import { type LayerContext, LOCOMOTION_GROUP, type StateLayer } from '../context.js';
import { matchSpeed } from '../matching/distance.js';
import { moveRole, type Stance } from '../roles.js';
import type { MoveClips } from './clips.js';
import { leanAndWarp } from './stages.js';

/** A stand-in for a missing direction turns the legs this far, and beyond that plays backward. */
const MOST_TURN_DEGREES = 100;
/** In °/s: how fast its legs swing round from one side to the other. */
const SWING_RATE = 540;
/** How much faster the forward cycle must be, to be worth turning in place of a direction's own. */
const CLEARLY_FASTER = 1.5;

/** Turns down a cycle that no rate and stride can bring up to speed, such as a backward walk beside a forward run. */
export function keepsUp({ clips, settings }: LayerContext): (clip: CompiledClip, stance: Stance) => boolean {
  const top = { Jog: settings.runSpeed, Ads: settings.aimWalkSpeed, Crouch: settings.crouchWalkSpeed };
  const paceOf = (clip: CompiledClip): number => clip.speed * Math.abs(clip.rateScale);
  return (clip, stance) =>
    paceOf(clip) * settings.cycleMaxRate * settings.strideWarpingMaxScale >= top[stance] ||
    paceOf(clips.get(moveRole(stance, 'cycle', 'Forward')) ?? clip) <= CLEARLY_FASTER * paceOf(clip);
}

export function cycleState(layer: LayerContext, clips: MoveClips): StateLayer & { readonly warp: Warp } {
  const { graph, skeleton, settings, values } = layer;
  const rates = { least: settings.cycleMinRate, most: settings.cycleMaxRate };
  const choice = {
    clip: clips.all[0],
    isReversed: false,
    isFresh: true,
    isCurrent: true,
    rate: 1,
    turnDegrees: 0,
    isSwinging: false,
  };
  // As it fades out under a pivot it runs out its own stride.
  const sync = { group: LOCOMOTION_GROUP, markersOnly: true, when: () => choice.isCurrent };
  const source = { clips: clips.all, pick: () => choice.clip, swapSeconds: settings.clipSwapTime };
  const clock = player(graph, source, { loop: true, start: 0, rate: () => choice.rate, sync });
  const warp = new Warp(skeleton, clock, settings);
  warp.mostDegrees = MOST_TURN_DEGREES;

  const choose = (dt: number): void => {
    const clip = clips.pick(values.stance, values.velocityDirectionNoOffset);
    const ahead = wrapDegrees(values.velocityDegrees - clip.directionDegrees);
    const behind = wrapDegrees(ahead + 180);
    const isKept = clip === choice.clip && !choice.isFresh;
    // Where it could play either way, it takes the one that leaves the legs turned as they are.
    const isBehindNearer = Math.abs(behind - choice.turnDegrees) < Math.abs(ahead - choice.turnDegrees);
    const isReversed =
      Math.abs(ahead) > MOST_TURN_DEGREES || (isKept && Math.abs(behind) <= MOST_TURN_DEGREES && isBehindNearer);
    // A clip that plays the other way has its hips turned to the other side, so they have further to come.
    source.swapSeconds = settings.clipSwapTime * (isReversed === choice.isReversed ? 1 : 2);
    const wanted = isReversed ? behind : ahead;
    const isStandIn = !clips.has(values.stance, values.velocityDirectionNoOffset) || isReversed !== choice.isReversed;
    choice.isSwinging = isKept && (isStandIn || (choice.isSwinging && choice.turnDegrees !== wanted));
    const most = choice.isSwinging ? SWING_RATE * dt : 360;
    choice.turnDegrees = clamp(wanted, choice.turnDegrees - most, choice.turnDegrees + most);
    choice.clip = clip;
    choice.isReversed = isReversed;
    choice.isFresh = false;
    warp.travelDegrees = wrapDegrees(values.velocityDegrees + choice.turnDegrees - wanted);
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
      if (isCurrent) choose(dt);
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
