import type { Transform } from '../../math/affine.js';
import { FLOATS_PER_JOINT, ROTATION, SCALE } from './pose.js';

/**
 * Transforms laid out as `Pose.joints`, each named by an array and a joint. Scale is handed down axis by axis and never
 * shears, as in `PoseArena.toModel`. An output may be one of the inputs.
 */

export function readJoint(joints: Float32Array, joint: number): Transform {
  const t = joint * FLOATS_PER_JOINT;
  const r = t + ROTATION;
  const s = t + SCALE;
  return {
    translation: [joints[t], joints[t + 1], joints[t + 2]],
    rotation: [joints[r], joints[r + 1], joints[r + 2], joints[r + 3]],
    scale: [joints[s], joints[s + 1], joints[s + 2]],
  };
}

export function writeJoint(joints: Float32Array, joint: number, { translation, rotation, scale }: Transform): void {
  const at = joint * FLOATS_PER_JOINT;
  for (let i = 0; i < 3; i++) {
    joints[at + i] = translation[i];
    joints[at + SCALE + i] = scale[i];
  }
  for (let i = 0; i < 4; i++) joints[at + ROTATION + i] = rotation[i];
}

export function copyJoint(out: Float32Array, joint: number, from: Float32Array, fromJoint: number): void {
  for (let i = 0; i < FLOATS_PER_JOINT; i++) out[joint * FLOATS_PER_JOINT + i] = from[fromJoint * FLOATS_PER_JOINT + i];
}

/** Puts a child that is given in its parent's space into the space that the parent is in. */
export function composeJoint(
  out: Float32Array,
  joint: number,
  parents: Float32Array,
  parent: number,
  children: Float32Array,
  child: number,
): void {
  const o = joint * FLOATS_PER_JOINT;
  const p = parent * FLOATS_PER_JOINT;
  const c = child * FLOATS_PER_JOINT;
  for (let i = 0; i < 3; i++) {
    shift[i] = parents[p + i];
    offset[i] = children[c + i] * parents[p + SCALE + i];
    out[o + SCALE + i] = children[c + SCALE + i] * parents[p + SCALE + i];
  }
  turn(out, o, parents, p, 1, children, c);
  for (let i = 0; i < 3; i++) out[o + i] = shift[i] + offset[i];
}

/** The reverse of `composeJoint`. Under a parent that is scaled to nothing, the child is taken as unscaled. */
export function relateJoint(
  out: Float32Array,
  joint: number,
  parents: Float32Array,
  parent: number,
  children: Float32Array,
  child: number,
): void {
  const o = joint * FLOATS_PER_JOINT;
  const p = parent * FLOATS_PER_JOINT;
  const c = child * FLOATS_PER_JOINT;
  for (let i = 0; i < 3; i++) offset[i] = children[c + i] - parents[p + i];
  turn(out, o, parents, p, -1, children, c);
  for (let i = 0; i < 3; i++) {
    const scale = parents[p + SCALE + i];
    out[o + i] = scale === 0 ? offset[i] : offset[i] / scale;
    out[o + SCALE + i] = scale === 0 ? 1 : children[c + SCALE + i] / scale;
  }
}

const offset = new Float64Array(3);
const shift = new Float64Array(3);

/** Turns `offset` and the child's rotation by the parent's rotation, or by its inverse when `way` is −1. */
function turn(out: Float32Array, o: number, a: Float32Array, p: number, way: number, b: Float32Array, c: number): void {
  const x = a[p + ROTATION] * way;
  const y = a[p + ROTATION + 1] * way;
  const z = a[p + ROTATION + 2] * way;
  const w = a[p + ROTATION + 3];
  const u = 2 * (y * offset[2] - z * offset[1]);
  const v = 2 * (z * offset[0] - x * offset[2]);
  const t = 2 * (x * offset[1] - y * offset[0]);
  offset[0] += w * u + y * t - z * v;
  offset[1] += w * v + z * u - x * t;
  offset[2] += w * t + x * v - y * u;
  const bx = b[c + ROTATION];
  const by = b[c + ROTATION + 1];
  const bz = b[c + ROTATION + 2];
  const bw = b[c + ROTATION + 3];
  out[o + ROTATION] = w * bx + x * bw + y * bz - z * by;
  out[o + ROTATION + 1] = w * by - x * bz + y * bw + z * bx;
  out[o + ROTATION + 2] = w * bz + x * by - y * bx + z * bw;
  out[o + ROTATION + 3] = w * bw - x * bx - y * by - z * bz;
}
