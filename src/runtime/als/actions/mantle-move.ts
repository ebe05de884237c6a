import { keyedCurve } from '../../../math/keyed-curve.js';
import { saturate } from '../../../math/scalar.js';
import { interpolate, tabulate } from '../../../math/series.js';
import type { MantleMove } from '../../character/action-player.js';
import type { MontageOptions } from '../../graph/index.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import { createRootMotion, trajectoryAt } from '../../pose/trajectory.js';
import { BASE_SLOT } from '../base/base.js';
import type { AlsContext } from '../context.js';
import { completed, HIGH_MANTLE, LOW_MANTLE } from './templates.js';
import { climbingMantle, endOf } from './travel.js';

/** The clips that the settings' curves are timed for, at size 1. */
const REFERENCES = {
  low: { template: LOW_MANTLE, riseMeters: 1, endSeconds: 1 },
  high: { template: HIGH_MANTLE, riseMeters: 2, endSeconds: 2.1 },
} as const;

const SAMPLES = 240;
/** Of the rise: a path that is this near to one of its ends is at it. */
const NEAR = 0.01;

/** A clip of any length and height as a low or a high mantle. `curves` replace the clip's own. */
export function mantleMove(
  context: AlsContext,
  kind: keyof typeof REFERENCES,
  given: CompiledClip,
  curves?: MontageOptions['curves'],
): MantleMove {
  const { graph, settings } = context;
  const { template, riseMeters, endSeconds } = REFERENCES[kind];
  const [position, start, level, height] = (['Position', 'Start', 'Level', 'Height'] as const).map((name) =>
    keyedCurve(settings[`${kind}Mantle${name}Curve`]),
  );
  const clip = climbingMantle(context, completed(context, given, template), {
    riseMeters: riseMeters * settings.size,
    progress: (share) => position(share * template.seconds),
  });
  const { trajectory, duration } = clip;
  const end = endOf(clip);
  const at = createRootMotion();
  const risenAt = (seconds: number): number => saturate(trajectoryAt(at, trajectory, seconds).y / end.y);
  // The curves are stretched so that their climb begins and ends with the clip's.
  const clipTimes = landmarks(risenAt, duration);
  const curveTimes = landmarks(position, template.seconds);
  const curveTimeAt = (seconds: number): number => interpolate(clipTimes, curveTimes, seconds);
  const arrival = timesOver(duration).findLast((seconds) => {
    trajectoryAt(at, trajectory, seconds);
    return Math.hypot(at.x - end.x, at.y - end.y, at.z - end.z) > NEAR * end.y;
  });

  const rate = settings[`${kind}MantleRate`];
  const blends = { blendIn: settings.mantleBlendTime, blendOutTrigger: 0 };
  const montage = graph.montages.define({ name: 'Mantling', clip, slot: BASE_SLOT, rate, curves, ...blends });
  return {
    isLow: kind === 'low',
    rate: rate * clip.rateScale,
    endSeconds: Math.max((endSeconds * duration) / template.seconds, arrival ?? 0),
    startSecondsFor: (meters) => interpolate(curveTimes, clipTimes, start((meters * riseMeters) / end.y)),
    offsetAt(out, seconds) {
      trajectoryAt(out, trajectory, seconds);
      out.x -= end.x;
      out.y -= end.y;
      out.z -= end.z;
      out.yawDegrees -= end.yawDegrees * risenAt(seconds);
      return out;
    },
    levelGapAt: (seconds) => (1 - level(curveTimeAt(seconds))) * (1 - risenAt(seconds)),
    heightGapAt: (seconds) => (1 - height(curveTimeAt(seconds))) * (1 - risenAt(seconds)),
    play: (startSeconds) => graph.montages.play(montage, rate, startSeconds),
  };
}

function timesOver(seconds: number): number[] {
  return tabulate(SAMPLES + 1, (sample) => (seconds * sample) / SAMPLES);
}

/** The start, when the rise begins, when it is over, and the end. */
function landmarks(risenAt: (seconds: number) => number, seconds: number): number[] {
  const inner = timesOver(seconds).slice(1, -1);
  const begins = inner.find((time) => risenAt(time) > NEAR) ?? inner[0];
  const ends =
    inner.find((time) => time > begins && risenAt(time) > 1 - NEAR) ?? (inner[inner.length - 1] + seconds) / 2;
  return [0, begins, ends, seconds];
}
