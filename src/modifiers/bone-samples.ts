import type { Motion } from '../analysis/motion.js';
import { rootPositions } from '../analysis/trajectory.js';
import { facingDegrees } from '../analysis/travel.js';
import type { Transform } from '../math/affine.js';
import * as affine from '../math/affine.js';
import * as quat from '../math/quat.js';
import { interpolate } from '../math/series.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { resolveBone } from '../rig/rig.js';

/** A bone's transform at each sample, in the spaces that users ask for. Translations are metres in all of them. */

/** In rig space. `root` is the root trajectory, which faces +Z at rest however the root bone is turned. */
export function componentSamples(motion: Motion, name: string, rate: number): Transform[] {
  if (name !== 'root') return boneSamples(motion, resolveBone(motion.rig, name), rate);
  const { rig, carrier, frames } = motion;
  const { times } = motion.sampledAt(rate);
  const { root } = rig.roles;
  const own = root === undefined ? undefined : boneSamples(motion, root, rate);
  const rest = root === undefined ? quat.IDENTITY : affine.rotationOf(rig.standing[root]);
  const facing = facingDegrees(motion);
  return rootPositions(motion, rate).map((translation, i) => ({
    translation,
    rotation:
      own && carrier.turn !== 'pelvis'
        ? quat.difference(own[i].rotation, rest)
        : quat.fromYawDegrees(interpolate(frames.times, facing, times[i])),
    scale: own?.[i].scale ?? vec3.ONE,
  }));
}

function boneSamples(motion: Motion, bone: number, rate: number): Transform[] {
  const transforms = motion.sampledAt(rate).transformsOf(bone).map(affine.decompose);
  return transforms.map((each) => ({ ...each, scale: vec3.scale(each.scale, 1 / motion.rig.metersPerUnit) }));
}

/** Along the axes of the bone's parent. */
export function localSamples(motion: Motion, name: string, rate: number): Transform[] {
  const bone = resolveBone(motion.rig, name);
  const sampled = motion.sampledAt(rate);
  const parents = sampled.transformsOf(motion.rig.skeleton.bones[bone].parent);
  return sampled.localsOf(bone).map((local, i) => ({
    ...local,
    translation: byAxis((axis) => local.translation[axis] * vec3.length(affine.axisOf(parents[i], axis))),
  }));
}

/** `sample` as seen from `base`, whose scale does not change the size of a metre. */
export function relativeSample(sample: Transform, base: Transform): Transform {
  const back = quat.invert(base.rotation);
  return {
    translation: quat.rotate(back, vec3.subtract(sample.translation, base.translation)),
    rotation: quat.multiply(back, sample.rotation),
    scale: byAxis((axis) => sample.scale[axis] / base.scale[axis]),
  };
}

function byAxis(make: (axis: number) => number): Vec3 {
  return [make(0), make(1), make(2)];
}
