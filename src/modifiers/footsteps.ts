import * as z from 'zod';
import { SIDES } from '../rig/rig.js';
import { detectFootfalls, footBones, footfallOptions, replacing, sidedNames } from './footfalls.js';
import { defineModifier } from './modifier.js';
import { measuring } from './options.js';

export const footsteps = defineModifier({
  name: 'footsteps',
  summary: "Puts an event on each footfall, with the foot's bone, for sounds and effects.",
  examples: [
    'hero.glb --write',
    'hero.glb --technique ground --bone ball --sample-rate 120 --ground-threshold 0.015 -o baked.glb',
  ],
  options: z.strictObject({
    ...footfallOptions,
    names: sidedNames('Footstep_L', 'Footstep_R'),
    clearExisting: z.boolean().default(false).describe('remove all other events, hand-made ones too'),
    ...measuring,
  }),
  bake(motion, options) {
    const { times, bones } = detectFootfalls(motion, options);
    const feet = footBones(motion.rig, options.bone);
    const made = SIDES.map((side, i) => {
      const bone = motion.rig.skeleton.bones[feet[side]].name || motion.rig.skeleton.labels[feet[side]];
      return [options.names[i], times[side].map((time) => ({ time, duration: 0, data: { bone } }))] as const;
    });
    const { clearExisting } = options;
    const events = replacing(motion.clip.data.events, Object.fromEntries(made), clearExisting);
    return { events, bones, override: clearExisting };
  },
});
