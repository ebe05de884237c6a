import type { Motion } from '../../../analysis/motion.js';
import { NotApplicableError } from '../../../errors.js';
import * as affine from '../../../math/affine.js';
import { lerp } from '../../../math/scalar.js';
import { type Segment, segmentDistance } from '../../../math/segment.js';
import * as vec3 from '../../../math/vec3.js';
import { SIDES, type Side, sidedRole } from '../../../rig/rig.js';
import { clipRule } from '../../rule.js';
import { isGrounded } from './feet.js';

export const legCrossing = clipRule({
  id: 'leg-crossing',
  severity: 'warning',
  summary: 'The shins come so close, axis to axis, that they pass through each other.',
  remedy: 'Swing the leg wider there.',
  limit: { value: 0.045, unit: 'm', scales: true },
  reads: 'poses',
  check({ motion }, limit) {
    if (!isGrounded(motion)) return [];
    const { times } = motion.frames;
    const [left, right] = SIDES.map((side) => shinsOf(motion, side));
    const gaps = left.map((shin, i) => segmentDistance(shin, right[i]));
    let closest = { value: gaps[0], time: 0 };
    for (let i = 1; i < times.length; i++) {
      // Legs pass each other by more than their thickness in one frame.
      const swept = sweep(left[i - 1], left[i]) + sweep(right[i - 1], right[i]);
      const parts = gaps[i - 1] + gaps[i] - swept < 2 * limit ? Math.min(32, Math.ceil((2 * swept) / limit) || 1) : 1;
      for (let part = 1; part <= parts; part++) {
        const between = (shins: Segment[]): Segment => [
          vec3.mix(shins[i - 1][0], shins[i][0], part / parts),
          vec3.mix(shins[i - 1][1], shins[i][1], part / parts),
        ];
        const value = part === parts ? gaps[i] : segmentDistance(between(left), between(right));
        if (value < closest.value) closest = { value, time: lerp(times[i - 1], times[i], part / parts) };
      }
    }
    return closest.value < limit
      ? [{ what: 'the shins pass through each other', bone: motion.rig.roles.calf_l, ...closest }]
      : [];
  },
});

function shinsOf({ rig, frames }: Motion, side: Side): Segment[] {
  const [knee, ankle] = (['calf', 'foot'] as const).map((part) => rig.roles[sidedRole(part, side)]);
  if (knee === undefined || ankle === undefined) throw new NotApplicableError('the rig has no knees and ankles');
  const ankles = frames.transformsOf(ankle);
  return frames.transformsOf(knee).map((transform, i) => [affine.originOf(transform), affine.originOf(ankles[i])]);
}

function sweep(from: Segment, to: Segment): number {
  return Math.max(vec3.distance(from[0], to[0]), vec3.distance(from[1], to[1]));
}
