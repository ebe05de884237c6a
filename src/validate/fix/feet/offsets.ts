import { findCycleTravel } from '../../../analysis/cycle-travel.js';
import type { Motion } from '../../../analysis/motion.js';
import { plantedFeet } from '../../../analysis/planted.js';
import * as quat from '../../../math/quat.js';
import { smoothstep } from '../../../math/scalar.js';
import { maximum, minimum } from '../../../math/series.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Side } from '../../../rig/rig.js';

/** For this long after a contact and before one, the correction keeps some of the speed that it has in it. */
const CARRY_SECONDS = 0.2;

/** Where a planted foot must be moved to, on each frame from `first`. In a loop, frames go on counting past the seam. */
interface Pin {
  readonly first: number;
  readonly offsets: readonly Vec3[];
}

/** For each frame, the move over the ground that holds a foot still while it is planted, eased through each swing. */
export function pinningOffsets(motion: Motion, side: Side): Vec3[] {
  const { loop, frames, fps } = motion;
  const steps = frames.times.length - 1;
  const yawDegrees = loop ? findCycleTravel(motion).yawDegrees : 0;
  const cyclesOn = (v: Vec3, cycles: number): Vec3 => quat.rotate(quat.fromYawDegrees(cycles * yawDegrees), v);
  const pins = motion
    .once(plantedFeet)
    .filter((foot) => foot.side === side)
    .map(({ firstFrame: first, slips }): Pin => {
      const offsets = [vec3.ZERO];
      for (const [i, slip] of slips.entries()) {
        offsets.push(vec3.subtract(offsets[i], cyclesOn(slip, Math.floor((first + i) / steps))));
      }
      return { first, offsets: anchored(offsets, first, steps, loop) };
    });
  if (pins.length === 0) return frames.times.map(() => vec3.ZERO);

  const [{ first: start, offsets: opening }] = pins;
  const unmovedAt = (first: number): Pin => ({ first, offsets: [vec3.ZERO] });
  const all = loop
    ? [...pins, { first: start + steps, offsets: opening.map((offset) => cyclesOn(offset, 1)) }]
    : [unmovedAt(0), ...pins, unmovedAt(steps)];
  return frames.times.map((_, frame) => {
    const cycles = loop ? Math.ceil((start - frame) / steps) : 0;
    return cyclesOn(offsetAt(all, frame + cycles * steps, CARRY_SECONDS * fps), -cycles);
  });
}

/** A foot is held in the middle of its slide, but the first and last poses of a clip that plays once meet other clips. */
function anchored(offsets: readonly Vec3[], first: number, steps: number, loop: boolean): readonly Vec3[] {
  const last = offsets.length - 1;
  if (last >= steps) return loop ? offsets.map((v, i) => vec3.addScaled(v, offsets[last], -i / last)) : offsets;
  const [x, z] = [0, 2].map((axis) => offsets.map((v) => v[axis])).map((all) => (minimum(all) + maximum(all)) / 2);
  const end = first === 0 ? offsets[0] : first + last >= steps ? offsets[last] : undefined;
  const anchor: Vec3 = (!loop && end) || [x, 0, z];
  return offsets.map((offset) => vec3.subtract(offset, anchor));
}

function offsetAt(pins: readonly Pin[], frame: number, carryFrames: number): Vec3 {
  const held = pins.find(
    ({ first, offsets }) => offsets.length > 1 && frame >= first && frame < first + offsets.length,
  );
  if (held) return held.offsets[frame - held.first];
  const index = pins.findLastIndex(({ first }) => first <= frame);
  const [{ first, offsets: from }, next] = [pins[index], pins[index + 1]];
  const [lift, end] = [first + from.length - 1, from[from.length - 1]];
  if (!next) return end;
  const [start, second = start] = next.offsets;
  const reach = Math.min(carryFrames, next.first - lift);
  const carried = (frames: number): number => frames * Math.max(0, 1 - frames / reach) ** 2;
  const eased = vec3.mix(end, start, smoothstep(lift, next.first, frame));
  const leaving = vec3.addScaled(eased, vec3.subtract(end, from.at(-2) ?? end), carried(frame - lift));
  return vec3.addScaled(leaving, vec3.subtract(start, second), carried(next.first - frame));
}
