import type { Motion } from '../../../analysis/motion.js';
import { plantedFeet } from '../../../analysis/planted.js';
import { NotApplicableError, quote } from '../../../errors.js';
import { round } from '../../../math/scalar.js';
import { maximum } from '../../../math/series.js';
import * as vec3 from '../../../math/vec3.js';
import { bySide } from '../../../rig/rig.js';
import { formatMeasure } from '../../describe.js';
import { moveFeet } from '../feet/move-feet.js';
import { pinningOffsets } from '../feet/offsets.js';
import type { Repair } from '../repair.js';

/** Pinning moves the contacts a little, and with them the speed that an in-place clip implies. */
const MOST_PASSES = 4;
/** In leg lengths. Beyond these it would be another gait. */
const MOST = { shift: 0.35, drop: 0.08 };

const slideOf = (motion: Motion): number => maximum([0, ...motion.once(plantedFeet).map((foot) => foot.slideMeters)]);

export const pinFeet: Repair = {
  rules: ['foot-slide'],
  movesBones: true,
  apply(source, { findings: [{ value, bone }], limit }) {
    const { rig } = source;
    let [motion, shiftMeters, dropMeters] = [source, 0, 0];
    for (let pass = 0; pass < MOST_PASSES && slideOf(motion) > limit * (pass < 2 ? 0.5 : 1); pass++) {
      const offsets = bySide((side) => pinningOffsets(motion, side));
      const moved = moveFeet(motion, offsets);
      shiftMeters += maximum([...offsets.left, ...offsets.right].map(vec3.length));
      dropMeters += moved.dropMeters;
      motion = motion.updated(rig, moved.clip, { ...source.declared, fps: source.fps, loop: source.loop });
    }
    const [slide, rest, shift, drop] = [value ?? 0, slideOf(motion), shiftMeters, dropMeters].map((meters) =>
      formatMeasure(round(meters, 4), 'm'),
    );
    const isLow = dropMeters > MOST.drop * rig.legLengthMeters;
    if (isLow || shiftMeters > MOST.shift * rig.legLengthMeters) {
      throw new NotApplicableError(
        `a slide of ${slide} is too long to pin: ${isLow ? `the hips would sink ${drop}` : `a foot would move ${shift}`}. Match the speed to the feet, or key them anew`,
      );
    }
    const lowered = dropMeters > 5e-4 ? `, with the hips up to ${drop} lower` : '';
    return { clip: motion.clip, change: `pinned the feet: ${quote(bone ?? '')} slid ${slide}, now ${rest}${lowered}` };
  },
};
