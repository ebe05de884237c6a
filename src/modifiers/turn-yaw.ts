import * as z from 'zod';
import { InputError } from '../errors.js';
import { linearCurve, stepCurve } from '../math/curve.js';
import { LYRA_CURVES } from './curve-names.js';
import { defineModifier } from './modifier.js';
import { itemName, measuring, turningBone } from './options.js';
import { LEAST_TURN_DEGREES, turnOf } from './turning.js';

export const turnYaw = defineModifier({
  name: 'turn-yaw',
  summary: "Bakes the yaw that is left to turn, and when the turning ends, for Lyra's turn in place.",
  examples: ['hero.glb --clips "Turn*" --write', 'mocap.glb --bone pelvis --tolerance 2 -o baked.glb'],
  options: z.strictObject({
    bone: turningBone,
    tolerance: z.number().min(0).default(0.1).describe('the turn is over once it stays this near its end, in degrees'),
    curve: itemName.default(LYRA_CURVES.remainingYaw).describe('name of the curve of remaining yaw'),
    weightCurve: itemName
      .default(LYRA_CURVES.turnWeight)
      .describe('name of the curve that is 1 until the turn is over'),
    ...measuring,
  }),
  bake(motion, { bone, tolerance, curve, weightCurve }, context) {
    if (curve === weightCurve) throw new InputError('"curve" and "weightCurve" are the same. Give each its own name.');
    const { yawDegrees, bones } = turnOf(motion, bone, context);
    const total = yawDegrees[yawDegrees.length - 1];
    const remaining = yawDegrees.map((yaw) => (Math.abs(total) < LEAST_TURN_DEGREES ? 0 : total - yaw));
    const lastTurning = remaining.findLastIndex((yaw) => Math.abs(yaw) > tolerance);
    const weights = remaining.map((_, i) => Number(i <= lastTurning));
    const { times } = motion.frames;
    return {
      curves: { [curve]: linearCurve(times, remaining, 'deg'), [weightCurve]: stepCurve(times, weights) },
      bones,
    };
  },
});
