// These are static methods because that is the one place where TypeScript's grammar allows `@inline`.
import { JOINT, ROTATION, SCALE, TRANSLATION } from './layout';

export class Lanes {
  @inline static lerp(a: v128, b: v128, t: v128): v128 {
    return f32x4.add(a, f32x4.mul(f32x4.sub(b, a), t));
  }

  /** a + bc */
  @inline static addProduct(a: v128, b: v128, c: v128): v128 {
    return f32x4.add(a, f32x4.mul(b, c));
  }

  /** The dot product, in every lane. */
  @inline static dot(a: v128, b: v128): v128 {
    const products = f32x4.mul(a, b);
    const pairs = f32x4.add(products, f32x4.shuffle(products, products, 1, 0, 3, 2));
    return f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
  }

  /** The sum of each vector's lanes, one to a lane. */
  @inline static sums(a: v128, b: v128, c: v128, d: v128): v128 {
    const ab = f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
    const cd = f32x4.add(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
    return f32x4.add(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7));
  }

  @inline static x(a: v128): v128 {
    return f32x4.shuffle(a, a, 0, 0, 0, 0);
  }

  @inline static y(a: v128): v128 {
    return f32x4.shuffle(a, a, 1, 1, 1, 1);
  }

  @inline static z(a: v128): v128 {
    return f32x4.shuffle(a, a, 2, 2, 2, 2);
  }

  @inline static w(a: v128): v128 {
    return f32x4.shuffle(a, a, 3, 3, 3, 3);
  }

  @inline static yzx(a: v128): v128 {
    return f32x4.shuffle(a, a, 1, 2, 0, 3);
  }

  /** `a`, negated in the lanes where `sign` is below 0. */
  @inline static withSign(a: v128, sign: v128): v128 {
    return v128.xor(a, i32x4.shl(f32x4.lt(sign, f32x4.splat(0)), 31));
  }

  @inline static xyz(a: v128): v128 {
    return v128.and(a, i32x4(-1, -1, -1, 0));
  }

  @inline static cross(a: v128, b: v128): v128 {
    return Lanes.yzx(f32x4.sub(f32x4.mul(a, Lanes.yzx(b)), f32x4.mul(Lanes.yzx(a), b)));
  }
}

export class Quat {
  @inline static identity(): v128 {
    return f32x4(0, 0, 0, 1);
  }

  /** `b`, then `a`. */
  @inline static multiply(a: v128, b: v128): v128 {
    const first = f32x4.mul(f32x4.shuffle(a, a, 0, 1, 2, 0), f32x4.shuffle(b, b, 3, 3, 3, 0));
    const second = f32x4.mul(f32x4.shuffle(a, a, 1, 2, 0, 1), f32x4.shuffle(b, b, 2, 0, 1, 1));
    const third = f32x4.mul(f32x4.shuffle(a, a, 2, 0, 1, 2), f32x4.shuffle(b, b, 1, 2, 0, 2));
    const negatedInW = v128.xor(f32x4.add(first, second), i32x4(0, 0, 0, i32.MIN_VALUE));
    return f32x4.add(f32x4.sub(f32x4.mul(Lanes.w(a), b), third), negatedInW);
  }

  @inline static conjugate(q: v128): v128 {
    return v128.xor(q, i32x4(i32.MIN_VALUE, i32.MIN_VALUE, i32.MIN_VALUE, 0));
  }

  /** `q` must not be 0. */
  @inline static normalize(q: v128): v128 {
    return f32x4.div(q, f32x4.sqrt(Lanes.dot(q, q)));
  }

  /** A blend along the shorter arc, which is still to be normalized. */
  @inline static lerp(a: v128, b: v128, t: v128): v128 {
    return Lanes.lerp(a, Lanes.withSign(b, Lanes.dot(a, b)), t);
  }

  /** The share `t` of a rotation, still to be normalized. */
  @inline static share(q: v128, t: v128): v128 {
    return Lanes.lerp(Quat.identity(), Lanes.withSign(q, Lanes.w(q)), t);
  }

  @inline static rotate(q: v128, v: v128): v128 {
    const half = Lanes.cross(q, v);
    const whole = f32x4.add(half, half);
    return f32x4.add(Lanes.addProduct(v, Lanes.w(q), whole), Lanes.cross(q, whole));
  }
}

/** Work on the joints at given addresses. */
export class Joint {
  @inline static copy(out: usize, from: usize): void {
    v128.store(out, v128.load(from, TRANSLATION), TRANSLATION);
    v128.store(out, v128.load(from, ROTATION), ROTATION);
    v128.store(out, v128.load(from, SCALE), SCALE);
  }

  @inline static mixTranslationAndScale(out: usize, a: usize, b: usize, t: v128): void {
    v128.store(out, Lanes.lerp(v128.load(a, TRANSLATION), v128.load(b, TRANSLATION), t), TRANSLATION);
    v128.store(out, Lanes.lerp(v128.load(a, SCALE), v128.load(b, SCALE), t), SCALE);
  }

