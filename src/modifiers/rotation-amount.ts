import * as z from 'zod';
import { linearCurve } from '../math/curve.js';
import { MEASURED_CURVES } from './curve-names.js';
import { defineModifier } from './modifier.js';
import { curveName, measuring, naming, rate, turningBone } from './options.js';
import { turnOf } from './turning.js';

const NAMES = MEASURED_CURVES.rotation;

export const rotationAmount = defineModifier({
  name: 'rotation-amount',
  summary: 'Bakes how fast the root turns, so that a runtime can turn the character by curve.',
  examples: ['hero.glb --clips "Turn*" --write', 'hero.glb --naming refactored -o baked.glb'],
  options: z.strictObject({
    bone: turningBone,
    curve: curveName(`${NAMES.v4} in degrees a frame, or ${NAMES.refactored} in degrees a second`),
    referenceFps: z
      .union([rate, z.literal('clip')])
      .default(30)
      .describe(`the frame rate that ${NAMES.v4} counts in, or "clip" for the clip's own; ALS V4 assumes 30`),
    naming,
    ...measuring,
  }),
  bake(motion, options, context) {
    const { yawDegrees, bones } = turnOf(motion, options.bone, context);
    const name = options.curve ?? NAMES[options.naming];
    const isSpeed = name === NAMES.refactored || (options.naming === 'refactored' && name !== NAMES.v4);
    const playRate = motion.declared.rateScale ?? 1;
    const referenceFps = options.referenceFps === 'clip' ? motion.fps : options.referenceFps;
    const factor = (playRate * motion.fps) / (isSpeed ? 1 : referenceFps);
    const steps = yawDegrees.slice(1).map((yaw, i) => (yaw - yawDegrees[i]) * factor);

    // RotationAmount keys the step that is about to be played; a speed keys the one just played.
    const looksAhead = !isSpeed && playRate >= 0;
    const spare = motion.loop ? steps[looksAhead ? 0 : steps.length - 1] : 0;
    const values = looksAhead ? [...steps, spare] : [spare, ...steps];
    return { curves: { [name]: linearCurve(motion.frames.times, values, isSpeed ? 'deg/s' : 'deg/frame') }, bones };
  },
});
