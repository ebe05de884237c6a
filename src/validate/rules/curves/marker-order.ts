import { wordsOf } from '../../../analysis/classify/names.js';
import { hasFeet } from '../../../analysis/contacts/soles.js';
import type { Motion } from '../../../analysis/motion.js';
import type { ClipData, Marker } from '../../../clip/clip.js';
import { inTimeOrder } from '../../../clip/ownership.js';
import { quote } from '../../../errors.js';
import { otherSide, SIDES, type Side } from '../../../rig/rig.js';
import { clipRule } from '../../rule.js';

export interface Step extends Marker {
  readonly side: Side;
  /** What a left and a right name have in common. Each pair alternates on its own. */
  readonly pair: string;
}

export const markerOrder = clipRule({
  id: 'marker-order',
  severity: 'warning',
  summary: 'Sync markers do not alternate between the feet.',
  remedy: 'Add the missing marker or remove the extra one, or run "locobake sync-markers --override".',
  reads: 'samples',
  check({ motion }) {
    const { data } = motion.clip;
    const all = inTimeOrder(data.markers).flatMap((marker) => stepOf(data, marker) ?? []);
    return [...new Set(all.map(({ pair }) => pair))].flatMap((pair) => {
      const steps = all.filter((step) => step.pair === pair);
      const repeats = (step: Step, i: number): boolean =>
        i > 0 && step.side === steps[i - 1].side && !stepsTwice(motion, steps[i - 1], step);
      const inner = steps.find(repeats);
      const step = inner ?? (motion.loop && steps[0].side === steps.at(-1)?.side ? steps[0] : undefined);
      if (!step) return [];
      const what = `the marker ${quote(step.name)} follows itself${inner ? '' : ' across the seam'}`;
      return [
        { what: `${what}, with none for the ${otherSide(step.side)} foot between`, item: step.name, time: step.time },
      ];
    });
  },
});

export function stepOf({ bakes }: Pick<ClipData, 'bakes'>, marker: Marker): Step | undefined {
  for (const { modifier, options } of bakes) {
    const names = modifier === 'sync-markers' && Array.isArray(options.names) ? options.names : [];
    const side = SIDES[names.indexOf(marker.name)];
    if (side) return { ...marker, side, pair: names.join('\n') };
  }
  const words = wordsOf(marker.name.replace(/([A-Z])(?=[A-Z][a-z])/g, '$1 '))
    .trim()
    .split(' ');
  const sideWord = words.find((word) => /^(l|r|left|right)$/.test(word));
  const pair = words.filter((word) => word !== sideWord).join('');
  if (!sideWord || !/^(foot|step|plant|down|strike|contact|heel|sync|marker)*$/.test(pair)) return undefined;
  return { ...marker, side: sideWord[0] === 'l' ? 'left' : 'right', pair };
}

/** How far from its strike a marker may lie and still be that footfall's. */
const NEAR_STRIKE_SECONDS = 0.15;

/** A start or a stop may shuffle one foot twice, and its markers are then right. A cycle has to alternate. */
function stepsTwice(motion: Motion, first: Step, second: Step): boolean {
  if (motion.loop || motion.clip.data.additive || !hasFeet(motion.rig)) return false;
  const { contacts } = motion.footing;
  const strikesOf = (side: Side, margin: number): number =>
    contacts[side].filter(({ strike }) => strike > first.time - margin && strike < second.time + margin).length;
  return strikesOf(first.side, NEAR_STRIKE_SECONDS) > 1 && strikesOf(otherSide(first.side), 0) === 0;
}
