import { copyJoints } from './blend';
import { clearCurves } from './curves';
import { argument, JOINT, jointBytes, PRESENT } from './layout';
import { Joint, Lanes } from './simd';

// A track's fields. A clip is a row of tracks: first its frames, then its curves.
const KEY_COUNT: usize = 0;
const TIMES: usize = 4;
const VALUES: usize = 8;
/** The key found last time. It only shortens the search. */
const CURSOR: usize = 12;
const SLOT: usize = 16;
const IS_STEP: usize = 20;
const TRACK: usize = 24;

/** Keys up to 15° apart, as most are, need no bending: a normalized lerp is within 0.005° of slerp. */
const CLOSE_DOT: f32 = 0.9914;

function timeAt(times: usize, key: i32): f32 {
  return load<f32>(times + key * 4);
}

/** The last key at or before `time`, or else the first. Of two keys at one time, that is the later. */
function keyAt(track: usize, time: f32): i32 {
  const times = load<usize>(track, TIMES);
  const cursor = load<i32>(track, CURSOR);
  let low = 0;
  let high = load<i32>(track, KEY_COUNT);
  if (timeAt(times, cursor) <= time) {
    if (cursor + 1 === high || time < timeAt(times, cursor + 1)) return cursor;
    low = cursor + 1;
    if (low + 1 < high && time < timeAt(times, low + 1)) high = low + 1;
  }
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    const isReached = timeAt(times, middle) <= time;
    low = select<i32>(middle, low, isReached);
    high = select<i32>(high, middle, isReached);
  }
  store<i32>(track, low, CURSOR);
  return low;
}

/** How far `seconds` is toward the next key. It is worked in doubles, which keeps a long take smooth. */
function fractionAfter(track: usize, key: i32, seconds: f64): f32 {
  if (key + 1 === load<i32>(track, KEY_COUNT)) return 0;
  const times = load<usize>(track, TIMES);
  const start = timeAt(times, key);
  if (f32(seconds) <= start) return 0;
  return f32(seconds - start) / (timeAt(times, key + 1) - start);
}

/**
 * A normalized lerp runs slow at its ends and fast in its middle. Bending t undoes that, to within 0.05° of slerp for
 * keys any angle apart. The coefficients are Arseny Kapoulkine's fit.
 */
function interpolateFrames(out: usize, frame: usize, fraction: f32): void {
  const centered = fraction - 0.5;
  const square = centered * centered;
  const bend = fraction * centered * (fraction - 1);
  const constant = f32x4.splat(fraction + bend * (square * 1.0904 + 0.848013));
  const linear = f32x4.splat(bend * (square * -3.2452 - 1.06021));
  const quadratic = f32x4.splat(bend * (square * 3.55645 + 0.215638));
  const cubic = f32x4.splat(bend * square * -1.43519);
  const t = f32x4.splat(fraction);
  const spread = f32x4.splat(2 * fraction * (1 - fraction));
  for (
    let next = frame + jointBytes, end = next;
    frame < end;
    out += 4 * JOINT, frame += 4 * JOINT, next += 4 * JOINT
  ) {
    const dots = Joint.dotsOfFour(frame, next);
    if (i32x4.bitmask(f32x4.lt(dots, f32x4.splat(CLOSE_DOT))) === 0) {
      Joint.mixFourClose(out, frame, next, t, f32x4.mul(spread, f32x4.sub(f32x4.splat(1), dots)));
      continue;
    }
    const d = f32x4.abs(dots);
    const turn = Lanes.addProduct(constant, d, Lanes.addProduct(linear, d, Lanes.addProduct(quadratic, d, cubic)));
    Joint.mixFour(out, frame, next, t, turn, dots);
  }
}

/** Argument: the seconds. */
export function sample(out: usize, clip: usize, curveCount: usize): void {
  const seconds = argument(0);
  const time = f32(seconds);
  if (jointBytes) {
    const key = keyAt(clip, time);
    const fraction = fractionAfter(clip, key, seconds);
    const frame = load<usize>(clip, VALUES) + key * jointBytes;
    if (fraction > 0) interpolateFrames(out, frame, fraction);
    else copyJoints(out, frame);
  }

  clearCurves(out);
  const curves = out + jointBytes;
  for (let track = clip + TRACK, end = track + curveCount * TRACK; track < end; track += TRACK) {
    const values = load<usize>(track, VALUES);
    let value = load<f32>(values);
    if (load<i32>(track, KEY_COUNT) > 1) {
      const key = keyAt(track, time);
      const fraction: f32 = load<i32>(track, IS_STEP) ? 0 : fractionAfter(track, key, seconds);
      value = load<f32>(values + key * 4);
      if (fraction > 0) value += (load<f32>(values + key * 4, 4) - value) * fraction;
    }
    const slot = curves + load<usize>(track, SLOT) * 4;
    store<f32>(slot, value);
    store<i32>(slot, -1, PRESENT);
  }
}
