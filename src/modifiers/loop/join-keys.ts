import { type Key, SAME_TIME_SECONDS } from '../../clip/keys.js';
import { asQuat, type Track } from '../../clip/track.js';
import * as quat from '../../math/quat.js';

/** `first`, and then `second` from `seconds` on. Keys that meet there become one. */
export function joinKeys({ path }: Track, first: readonly Key[], second: readonly Key[], seconds: number): Key[] {
  const end = first[first.length - 1];
  // A bone that spins ends on −q of where it began.
  const isFlipped = path === 'rotation' && quat.dot(asQuat(end.value), asQuat(second[0].value)) < 0;
  const signed = (value: readonly number[] = []): readonly number[] => (isFlipped ? value.map((part) => -part) : value);
  const [joint, ...rest] = second.map(({ time, value, inTangent, outTangent }) => ({
    time: time + seconds,
    value: signed(value),
    inTangent: signed(inTangent),
    outTangent: signed(outTangent),
  }));
  if (end.time > seconds - SAME_TIME_SECONDS)
    return [...first.slice(0, -1), { ...joint, inTangent: end.inTangent }, ...rest];
  return [...first.slice(0, -1), { ...end, outTangent: end.inTangent }, joint, ...rest];
}
