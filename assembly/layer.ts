import { argument, JOINT, jointCount, parents, ROTATION, scratch } from './layout';
import { Joint, Quat } from './simd';

// A joint's scratch: three mesh-space rotations, and the call that they were worked out for.
const BASE: usize = 0;
const LAYER: usize = 16;
const BLENDED: usize = 32;
const STAMP: usize = 48;

let stamp: i64 = 0;

/** Fills a joint's scratch, and on the way those of its ancestors that this call has not yet needed. */
function blendInMeshSpace(joint: i32, base: usize, layer: usize, mask: usize, alpha: f32): void {
  const parent = load<i32>(parents + joint * 4);
  const above = scratch + parent * 64;
  if (load<i64>(above, STAMP) !== stamp) blendInMeshSpace(parent, base, layer, mask, alpha);
  const own = scratch + joint * 64;
  const ofBase = Quat.multiply(v128.load(above, BASE), v128.load(base + joint * JOINT, ROTATION));
  const ofLayer = Quat.multiply(v128.load(above, LAYER), v128.load(layer + joint * JOINT, ROTATION));
  v128.store(own, ofBase, BASE);
  v128.store(own, ofLayer, LAYER);
  v128.store(own, Quat.lerp(ofBase, ofLayer, f32x4.splat(weightOf(joint, mask, alpha))), BLENDED);
  store<i64>(own, stamp, STAMP);
}

function weightOf(joint: i32, mask: usize, alpha: f32): f32 {
  const weight = alpha * load<f32>(mask + joint * 4);
  return select<f32>(weight, 1, weight < 1);
}

/**
 * Argument: alpha. A joint that is wholly one pose's, under a parent that is too, keeps that pose's local rotation, so
 * only the rim of a mask goes through mesh space. Children go first, while their ancestors still hold the base.
 */
export function layerInMeshSpace(out: usize, layer: usize, mask: usize): void {
  const alpha = f32(argument(0));
  const mesh = scratch;
  const tree = parents;
  stamp++;
  v128.store(mesh - 64, Quat.identity(), BASE);
  v128.store(mesh - 64, Quat.identity(), LAYER);
  v128.store(mesh - 64, Quat.identity(), BLENDED);
  store<i64>(mesh - 64, stamp, STAMP);
  for (let joint = i32(jointCount) - 1; joint >= 0; joint--) {
    const parent = load<i32>(tree + joint * 4);
    const nearest = parent < 0 ? joint : parent;
    if ((load<i32>(mask + joint * 4) | load<i32>(mask + nearest * 4)) === 0) continue;
    const weight = weightOf(joint, mask, alpha);
    const to = out + joint * JOINT;
    const from = layer + joint * JOINT;
    if (weight === 1 && weightOf(nearest, mask, alpha) === 1) {
      Joint.copy(to, from);
      continue;
    }
    const own = mesh + joint * 64;
    if (load<i64>(own, STAMP) !== stamp) blendInMeshSpace(joint, out, layer, mask, alpha);
    const local = Quat.multiply(Quat.conjugate(v128.load(mesh + parent * 64, BLENDED)), v128.load(own, BLENDED));
    v128.store(to, Quat.normalize(local), ROTATION);
    Joint.mixTranslationAndScale(to, to, from, f32x4.splat(weight));
  }
}

/** Argument: alpha. */
export function layerInLocalSpace(out: usize, layer: usize, mask: usize): void {
  const alpha = f32(argument(0));
  for (let joint = 0, count = i32(jointCount); joint < count; joint++) {
    if (load<i32>(mask + joint * 4) === 0) continue;
    const weight = weightOf(joint, mask, alpha);
    const to = out + joint * JOINT;
    if (weight === 1) Joint.copy(to, layer + joint * JOINT);
    else Joint.mix(to, to, layer + joint * JOINT, f32x4.splat(weight));
  }
}
