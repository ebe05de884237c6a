import { samplePose } from '../../clip/sampling.js';
import type { Affine, Transform } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { mean, median } from '../../math/series.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { worldPose } from '../../rig/skeleton.js';
import { type Body, type Limb, legLengthOf, span, spreadTimes, torsoUp, worldAt } from './body.js';
import type { Take } from './take.js';

/** One frame of a take, as evidence of how its actor stands. */
export interface Sample {
  readonly take: Take;
  readonly seconds: number;
  readonly locals: readonly Transform[];
  readonly world: readonly Affine[];
}

const MOST_SAMPLES = 400;
const UPRIGHT_SHARE = 0.5;
const PLANTED_SHARE = 0.12;
/** With less bend than this, a joint's hinge cannot be told from its bowing sideways. */
const LEAST_BEND_DEGREES = 15;

export function sampleTakes(takes: readonly Take[]): Sample[] {
  return takes.flatMap((take) =>
    spreadTimes(take, Math.ceil(MOST_SAMPLES / takes.length)).map((seconds) => {
      const locals = samplePose(take.skeleton, take.clip, seconds);
      return { take, seconds, locals, world: worldPose(take.skeleton, locals) };
    }),
  );
}

function cheapestShare(samples: readonly Sample[], share: number, cost: (sample: Sample) => number): Sample[] {
  const ranked = samples.map((sample) => ({ sample, cost: cost(sample) })).sort((a, b) => a.cost - b.cost);
  return ranked.slice(0, Math.ceil(share * samples.length)).map(({ sample }) => sample);
}

export function meanRotation(samples: readonly Sample[], bone: number): Quat {
  const aligned = samples.map(({ locals }) => quat.alignTo(locals[bone].rotation, samples[0].locals[bone].rotation));
  const [x, y, z, w] = [0, 1, 2, 3].map((i) => mean(aligned.map((rotation) => rotation[i])));
  return quat.normalize([x, y, z, w]);
}

export function uprightSamples(samples: readonly Sample[], body: Body): Sample[] {
  return cheapestShare(samples, UPRIGHT_SHARE, ({ world }) => -torsoUp(world, body)[1]);
}

export function intoBone(bone: Affine, direction: Vec3): Vec3 {
  return quat.rotate(quat.invert(affine.rotationOf(bone)), direction);
}

/** The axis that a knee or elbow bends about, in the upper bone's space. Undefined if it hardly bends. */
export function hingeOf(samples: readonly Sample[], { upper, lower, end }: Limb): Vec3 | undefined {
  let total = vec3.ZERO;
  for (const { world } of samples) {
    const [above, below] = [span(world, upper, lower), span(world, lower, end)];
    if (vec3.angleBetweenDegrees(above, below) < LEAST_BEND_DEGREES) continue;
    const axis = vec3.cross(above, below);
    total = vec3.addScaled(total, intoBone(world[upper], axis), vec3.length(axis));
  }
  return vec3.length(total) > 0 ? vec3.normalize(total) : undefined;
}

/** The samples in which a foot is flat: low at both ends and not turning, which holds on a treadmill as well. */
export function plantedSamples(samples: readonly Sample[], body: Body, foot: number, toe: number): Sample[] {
  return cheapestShare(samples, PLANTED_SHARE, ({ take, seconds, world }) => {
    const step = 1 / Math.min(take.fps, 30);
    const other = worldAt(take, seconds + step <= take.clip.duration ? seconds + step : seconds - step);
    const degreesPerSecond =
      quat.angleBetweenDegrees(affine.rotationOf(world[foot]), affine.rotationOf(other[foot])) / step;
    const heightLegs = (affine.originOf(world[foot])[1] + affine.originOf(world[toe])[1]) / legLengthOf(world, body);
    return degreesPerSecond / 50 + heightLegs / 0.1;
  });
}

/** Where up usually is in these samples, in the bone's space. */
export function upInBone(samples: readonly Sample[], bone: number): Vec3 {
  const ups = samples.map(({ world }) => intoBone(world[bone], vec3.Y_AXIS));
  const [x, y, z] = [0, 1, 2].map((axis) => median(ups.map((up) => up[axis])));
  return vec3.normalize([x, y, z]);
}
