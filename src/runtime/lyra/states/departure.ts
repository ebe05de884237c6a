import { map } from '../../../math/ease.js';
import { lerp } from '../../../math/scalar.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import type { LayerContext } from '../context.js';
import { DistanceTrack, matchSpeed, type RateLimits } from '../matching/distance.js';
import type { Ramp } from '../matching/pace.js';
import type { MoveClips } from './clips.js';

export type Tracks = ReadonlyMap<CompiledClip, DistanceTrack>;

/** Empty when distance matching is off, so that clips then need no curves. */
export function tracksOf({ settings }: LayerContext, clips: MoveClips): Tracks {
  return new Map(settings.distanceMatching ? clips.all.map((clip) => [clip, new DistanceTrack(clip)]) : []);
}

/** For each clip that is matched by distance. */
export function rampsOf(
  { skeleton }: LayerContext,
  tracks: Tracks,
  find: (track: DistanceTrack, legMeters: number) => Ramp,
): ReadonlyMap<CompiledClip, Ramp> {
  return new Map([...tracks].map(([clip, track]) => [clip, find(track, skeleton.rig.legLengthMeters)]));
}

/** Moves a clip away from a standstill by the distance covered: all of a start, and a pivot after its reversal. */
export class Departure {
  /** How much of the stride warping is in. */
  alpha = 0;
  /** The rate at which the end of the clip would play at the present speed. */
  rate = 1;
  private readonly rates: RateLimits = { least: 0, most: 0 };

  constructor(private readonly layer: Pick<LayerContext, 'settings' | 'values'>) {}

  reset(): void {
    this.alpha = 0;
    this.rate = 1;
  }

  /** The clip's next time. It stood still at `restSeconds`. */
  advance(track: DistanceTrack | undefined, seconds: number, restSeconds: number, dt: number): number {
    const { settings, values } = this.layer;
    const from = restSeconds + settings.strideWarpingBlendInStartOffset;
    this.alpha = map(seconds, from, from + settings.strideWarpingBlendInDuration, 0, 1);
    if (!track) return seconds + dt;
    this.rates.least = lerp(settings.startFirstMinRate, settings.startMinRate, this.alpha);
    this.rates.most = settings.startMaxRate;
    this.rate = matchSpeed(values.displacementSpeed, track.endSpeed, this.rates);
    return track.advance(seconds, values.displacementMeters, dt, this.rates);
  }
}
