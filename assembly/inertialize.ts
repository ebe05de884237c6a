// Inertialization, after David Bollo's talk at GDC 2018: each channel's offset is a size along a fixed direction, and
// the size fades along a quintic that starts at the speed it had and ends at rest.
import { argument, curveBytes, JOINT, jointBytes, PRESENT, ROTATION, SCALE, TRANSLATION } from './layout';
import { Lanes, Quat } from './simd';

// A fade serves four channels, one to a lane. Its velocity and acceleration are per whole fade, not per second.
const SIZE: usize = 0;
const VELOCITY: usize = 16;
const ACCELERATION: usize = 32;
const FADES_PER_SECOND: usize = 48;
const FADE: usize = 64;
/** A joint has three directions, laid out as a joint, and then one fade. */
const JOINT_OFFSET: usize = JOINT + FADE;

const LEAST_SIZE: f32 = 1e-7;

function times(a: v128, factor: f32): v128 {
  return f32x4.mul(a, f32x4.splat(factor));
}

/** `size` is 0 or more, and `olderSize` is what it was a tick before. The result takes the sign of `sign`. */
function startFade(fade: usize, size: v128, olderSize: v128, sign: v128): void {
  const zero = f32x4.splat(0);
  const isOffset = f32x4.gt(size, f32x4.splat(LEAST_SIZE));
  const speed = v128.and(f32x4.pmax(zero, times(f32x4.sub(olderSize, size), f32(argument(1)))), isOffset);
  // An offset that is closing fast ends early, or it would overshoot.
  const closing = v128.and(f32x4.div(speed, times(size, 5)), isOffset);
  const rate = f32x4.pmax(f32x4.splat(f32(argument(0))), closing);
  const velocity = f32x4.neg(f32x4.div(speed, rate));
  const acceleration = f32x4.pmax(zero, f32x4.sub(times(velocity, -8), times(size, 20)));
  v128.store(fade, Lanes.withSign(v128.and(size, isOffset), sign), SIZE);
  v128.store(fade, Lanes.withSign(velocity, sign), VELOCITY);
  v128.store(fade, Lanes.withSign(acceleration, sign), ACCELERATION);
  v128.store(fade, rate, FADES_PER_SECOND);
}

/** The quintic with its triple root at u = 1 factored out, so that it ends at exactly 0. */
function fadeAt(fade: usize, seconds: f32): v128 {
  const one = f32x4.splat(1);
  const u = f32x4.pmin(times(v128.load(fade, FADES_PER_SECOND), seconds), one);
  const left = f32x4.sub(one, u);
  const size = v128.load(fade, SIZE);
  const linear = f32x4.add(v128.load(fade, VELOCITY), times(size, 3));
  const quadratic = f32x4.add(times(v128.load(fade, ACCELERATION), 0.5), times(f32x4.sub(linear, size), 3));
  const rest = Lanes.addProduct(size, u, Lanes.addProduct(linear, u, quadratic));
  return f32x4.mul(f32x4.mul(left, left), f32x4.mul(left, rest));
}

function dot(a: v128, b: v128): f32 {
  return f32x4.extract_lane(Lanes.dot(a, b), 0);
}

function directionOf(offset: v128): v128 {
  const vector = Lanes.xyz(offset);
  const length = sqrt<f32>(dot(vector, vector));
  return length > LEAST_SIZE ? times(vector, 1 / length) : f32x4.splat(0);
}

function twistRadians(q: v128, axis: v128): f32 {
  return 2 * Mathf.atan2(dot(q, axis), f32x4.extract_lane(q, 3));
}

/** The sine and cosine of the half angle are one Taylor series across the lanes, good to 1e-6 for half a turn. */
function turnAbout(axis: v128, radians: v128): v128 {
  const half = times(radians, 0.5);
  const square = f32x4.mul(half, half);
  let series = f32x4(-1.0 / 39916800, -1.0 / 39916800, -1.0 / 39916800, -1.0 / 3628800);
  series = Lanes.addProduct(f32x4(1.0 / 362880, 1.0 / 362880, 1.0 / 362880, 1.0 / 40320), square, series);
  series = Lanes.addProduct(f32x4(-1.0 / 5040, -1.0 / 5040, -1.0 / 5040, -1.0 / 720), square, series);
  series = Lanes.addProduct(f32x4(1.0 / 120, 1.0 / 120, 1.0 / 120, 1.0 / 24), square, series);
  series = Lanes.addProduct(f32x4(-1.0 / 6, -1.0 / 6, -1.0 / 6, -0.5), square, series);
  series = Lanes.addProduct(f32x4.splat(1), square, series);
  return f32x4.mul(Lanes.addProduct(Quat.identity(), axis, half), series);
}

