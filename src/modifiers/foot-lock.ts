import * as z from 'zod';
import type { Contact } from '../analysis/contacts/contact.js';
import { type Curve, linearCurve } from '../math/curve.js';
import { lastIndexAtOrBefore } from '../math/series.js';
import { SIDES } from '../rig/rig.js';
import { MEASURED_CURVES } from './curve-names.js';
import { defineModifier } from './modifier.js';
import { measuring, naming } from './options.js';

const NAMES = { left: MEASURED_CURVES.leftLock, right: MEASURED_CURVES.rightLock };
/** An edge this near a frame is on it. */
const ON_FRAME_SECONDS = 1e-3;

export const footLock = defineModifier({
  name: 'foot-lock',
  summary: 'Bakes a curve for each foot that pins it while it is planted, for turns and stops.',
  examples: ['hero.glb --clips "{Turn,Stop}*" --write', 'hero.glb --naming refactored --release 0.2 -o baked.glb'],
  options: z.strictObject({
    release: z.number().min(0).default(0.1).describe('seconds over which the lock fades after a lift'),
    naming,
    ...measuring,
  }),
  bake({ footing: { contacts }, frames, loop }, options, { warn }) {
    if (SIDES.every((side) => contacts[side].length === 0))
      warn('neither foot touches the ground, so the curves are 0');
    const curves = SIDES.map((side) => [
      NAMES[side][options.naming],
      footLockCurve(contacts[side], frames.times, loop, options.release),
    ]);
    return { curves: Object.fromEntries(curves) };
  },
});

export function footLockCurve(
  contacts: readonly Contact[],
  times: readonly number[],
  loop: boolean,
  releaseSeconds: number,
): Curve {
  const duration = times[times.length - 1];
  const cycleBefore = loop
    ? contacts.map(({ strike, lift }) => ({ strike: strike - duration, lift: lift - duration }))
    : [];
  const all = [...cycleBefore, ...contacts];
  const strikes = all.map(({ strike }) => strike);
  const values = times.map((time) => {
    const latest = all[lastIndexAtOrBefore(strikes, time + ON_FRAME_SECONDS)];
    if (!latest) return 0;
    return time <= latest.lift + ON_FRAME_SECONDS ? 1 : Math.max(0, 1 - (time - latest.lift) / releaseSeconds);
  });
  if (loop) values[0] = values[values.length - 1] = Math.max(values[0], values[values.length - 1]);
  return linearCurve(times, values);
}
