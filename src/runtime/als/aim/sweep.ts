import { map } from '../../../math/ease.js';
import * as quat from '../../../math/quat.js';
import { lerp } from '../../../math/scalar.js';
import { tabulate } from '../../../math/series.js';
import * as vec3 from '../../../math/vec3.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import { readJoint } from '../../pose/joint-math.js';
import type { RuntimeSkeleton } from '../../pose/skeleton.js';

/** The place in a look sweep, from 0 to 1, that shows a yaw. */
export type SweepPlace = (yawDegrees: number) => number;

/** A head that turns less than this to either side tells nothing of where the character looks. */
const LEAST_SPAN_DEGREES = 15;
const FULL_SPAN_DEGREES = 180;

/** Even over ±`spanDegrees` if that is given. Otherwise it is where the clip's head faces that way, or comes nearest. */
export function sweepPlace(clip: CompiledClip, skeleton: RuntimeSkeleton, spanDegrees?: number): SweepPlace {
  const keys = spanDegrees === undefined ? headYawKeys(clip, skeleton) : [];
  const [first, last] = [keys.at(0), keys.at(-1)];
  if (!first || !last || Math.min(-first.degrees, last.degrees) < LEAST_SPAN_DEGREES) {
    const span = spanDegrees ?? FULL_SPAN_DEGREES;
    return (degrees) => map(degrees, -span, span, 0, 1);
  }
  // One entry for each whole degree, so that a tick need not search.
  const places = Float64Array.from({ length: 2 * FULL_SPAN_DEGREES + 2 }, (_, i) => {
    const degrees = i - FULL_SPAN_DEGREES;
    const next = keys.findIndex((key) => key.degrees >= degrees);
    if (next <= 0) return next === 0 ? first.place : last.place;
    return map(degrees, keys[next - 1].degrees, keys[next].degrees, keys[next - 1].place, keys[next].place);
  });
  return (degrees) => {
    const at = degrees + FULL_SPAN_DEGREES;
    const i = Math.floor(at);
    return lerp(places[i], places[i + 1], at - i);
  };
}

/** The frames on which the head has come further to the right than on any before. */
function headYawKeys(clip: CompiledClip, { joints, rest }: RuntimeSkeleton): { place: number; degrees: number }[] {
  const head = joints.head ?? joints.neck_01;
  if (head === undefined || !(clip.duration > 0)) return [];
  const frames = tabulate(clip.times.length, (frame) => {
    const { rotation } = readJoint(clip.frames.subarray(frame * rest.length), head);
    const degrees = vec3.headingDegrees(quat.rotate(rotation, vec3.Z_AXIS));
    return { place: clip.times[frame] / clip.duration, degrees };
  });
  let furthest = Number.NEGATIVE_INFINITY;
  return frames.filter(({ degrees }) => {
    const isFurther = degrees > furthest;
    furthest = Math.max(furthest, degrees);
    return isFurther;
  });
}
