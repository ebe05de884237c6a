// Jobs on the curves of whole poses.
import { argument, curveBytes, jointBytes, jointCount, PRESENT } from './layout';
import { Lanes } from './simd';

// In the order of CURVE_OPTIONS. The caller has nothing to ask for `useBase`.
const OVERRIDE = 0;
const DO_NOT_OVERRIDE = 1;
const NORMALIZE_BY_WEIGHT = 2;
const BLEND_BY_WEIGHT = 3;
const MAX = 5;

export function clearCurves(out: usize): void {
  const zero = f32x4.splat(0);
  for (let at = out + jointBytes, end = at + curveBytes; at < end; at += 16) {
    v128.store(at, zero);
    v128.store(at, zero, PRESENT);
  }
}

export function copyCurves(out: usize, from: usize): void {
  for (let at = jointBytes, end = at + curveBytes; at < end; at += 16) {
    v128.store(out + at, v128.load(from + at));
    v128.store(out + at, v128.load(from + at, PRESENT), PRESENT);
  }
}

/** A weighted sum, in which a curve is present if either pose has it. */
export function sumCurves(out: usize, a: usize, weightA: f32, b: usize, weightB: f32): void {
  const ofA = f32x4.splat(weightA);
  const ofB = f32x4.splat(weightB);
  for (let at = jointBytes, end = at + curveBytes; at < end; at += 16) {
    v128.store(out + at, Lanes.addProduct(f32x4.mul(v128.load(a + at), ofA), v128.load(b + at), ofB));
    v128.store(out + at, v128.or(v128.load(a + at, PRESENT), v128.load(b + at, PRESENT)), PRESENT);
  }
}

export function addCurves(out: usize, from: usize): void {
  sumCurves(out, out, 1, from, 1);
}

function linkedWeight(weights: usize, joint: i32): f32 {
  return joint < 0 ? 1 : load<f32>(weights + joint * 4);
}

/** For four slots, the joints that their curves follow. */
function linksAt(weights: usize, slotBytes: usize): v128 {
  return v128.load(weights + jointCount * 4 + slotBytes);
}

/** The weights of those joints, and 1 for a curve that follows none. */
function linkedWeights(weights: usize, links: v128): v128 {
  if (i32x4.bitmask(links) === 15) return f32x4.splat(1);
  return f32x4(
    linkedWeight(weights, i32x4.extract_lane(links, 0)),
    linkedWeight(weights, i32x4.extract_lane(links, 1)),
    linkedWeight(weights, i32x4.extract_lane(links, 2)),
    linkedWeight(weights, i32x4.extract_lane(links, 3)),
  );
}

/** What a blend profile's factor makes of `alpha`, which must lie strictly between 0 and 1. */
export function profiled(alpha: v128, factor: v128): v128 {
  const toward = f32x4.mul(alpha, f32x4.mul(factor, factor));
  return f32x4.div(toward, f32x4.add(toward, f32x4.sub(f32x4.splat(1), alpha)));
}

/** A curve that is equal in both poses keeps its value to the bit, since rules compare curves with 1. */
export function mixCurves(out: usize, a: usize, b: usize, alpha: v128, profile: usize): void {
  for (let slot: usize = 0, start = jointBytes, end = curveBytes; slot < end; slot += 16) {
    const at = start + slot;
    const t = profile ? profiled(alpha, linkedWeights(profile, linksAt(profile, slot))) : alpha;
    v128.store(out + at, Lanes.lerp(v128.load(a + at), v128.load(b + at), t));
    v128.store(out + at, v128.or(v128.load(a + at, PRESENT), v128.load(b + at, PRESENT)), PRESENT);
  }
}

/** Arguments: alpha, the weight beneath. */
export function layerCurves(out: usize, layer: usize, mask: usize, option: i32): void {
  const alpha = f32x4.splat(f32(argument(0)));
  const beneath = f32x4.splat(f32(argument(1)));
  const one = f32x4.splat(1);
  for (let slot: usize = 0, start = jointBytes, end = curveBytes; slot < end; slot += 16) {
    const at = start + slot;
    const links = linksAt(mask, slot);
    const weight = f32x4.mul(alpha, linkedWeights(mask, links));
    const base = v128.load(out + at);
    const value = v128.load(layer + at);
    const baseHas = v128.load(out + at, PRESENT);
    const layerHas = v128.and(v128.load(layer + at, PRESENT), f32x4.gt(weight, f32x4.splat(0)));
    let result: v128;
    if (option === BLEND_BY_WEIGHT) {
      result = Lanes.addProduct(base, value, weight);
    } else if (option === NORMALIZE_BY_WEIGHT) {
      result = Lanes.lerp(base, value, f32x4.div(weight, f32x4.add(beneath, weight)));
    } else {
      let ifBoth = value;
      if (option === DO_NOT_OVERRIDE) ifBoth = base;
      else if (option === MAX) ifBoth = f32x4.pmax(base, value);
      else if (option !== OVERRIDE) ifBoth = f32x4.pmin(base, value);
      const chosen = v128.bitselect(v128.bitselect(ifBoth, value, baseHas), base, layerHas);
      // A linked curve goes as far toward the choice as its joint goes toward the layer.
      const isWhole = v128.or(i32x4.shr_s(links, 31), f32x4.ge(weight, one));
      result = v128.bitselect(chosen, Lanes.lerp(base, chosen, weight), isWhole);
    }
    v128.store(out + at, result);
    v128.store(out + at, v128.or(baseHas, layerHas), PRESENT);
  }
}
