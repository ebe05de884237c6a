import type { Transform } from '../../../../src/math/affine.js';
import type { Quat } from '../../../../src/math/quat.js';
import * as quat from '../../../../src/math/quat.js';
import { spline } from '../timing.js';

export type Timed<T> = readonly [seconds: number, value: T];

/** One bone, smoothly through its keys. Neighbours must be under 180° apart. With a `period` the keys repeat. */
export function tween(keys: readonly Timed<Transform>[], period?: number): (seconds: number) => Transform {
  const laps = period === undefined ? [0] : [-period, 0, period];
  const ordered = laps
    .flatMap((lap) => keys.map(([seconds, value]): Timed<Transform> => [seconds + lap, value]))
    .sort(([a], [b]) => a - b)
    .filter(([seconds], i, all) => i === 0 || seconds - all[i - 1][0] > 1e-6);
  let previous: Quat = quat.IDENTITY;
  const rows = ordered.map(([, { translation, rotation }]) => {
    previous = quat.alignTo(rotation, previous);
    return [...translation, ...previous];
  });
  const curves = rows[0].map((_, column) => spline(rows.map((row, i) => [ordered[i][0], row[column]])));
  return (seconds) => {
    const [x, y, z, ...turn] = curves.map((curve) => curve(seconds));
    return {
      translation: [x, y, z],
      rotation: quat.normalize([turn[0], turn[1], turn[2], turn[3]]),
      scale: keys[0][1].scale,
    };
  };
}
