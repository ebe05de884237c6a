import * as z from 'zod';
import { InputError } from '../errors.js';
import { type Curve, linearCurve } from '../math/curve.js';
import { LAYER_SLOT_CURVES, LAYERING_CURVES } from './curve-names.js';
import { defineModifier } from './modifier.js';
import { fps, itemName, naming, override } from './options.js';

export const layeringCurves = defineModifier({
  name: 'layering-curves',
  summary: 'Adds the constant curves with which an overlay pose takes over each part of the body.',
  examples: [
    'overlays.glb --clips "Rifle*" --write',
    'hero.glb --clips "Mantle*" --names Layering_Arm_L,Layering_Arm_R --value -1 --override -o baked.glb',
  ],
  options: z.strictObject({
    names: z
      .array(itemName)
      .min(1)
      .optional()
      .describe("the curves to add (default: all of the naming's layering curves)"),
    value: z.number().optional().describe('value of every curve (default: 1, or 0 for refactored)'),
    keyEachFrame: z
      .boolean()
      .optional()
      .describe('a key on every frame, not just one (default: true, or false for refactored)'),
    slots: z.boolean().default(false).describe("also add ALS-Refactored's six slot curves"),
    slotValue: z.number().default(1).describe('value of the slot curves'),
    naming,
    override,
    fps,
  }),
  isAuthored: true,
  bake({ frames }, options) {
    const isV4 = options.naming === 'v4';
    if (options.slots && isV4) throw new InputError('only ALS-Refactored has slot curves. Set "naming" to refactored.');
    const times = (options.keyEachFrame ?? isV4) ? frames.times : [0];
    const constant = (names: readonly string[], value: number): [string, Curve][] =>
      names.map((name) => [
        name,
        linearCurve(
          times,
          times.map(() => value),
        ),
      ]);
    const layers = constant(options.names ?? LAYERING_CURVES[options.naming], options.value ?? (isV4 ? 1 : 0));
    return {
      curves: Object.fromEntries([...layers, ...constant(options.slots ? LAYER_SLOT_CURVES : [], options.slotValue)]),
    };
  },
});
