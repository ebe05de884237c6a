import * as affine from '../math/affine.js';
import { cheapest, lastIndexAtOrBefore, maximum, median, minimum } from '../math/series.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { SIDES } from '../rig/rig.js';
import { inStrikeOrder, isFootfall, type SidedContact } from './contacts/contact.js';
import { type FootPoint, soleOf, standingFloorMeters } from './contacts/soles.js';
import type { Motion } from './motion.js';

/** How a foot behaves during one contact. Times are seconds from the clip's first key. */
export interface PlantedFoot extends SidedContact {
  /** How far the point that it stands on gets from where it came down. */
  readonly slideMeters: number;
  /** When it slides fastest. */
  readonly slideTime: number;
  /** How far that point moves to each next frame, from `firstFrame`. In a loop they may go on past the seam. */
  readonly slips: readonly Vec3[];
  readonly firstFrame: number;
  /** Of the sole over the rig's floor: as a rule, and at its lowest. */
  readonly levelMeters: number;
  readonly lowestMeters: number;
  readonly lowestTime: number;
}

/** A real foot is still arriving or already leaving for this long at each end of a contact, and that is no slide. */
const EDGE = { seconds: 0.05, share: 0.2 };

/** In a clip that plays in place, against the ground moving as its feet imply. */
export function plantedFeet(motion: Motion): PlantedFoot[] {
  const { rig, frames, footing, duration } = motion;
  const { times } = frames;
  const steps = times.length - 1;
  const travel = footing.travelAt(times);
  const [left, right] = SIDES.map((side) => {
    const { ankle, ball, heel, toe } = soleOf(rig, side);
    const floor = standingFloorMeters(rig, side);
    const pathOf = ({ bone, offset, standingHeightMeters }: FootPoint): Vec3[] =>
      frames
        .transformsOf(bone)
        .map((transform, i) =>
          vec3.add(affine.transformPoint(transform, offset), [
            travel[i][0],
            -floor - standingHeightMeters,
            travel[i][2],
          ]),
        );
    return [ankle, ball, heel, toe].map(pathOf);
  });
  /** A loop's frames go on counting past its seam. */
  const frameAt = (time: number): number =>
    (time > duration ? steps : 0) + lastIndexAtOrBefore(times, (time > duration ? time - duration : time) + 1e-5);
  const wrapped = (frame: number): number => (frame > steps ? frame - steps : frame);

  return inStrikeOrder(footing.contacts).map((contact) => {
    const paths = contact.side === 'left' ? left : right;
    const edge = Math.min(EDGE.seconds, EDGE.share * (contact.lift - contact.strike));
    const arriving = isFootfall(contact, motion) ? edge + 0.5 / motion.fps : 0;
    // A foot that strikes within the last frame is still in the air on the frame before.
    const first = Math.max(
      frameAt(contact.strike + arriving),
      contact.strike > times[steps - 1] && !motion.loop ? steps : 0,
    );
    const last = Math.max(first, frameAt(contact.lift - (contact.lift === duration ? 0 : edge) + 0.5 / motion.fps));
    let moved = vec3.ZERO;
    const slips: Vec3[] = [];
    const [reaches, rates, heights]: number[][] = [[0], [], []];
    for (let frame = first; frame <= last; frame++) {
      // The toe tip is a guess, too rough to say that a foot is in the floor.
      heights.push(minimum(paths.slice(0, 3).map((path) => path[wrapped(frame)][1])));
      if (frame === last) break;
      const from = frame % steps;
      const step =
        cheapest(
          paths.map((path) => vec3.horizontal(vec3.subtract(path[from + 1], path[from]))),
          vec3.length,
        ) ?? vec3.ZERO;
      slips.push(step);
      moved = vec3.add(moved, step);
      reaches.push(vec3.length(moved));
      rates.push(vec3.length(step));
    }
    const timeOf = (values: readonly number[], value: number): number =>
      times[wrapped(first + Math.max(0, values.indexOf(value)))];
    const lowestMeters = minimum(heights);
    return {
      ...contact,
      slideMeters: maximum(reaches),
      slideTime: timeOf(rates, maximum(rates)),
      slips,
      firstFrame: first,
      levelMeters: median(heights),
      lowestMeters,
      lowestTime: timeOf(heights, lowestMeters),
    };
  });
}
