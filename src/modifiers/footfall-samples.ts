import { maximum, minimum, tabulate } from '../math/series.js';

/** The samples at which a foot's signal says that it has come down. A loop's samples leave out the repeated last one. */

/** Slowest samples that differ by less than this share of the top speed are equally slow. */
const SPEED_TIE = 1e-4;

/** The first sample of each run within `threshold` of the lowest height. */
export function groundSamples(heights: readonly number[], threshold: number, loop: boolean): number[] {
  const ceiling = minimum(heights) + threshold;
  const isLow = heights.map((height) => height <= ceiling);
  return runsOf(isLow, loop)
    .map(([first]) => first)
    .filter((sample) => loop || sample > 0);
}

/** The slowest sample of each run under `threshold` of the top speed, the earliest of equals. */
export function slowSamples(speeds: readonly number[], threshold: number, loop: boolean): number[] {
  const top = maximum(speeds);
  const isSlow = speeds.map((speed) => speed < threshold * top);
  return runsOf(isSlow, loop)
    .map((run) => {
      const slowest = minimum(run.map((sample) => speeds[sample]));
      return run.find((sample) => speeds[sample] <= slowest + SPEED_TIE * top) as number;
    })
    .filter((sample) => loop || sample > 0)
    .sort((a, b) => a - b);
}

/** The samples at which `leads` has gone from negative to positive. A 0 keeps the sign before it. */
export function risingSamples(leads: readonly number[], loop: boolean): number[] {
  let before = loop ? (leads.findLast((lead) => lead !== 0) ?? 0) : 0;
  return leads.flatMap((lead, sample) => {
    const hasRisen = before < 0 && lead > 0;
    before = lead || before;
    return hasRisen ? [sample] : [];
  });
}

/** The samples of each run of `true`. In a loop a run may span the seam, and one that never ends is none. */
function runsOf(flags: readonly boolean[], loop: boolean): number[][] {
  const count = flags.length;
  const at = (sample: number): boolean => flags[loop ? (sample + count) % count : sample] === true;
  return flags.flatMap((isIn, first) => {
    if (!isIn || at(first - 1)) return [];
    let length = 1;
    while (at(first + length)) length++;
    return [tabulate(length, (i) => (first + i) % count)];
  });
}
