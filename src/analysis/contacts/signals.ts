import type { SampledClip } from '../../clip/sampling.js';
import * as affine from '../../math/affine.js';
import { minimum, tabulate } from '../../math/series.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Rig, Side } from '../../rig/rig.js';
import { type FootPoint, soleOf, standingFloorMeters } from './soles.js';

/**
 * What contact detection reads: one value for each *step* from a sample to the next. Lengths are in leg lengths,
 * so that a toy and a giant behave alike.
 */

export interface PointSignal {
  /** Over where the point is when the foot stands flat on the rig's floor. */
  readonly heights: readonly number[];
  readonly lowest: number;
  readonly velocities: readonly Vec3[];
}

export interface FootSignal {
  readonly ankle: PointSignal;
  readonly ball: PointSignal;
  readonly heel: PointSignal;
  readonly toe: PointSignal;
  readonly points: readonly PointSignal[];
  /** Of whichever point is lowest. */
  readonly heights: readonly number[];
}

export interface Signals {
  /** One more than there are steps. */
  readonly times: readonly number[];
  readonly feet: Readonly<Record<Side, FootSignal>>;
  readonly bodyVelocities: readonly Vec3[];
}

export function readSignals(rig: Rig, sampled: SampledClip): Signals {
  // A single pose counts as one still step.
  const times = sampled.times.length > 1 ? sampled.times : [0, 1];
  const steps = times.length - 1;
  const read = ({ bone, offset, standingHeightMeters }: FootPoint, floor: number): PointSignal => {
    const path = sampled.transformsOf(bone).map((transform) => affine.transformPoint(transform, offset));
    if (path.length === 1) path.push(path[0]);
    const heights = tabulate(
      steps,
      (i) => ((path[i][1] + path[i + 1][1]) / 2 - floor - standingHeightMeters) / rig.legLengthMeters,
    );
    const velocities = tabulate(steps, (i) =>
      vec3.scale(vec3.subtract(path[i + 1], path[i]), 1 / (rig.legLengthMeters * (times[i + 1] - times[i]))),
    );
    return { heights, lowest: minimum(heights), velocities };
  };
  const footOf = (side: Side): FootSignal => {
    const sole = soleOf(rig, side);
    const points = [sole.ankle, sole.ball, sole.heel, sole.toe].map((point) =>
      read(point, standingFloorMeters(rig, side)),
    );
    const [ankle, ball, heel, toe] = points;
    const heights = tabulate(steps, (i) =>
      Math.min(ankle.heights[i], ball.heights[i], heel.heights[i], toe.heights[i]),
    );
    return { ankle, ball, heel, toe, points, heights };
  };
  const feet = { left: footOf('left'), right: footOf('right') };
  const body = rig.roles.pelvis ?? rig.roles.root;
  const bodyVelocities =
    body === undefined
      ? feet.left.ankle.velocities.map((left, i) => vec3.mix(left, feet.right.ankle.velocities[i], 0.5))
      : read({ bone: body, offset: vec3.ZERO, standingHeightMeters: 0 }, 0).velocities;
  return { times, feet, bodyVelocities };
}

/** The joint that is nearest its own lowest at a step, and how far above that it is. */
export function lowerJoint({ ankle, ball }: FootSignal, step: number): { point: PointSignal; rise: number } {
  const ankleRise = ankle.heights[step] - ankle.lowest;
  const ballRise = ball.heights[step] - ball.lowest;
  return ankleRise < ballRise ? { point: ankle, rise: ankleRise } : { point: ball, rise: ballRise };
}
