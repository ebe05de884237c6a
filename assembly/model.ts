import { JOINT, jointBytes, parents, ROTATION, SCALE, TRANSLATION } from './layout';
import { Joint, Quat } from './simd';

/** Scales multiply axis by axis, as in Unreal: a turned child of an unevenly scaled joint is not sheared. */
export function toModel(model: usize, pose: usize): void {
  for (
    let to = model, from = pose, at = parents, end = model + jointBytes;
    to < end;
    to += JOINT, from += JOINT, at += 4
  ) {
    const parent = load<i32>(at);
    if (parent < 0) {
      Joint.copy(to, from);
      continue;
    }
    const above = model + parent * JOINT;
    const rotation = v128.load(above, ROTATION);
    const scale = v128.load(above, SCALE);
    const offset = Quat.rotate(rotation, f32x4.mul(scale, v128.load(from, TRANSLATION)));
    v128.store(to, Quat.multiply(rotation, v128.load(from, ROTATION)), ROTATION);
    v128.store(to, f32x4.add(v128.load(above, TRANSLATION), offset), TRANSLATION);
    v128.store(to, f32x4.mul(scale, v128.load(from, SCALE)), SCALE);
  }
}
