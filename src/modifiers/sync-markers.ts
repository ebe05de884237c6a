import * as z from 'zod';
import { round } from '../math/scalar.js';
import { SIDES } from '../rig/rig.js';
import { detectFootfalls, footfallOptions, replacing, sidedNames } from './footfalls.js';
import { defineModifier } from './modifier.js';
import { measuring } from './options.js';

export const syncMarkers = defineModifier({
  name: 'sync-markers',
  summary: 'Puts a marker on each footfall, so that blended clips stay in step.',
  examples: ['hero.glb --clips "{Walk,Run}*" --write', 'hero.glb --technique passBack --names L,R -o baked.glb'],
  options: z.strictObject({
    ...footfallOptions,
    names: sidedNames('Left', 'Right'),
    clearExisting: z.boolean().default(false).describe('remove all other markers, hand-made ones too'),
    ...measuring,
  }),
  bake(motion, options, { warn }) {
    const { times, bones } = detectFootfalls(motion, options);
    const steps = SIDES.flatMap((side) => times[side].map((time) => ({ side, time }))).sort((a, b) => a.time - b.time);
    const repeated = steps.find(({ side }, i) => (i > 0 || motion.loop) && side === steps.at(i - 1)?.side);
    if (repeated) {
      warn(
        `the markers do not alternate: the ${repeated.side} foot follows itself at ${round(repeated.time, 3)} s, so blends may fall out of step`,
      );
    }
    const made = Object.fromEntries(SIDES.map((side, i) => [options.names[i], times[side].map((time) => ({ time }))]));
    const { clearExisting } = options;
    return { markers: replacing(motion.clip.data.markers, made, clearExisting), bones, override: clearExisting };
  },
});
