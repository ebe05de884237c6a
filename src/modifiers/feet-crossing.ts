import * as z from 'zod';
import { facingDegrees } from '../analysis/travel.js';
import * as affine from '../math/affine.js';
import { stepCurve } from '../math/curve.js';
import * as quat from '../math/quat.js';
import * as vec3 from '../math/vec3.js';
import { MEASURED_CURVES } from './curve-names.js';
import { footBones } from './footfalls.js';
import { defineModifier } from './modifier.js';
import { curveName, measuring, naming } from './options.js';

const NAMES = MEASURED_CURVES.feetCrossing;
/** Feet that are keyed on one line are not crossed, whichever way they were rounded. */
const ROUNDING_METERS = 1e-5;

export const feetCrossing = defineModifier({
  name: 'feet-crossing',
  summary: 'Bakes 1 while the legs are crossed, so that a strafe does not switch its hips then.',
  examples: ['hero.glb --clips "*Strafe*" --write', 'hero.glb --naming refactored --hysteresis 0.05 -o baked.glb'],
  options: z.strictObject({
    hysteresis: z.number().min(0).default(0.02).describe('how far crossed feet must part again, in meters'),
    curve: curveName(`${NAMES.v4} or ${NAMES.refactored}`),
    naming,
    ...measuring,
  }),
  bake(motion, options) {
    const { frames, loop } = motion;
    const feet = footBones(motion.rig, 'foot');
    const [left, right] = [feet.left, feet.right].map((bone) => frames.transformsOf(bone).map(affine.originOf));
    const gaps = facingDegrees(motion).map((facing, i) =>
      vec3.dot(vec3.subtract(left[i], right[i]), quat.rotate(quat.fromYawDegrees(facing), vec3.X_AXIS)),
    );
    let state = 0;
    const follow = (gap: number): number => {
      if (gap < -ROUNDING_METERS) state = 1;
      else if (gap > options.hysteresis) state = 0;
      return state;
    };
    // A loop comes into its first frame in the state that it ends in.
    if (loop) gaps.forEach(follow);
    const values = gaps.map(follow);
    if (loop) values[values.length - 1] = values[0];
    return { curves: { [options.curve ?? NAMES[options.naming]]: stepCurve(frames.times, values) } };
  },
});
