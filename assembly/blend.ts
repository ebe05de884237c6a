import { clearCurves, copyCurves, mixCurves, profiled, sumCurves } from './curves';
import { argument, curveBytes, JOINT, jointBytes, ROTATION, SCALE, TRANSLATION } from './layout';
import { Joint, Lanes, Quat } from './simd';

export function copyJoints(out: usize, from: usize): void {
  for (const end = out + jointBytes; out < end; out += 2 * JOINT, from += 2 * JOINT) {
    Joint.copy(out, from);
    Joint.copy(out + JOINT, from + JOINT);
  }
}

export function copy(out: usize, from: usize): void {
  if (out === from) return;
  copyJoints(out, from);
  copyCurves(out, from);
}

/** Argument: alpha. `profile` is 0 for none. */
export function mix(out: usize, a: usize, b: usize, profile: usize): void {
  const amount = f32(argument(0));
  if (!(amount > 0 && amount < 1)) {
    copy(out, amount >= 1 ? b : a);
    return;
  }
  const alpha = f32x4.splat(amount);
  const end = jointBytes;
  if (profile) {
    for (let at: usize = 0, factor = profile; at < end; at += JOINT, factor += 4) {
      Joint.mix(out + at, a + at, b + at, profiled(alpha, v128.load32_splat(factor)));
    }
  } else {
    for (let at: usize = 0; at < end; at += 4 * JOINT) {
      Joint.mixFour(out + at, a + at, b + at, alpha, alpha, Joint.dotsOfFour(a + at, b + at));
    }
  }
  mixCurves(out, a, b, alpha, profile);
}

/** Argument: the weight. */
export function scale(out: usize): void {
  const amount = f32(argument(0));
  const weight = f32x4.splat(amount);
  const curves = out + jointBytes;
  for (let at = out; at < curves; at += JOINT) {
    v128.store(at, f32x4.mul(v128.load(at, TRANSLATION), weight), TRANSLATION);
    Joint.scaleRotation(at, weight);
    v128.store(at, f32x4.mul(v128.load(at, SCALE), weight), SCALE);
  }
  if (amount === 0) clearCurves(out);
  for (let at = curves, end = at + curveBytes; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), weight));
}

/** Argument: the weight. */
export function accumulate(out: usize, pose: usize): void {
  const amount = f32(argument(0));
  if (amount === 0) return;
  const weight = f32x4.splat(amount);
  for (let to = out, from = pose, end = out + jointBytes; to < end; to += 4 * JOINT, from += 4 * JOINT) {
    const signed = Lanes.withSign(weight, Joint.dotsOfFour(to, from));
    Joint.accumulate(to, from, weight, Lanes.x(signed));
    Joint.accumulate(to + JOINT, from + JOINT, weight, Lanes.y(signed));
    Joint.accumulate(to + 2 * JOINT, from + 2 * JOINT, weight, Lanes.z(signed));
    Joint.accumulate(to + 3 * JOINT, from + 3 * JOINT, weight, Lanes.w(signed));
  }
  sumCurves(out, out, 1, pose, amount);
}

/** A rotation that was given no weight at all becomes the identity. */
export function normalize(out: usize): void {
  for (let at = out, end = out + jointBytes; at < end; at += 4 * JOINT) {
    let squares = Joint.dotsOfFour(at, at);
    const empty = i32x4.bitmask(f32x4.lt(squares, f32x4.splat(1e-30)));
    if (empty) {
      for (let lane = 0; lane < 4; lane++) {
        if (empty & (1 << lane)) v128.store(at + lane * JOINT, Quat.identity(), ROTATION);
      }
      squares = Joint.dotsOfFour(at, at);
    }
    const factors = f32x4.div(f32x4.splat(1), f32x4.sqrt(squares));
    Joint.scaleRotation(at, Lanes.x(factors));
    Joint.scaleRotation(at + JOINT, Lanes.y(factors));
    Joint.scaleRotation(at + 2 * JOINT, Lanes.z(factors));
    Joint.scaleRotation(at + 3 * JOINT, Lanes.w(factors));
  }
}
