import type { Clip } from '../../../clip/clip.js';
import { ITEM_KINDS } from '../../../clip/ownership.js';
import { quote } from '../../../errors.js';
import type { Curve } from '../../../math/curve.js';
import { cheapest } from '../../../math/series.js';
import { clipRule, type Problem } from '../../rule.js';
import { KNOWN_CURVES } from './known-curves.js';
import { isStaleItem } from './stale-bake.js';

/** Exporters round values and times. */
const SLACK = 1e-3;

export const curveRange = clipRule({
  id: 'curve-range',
  severity: 'error',
  summary: 'An ALS or Lyra curve leaves its legal values, or a key, marker or event lies outside the clip.',
  remedy: 'Correct the keys, or bake the curve again with --override.',
  reads: 'samples',
  check({ motion }) {
    const { clip } = motion;
    const { curves, markers, events, additive } = clip.data;
    const strays = {
      curves: [...curves].flatMap(([name, { times }]) => outside(clip, 'a key of', name, times, 'warning')),
      markers: markers.flatMap(({ name, time }) => outside(clip, 'the marker', name, [time])),
      events: events.flatMap(({ name, time, duration }) =>
        outside(clip, 'the event', name, [time, time + duration], 'warning'),
      ),
    };
    return [
      ...[...curves].flatMap(([name, curve]) => illegalValue(name, curve, additive !== undefined)),
      ...ITEM_KINDS.flatMap((kind) => strays[kind].filter(({ item = '' }) => !isStaleItem(motion, kind, item))),
    ];
  },
});

function illegalValue(name: string, { times, values }: Curve, isAdditive: boolean): Problem[] {
  const range = KNOWN_CURVES.get(name);
  if (!range) return [];
  // An additive clip holds the difference of two legal values.
  const [least, most] = isAdditive ? [range[0] - range[1], range[1] - range[0]] : range;
  const excess = (key: number): number => Math.max(least - values[key], values[key] - most);
  const worst = cheapest(values.keys(), (key) => -excess(key));
  if (worst === undefined || excess(worst) <= SLACK) return [];
  const value = values[worst];
  const what = `${quote(name)} ${Number.isFinite(least) ? `leaves its range of ${least} to ${most}` : `rises above ${most}`}`;
  return [{ what, item: name, time: times[worst], value, limit: value > most ? most : least }];
}

function outside(
  { duration }: Clip,
  thing: string,
  name: string,
  times: readonly number[],
  severity?: Problem['severity'],
): Problem[] {
  const excess = (time: number): number => Math.max(-time, time - duration);
  const time = cheapest(times, (candidate) => -excess(candidate));
  if (time === undefined || excess(time) <= SLACK) return [];
  return [
    {
      what: `${thing} ${quote(name)} lies ${time < 0 ? "before the clip's start" : "past the clip's end"}`,
      item: name,
      time,
      value: excess(time),
      unit: 's',
      remedy: 'Move it into the clip, and check that its times are in seconds.',
      severity,
    },
  ];
}
