import * as z from 'zod';
import { InputError, quote } from '../../errors.js';
import { parseWith } from '../../formats/schema.js';
import { type Curve, linearCurve } from '../../math/curve.js';
import { round } from '../../math/scalar.js';
import type { ModifierOutput } from '../../modifiers/modifier.js';
import { itemName } from '../../modifiers/options.js';

const time = z.number().min(0);
const curveSchema = z
  .strictObject({
    unit: z.string().optional(),
    interpolation: z.enum(['LINEAR', 'STEP']).default('LINEAR'),
    times: z.array(time).min(1),
    values: z.array(z.number()),
  })
  .refine(({ times }) => times.every((each, i) => !(each < times[i - 1])), 'expected times in ascending order');
const eventSchema = z.strictObject({ time, duration: time.default(0), data: z.json().optional() });
const resultSchema = z.strictObject({
  curves: z.record(itemName, z.union([z.array(z.number()), curveSchema])).default({}),
  markers: z.record(itemName, z.array(z.strictObject({ time }))).default({}),
  events: z.record(itemName, z.array(eventSchema)).default({}),
});

/** What a custom modifier returned. Plain JavaScript has no compiler to check it. */
export function checkResult(result: unknown, frameTimes: readonly number[]): ModifierOutput {
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new InputError('"bake" returned a promise. It must not be async.');
  }
  const { curves, markers, events } = parseWith(resultSchema, result, 'result');
  const toCurve = (name: string, given: Curve | number[]): Curve => {
    const curve = Array.isArray(given) ? linearCurve(frameTimes, given) : given;
    if (curve.values.length === curve.times.length) return curve;
    throw new InputError(`curve ${quote(name)} has ${curve.values.length} values for ${curve.times.length} times.`);
  };
  const duration = frameTimes[frameTimes.length - 1];
  for (const [name, items] of [...Object.entries(markers), ...Object.entries(events)]) {
    const late = items.find((item) => item.time > duration + 1e-5);
    if (late) throw new InputError(`${quote(name)} at ${late.time} s is past the clip's end, ${round(duration, 3)} s.`);
  }
  return {
    curves: Object.fromEntries(Object.entries(curves).map(([name, curve]) => [name, toCurve(name, curve)])),
    markers,
    events,
  };
}
