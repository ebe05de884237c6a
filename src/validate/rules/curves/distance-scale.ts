import { rootPositions } from '../../../analysis/trajectory.js';
import { makerOf } from '../../../clip/ownership.js';
import { quote } from '../../../errors.js';
import { round } from '../../../math/scalar.js';
import { maximum, minimum, sum } from '../../../math/series.js';
import * as vec3 from '../../../math/vec3.js';
import { LYRA_CURVES } from '../../../modifiers/curve-names.js';
import { clipRule } from '../../rule.js';

const NAME = LYRA_CURVES.distance;
/** In leg lengths. Less may be what is left of motion that was taken out, and the curve its only record. */
const LEAST_TRAVEL = 0.25;

export const distanceScale = clipRule({
  id: 'distance-scale',
  severity: 'warning',
  summary: "`Distance` was set or edited by hand, and covers many times the clip's travel, as it would in centimetres.",
  remedy: 'Give it in metres, or bake it again with "locobake distance-curves --override".',
  limit: { value: 30, unit: 'times' },
  reads: 'poses',
  check({ motion }, limit) {
    const { data } = motion.clip;
    const curve = data.curves.get(NAME);
    if (!curve?.times.length || (curve.unit ?? 'm') !== 'm' || makerOf(data, 'curves', NAME)) return [];
    const path = rootPositions(motion);
    const travelMeters = sum(path.slice(1).map((position, i) => vec3.distance(position, path[i])));
    const span = maximum(curve.values) - minimum(curve.values);
    if (travelMeters < LEAST_TRAVEL * motion.rig.legLengthMeters || span <= limit * travelMeters) return [];
    const what = `${quote(NAME)} covers ${round(span, 2)} m and the clip travels ${round(travelMeters, 2)} m`;
    return [{ what, item: NAME, value: span / travelMeters }];
  },
});
