import { quote } from '../../../errors.js';
import type { Curve } from '../../../math/curve.js';
import { accumulationOf } from '../../../modifiers/accumulating.js';
import { LYRA_CURVES } from '../../../modifiers/curve-names.js';
import { clipRule } from '../../rule.js';

export const distanceDecreases = clipRule({
  id: 'distance-decreases',
  severity: 'error',
  summary: 'A distance curve goes down, so that one distance matches several times.',
  remedy: 'Bake it again with "locobake distance-curves --path" in the mode that fits the clip, or trim the clip.',
  limit: { value: 0.001, unit: 'm' },
  reads: 'samples',
  check({ motion }, limit) {
    const { data } = motion.clip;
    if (data.additive) return [];
    return [...data.curves]
      .filter(([name]) => name === LYRA_CURVES.groundDistance || accumulationOf(data, name) === 'distance')
      .map(([name, curve]) => ({ what: `${quote(name)} decreases`, item: name, ...deepestDrop(curve) }))
      .filter(({ value }) => value > limit);
  },
});

/** Measured from the highest value so far, so that many small steps down add up. The time is that of the first. */
function deepestDrop({ times, values }: Curve): { time: number; value: number } {
  let deepest = { time: 0, value: 0 };
  let peak = 0;
  values.forEach((value, key) => {
    if (value >= values[peak]) peak = key;
    else if (values[peak] - value > deepest.value) deepest = { time: times[peak + 1], value: values[peak] - value };
  });
  return deepest;
}