/**
 * Records how far `last` lies from `pose`. Arguments: 1 over the duration, and 1 over the time from `older` to `last`
 * (0 to start from rest). `bypassed` holds −1 for each curve slot that gets no offset.
 */
export function takeOffsets(offsets: usize, pose: usize, last: usize, older: usize, bypassed: usize): void {
  for (let at: usize = 0; at < jointBytes; at += JOINT, offsets += JOINT_OFFSET) {
    const translation = v128.load(pose + at, TRANSLATION);
    const shift = f32x4.sub(v128.load(last + at, TRANSLATION), translation);
    const olderShift = f32x4.sub(v128.load(older + at, TRANSLATION), translation);
    const along = directionOf(shift);

    const inverse = Quat.conjugate(v128.load(pose + at, ROTATION));
    let turn = Quat.multiply(v128.load(last + at, ROTATION), inverse);
    turn = Lanes.withSign(turn, Lanes.w(turn));
    // In the hemisphere of `turn`, so that the two angles compare even across half a turn.
    let olderTurn = Quat.multiply(v128.load(older + at, ROTATION), inverse);
    olderTurn = Lanes.withSign(olderTurn, Lanes.dot(olderTurn, turn));
    const axis = directionOf(turn);

    const scale = v128.load(pose + at, SCALE);
    const growth = f32x4.sub(v128.load(last + at, SCALE), scale);
    const olderGrowth = f32x4.sub(v128.load(older + at, SCALE), scale);
    const outward = directionOf(growth);

    v128.store(offsets, along, TRANSLATION);
    v128.store(offsets, axis, ROTATION);
    v128.store(offsets, outward, SCALE);
    const sizes = f32x4(dot(shift, along), twistRadians(turn, axis), dot(growth, outward), 0);
    const olderSizes = f32x4(dot(olderShift, along), twistRadians(olderTurn, axis), dot(olderGrowth, outward), 0);
    startFade(offsets + JOINT, sizes, olderSizes, sizes);
  }
  for (let slot: usize = 0; slot < curveBytes; slot += 16, offsets += FADE) {
    const at = jointBytes + slot;
    const value = v128.load(pose + at);
    const offset = v128.andnot(f32x4.sub(v128.load(last + at), value), v128.load(bypassed + slot));
    startFade(offsets, f32x4.abs(offset), Lanes.withSign(f32x4.sub(v128.load(older + at), value), offset), offset);
  }
}

/** Argument: the seconds since the offsets were taken. */
export function addOffsets(pose: usize, offsets: usize): void {
  const seconds = f32(argument(0));
  const curves = pose + jointBytes;
  for (let at = pose; at < curves; at += JOINT, offsets += JOINT_OFFSET) {
    const sizes = fadeAt(offsets + JOINT, seconds);
    const shifted = Lanes.addProduct(v128.load(at, TRANSLATION), v128.load(offsets, TRANSLATION), Lanes.x(sizes));
    const turn = turnAbout(v128.load(offsets, ROTATION), Lanes.y(sizes));
    v128.store(at, shifted, TRANSLATION);
    v128.store(at, Quat.multiply(turn, v128.load(at, ROTATION)), ROTATION);
    v128.store(at, Lanes.addProduct(v128.load(at, SCALE), v128.load(offsets, SCALE), Lanes.z(sizes)), SCALE);
  }
  for (let at = curves, end = at + curveBytes; at < end; at += 16, offsets += FADE) {
    const offset = fadeAt(offsets, seconds);
    v128.store(at, f32x4.add(v128.load(at), offset));
    v128.store(at, v128.or(v128.load(at, PRESENT), f32x4.ne(offset, f32x4.splat(0))), PRESENT);
  }
}
