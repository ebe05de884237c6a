import { normalize } from './blend';
import { sumCurves } from './curves';
import { argument, JOINT, jointBytes, jointCount, parents, ROTATION, SCALE, scratch, TRANSLATION } from './layout';
import { Lanes, Quat } from './simd';

/** Leaves each joint's mesh-space rotation in its scratch, `offset` bytes in. */
function accumulateRotations(pose: usize, offset: usize): void {
  const mesh = scratch + offset;
  v128.store(mesh - 64, Quat.identity());
  for (let to = mesh, parent = parents, end = mesh + jointCount * 64; to < end; to += 64, parent += 4, pose += JOINT) {
    v128.store(to, Quat.multiply(v128.load(mesh + load<i32>(parent) * 64), v128.load(pose, ROTATION)));
  }
}

/** Argument: alpha. */
export function applyAdditive(out: usize, additive: usize, inMeshSpace: bool): void {
  const amount = f32(argument(0));
  if (amount === 0) return;
  const alpha = f32x4.splat(amount);
  const one = f32x4.splat(1);
  const mesh = scratch;
  if (inMeshSpace) accumulateRotations(out, 0);
  let own = mesh;
  let parent = parents;
  for (let to = out, from = additive, end = out + jointBytes; to < end; to += JOINT, from += JOINT) {
    let turn = v128.load(from, ROTATION);
    if (amount !== 1) turn = Quat.share(turn, alpha);
    if (inMeshSpace) {
      // Parents come first, so the parent's scratch already holds its turned rotation.
      const turned = Quat.multiply(turn, v128.load(own));
      v128.store(own, turned);
      v128.store(to, Quat.multiply(Quat.conjugate(v128.load(mesh + load<i32>(parent) * 64)), turned), ROTATION);
      own += 64;
      parent += 4;
    } else {
      v128.store(to, Quat.multiply(turn, v128.load(to, ROTATION)), ROTATION);
    }
    v128.store(to, Lanes.addProduct(v128.load(to, TRANSLATION), v128.load(from, TRANSLATION), alpha), TRANSLATION);
    v128.store(to, f32x4.mul(v128.load(to, SCALE), Lanes.addProduct(one, v128.load(from, SCALE), alpha)), SCALE);
  }
  normalize(out);
  sumCurves(out, out, 1, additive, amount);
}

export function subtract(out: usize, source: usize, base: usize, inMeshSpace: bool): void {
  if (inMeshSpace) {
    accumulateRotations(source, 0);
    accumulateRotations(base, 16);
  }
  for (let at: usize = 0, own = scratch, end = jointBytes; at < end; at += JOINT, own += 64) {
    const sourceRotation = v128.load(inMeshSpace ? own : source + at + ROTATION);
    const baseRotation = v128.load(inMeshSpace ? own + 16 : base + at + ROTATION);
    const baseScale = v128.load(base + at, SCALE);
    const growth = f32x4.sub(f32x4.div(v128.load(source + at, SCALE), baseScale), f32x4.splat(1));
    v128.store(
      out + at,
      f32x4.sub(v128.load(source + at, TRANSLATION), v128.load(base + at, TRANSLATION)),
      TRANSLATION,
    );
    v128.store(out + at, Quat.multiply(sourceRotation, Quat.conjugate(baseRotation)), ROTATION);
    // No ratio can bring back a joint that is scaled to nothing.
    v128.store(out + at, v128.and(growth, f32x4.gt(f32x4.abs(baseScale), f32x4.splat(1e-12))), SCALE);
  }
  if (inMeshSpace) normalize(out);
  sumCurves(out, source, 1, base, -1);
}