  @inline static mix(out: usize, a: usize, b: usize, t: v128): void {
    Joint.mixTranslationAndScale(out, a, b, t);
    v128.store(out, Quat.normalize(Quat.lerp(v128.load(a, ROTATION), v128.load(b, ROTATION), t)), ROTATION);
  }

  /** Translations and scales are mixed by `t`; the rotation is the weighted sum. */
  @inline static combine(out: usize, a: usize, b: usize, t: v128, weightA: v128, weightB: v128): void {
    const rotation = Lanes.addProduct(f32x4.mul(v128.load(a, ROTATION), weightA), v128.load(b, ROTATION), weightB);
    Joint.mixTranslationAndScale(out, a, b, t);
    v128.store(out, rotation, ROTATION);
  }

  /** For four joints in a row, the dot products of their rotations. */
  @inline static dotsOfFour(a: usize, b: usize): v128 {
    return Lanes.sums(
      f32x4.mul(v128.load(a, ROTATION), v128.load(b, ROTATION)),
      f32x4.mul(v128.load(a, ROTATION + JOINT), v128.load(b, ROTATION + JOINT)),
      f32x4.mul(v128.load(a, ROTATION + 2 * JOINT), v128.load(b, ROTATION + 2 * JOINT)),
      f32x4.mul(v128.load(a, ROTATION + 3 * JOINT), v128.load(b, ROTATION + 3 * JOINT)),
    );
  }

  /**
   * Mixes four joints, rotations by `turn` and the rest by `t`. For unit rotations the length of the blend follows from
   * `dots`, so one square root serves all four.
   */
  @inline static mixFour(out: usize, a: usize, b: usize, t: v128, turn: v128, dots: v128): void {
    const one = f32x4.splat(1);
    const stay = f32x4.sub(one, turn);
    const shortfall = f32x4.mul(f32x4.mul(stay, f32x4.add(turn, turn)), f32x4.sub(one, f32x4.abs(dots)));
    const factor = f32x4.div(one, f32x4.sqrt(f32x4.sub(one, shortfall)));
    const ofA = f32x4.mul(stay, factor);
    const ofB = Lanes.withSign(f32x4.mul(turn, factor), dots);
    Joint.combine(out, a, b, t, Lanes.x(ofA), Lanes.x(ofB));
    Joint.combine(out + JOINT, a + JOINT, b + JOINT, t, Lanes.y(ofA), Lanes.y(ofB));
    Joint.combine(out + 2 * JOINT, a + 2 * JOINT, b + 2 * JOINT, t, Lanes.z(ofA), Lanes.z(ofB));
    Joint.combine(out + 3 * JOINT, a + 3 * JOINT, b + 3 * JOINT, t, Lanes.w(ofA), Lanes.w(ofB));
  }

  @inline static mixScaled(out: usize, a: usize, b: usize, t: v128, factor: v128): void {
    const rotation = f32x4.mul(Lanes.lerp(v128.load(a, ROTATION), v128.load(b, ROTATION), t), factor);
    Joint.mixTranslationAndScale(out, a, b, t);
    v128.store(out, rotation, ROTATION);
  }

  /** Mixes four joints whose blended rotations' squared lengths fall so little short of 1 that a series mends them. */
  @inline static mixFourClose(out: usize, a: usize, b: usize, t: v128, shortfall: v128): void {
    const slope = Lanes.addProduct(f32x4.splat(0.5), shortfall, f32x4.splat(0.375));
    const factors = Lanes.addProduct(f32x4.splat(1), shortfall, slope);
    Joint.mixScaled(out, a, b, t, Lanes.x(factors));
    Joint.mixScaled(out + JOINT, a + JOINT, b + JOINT, t, Lanes.y(factors));
    Joint.mixScaled(out + 2 * JOINT, a + 2 * JOINT, b + 2 * JOINT, t, Lanes.z(factors));
    Joint.mixScaled(out + 3 * JOINT, a + 3 * JOINT, b + 3 * JOINT, t, Lanes.w(factors));
  }

  @inline static accumulate(out: usize, from: usize, weight: v128, rotationWeight: v128): void {
    v128.store(out, Lanes.addProduct(v128.load(out, TRANSLATION), v128.load(from, TRANSLATION), weight), TRANSLATION);
    v128.store(out, Lanes.addProduct(v128.load(out, ROTATION), v128.load(from, ROTATION), rotationWeight), ROTATION);
    v128.store(out, Lanes.addProduct(v128.load(out, SCALE), v128.load(from, SCALE), weight), SCALE);
  }

  @inline static scaleRotation(out: usize, factor: v128): void {
    v128.store(out, f32x4.mul(v128.load(out, ROTATION), factor), ROTATION);
  }
}
