import { quat as glQuat, vec3 as glVec3 } from 'gl-matrix';
import * as quat from '../../math/quat.js';
import { RADIANS_PER_DEGREE } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Solid } from '../../runtime/world/geometry.js';
import type { BoxJson } from './schema.js';

/** Corner i is on the high side of axis k if bit k of i is set. */
const BOX_INDICES = Uint32Array.from(
  [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
  ].flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
);

export function boxSolid(box: BoxJson, index = 0): Solid {
  const { name = `boxes[${index}]`, center, yaw = 0, pitch = 0, roll = 0, moveTo, period = 1, spin = 0 } = box;
  const halfSize = vec3.scale(box.size, 0.5);
  const positions = Float64Array.from({ length: 24 }, (_, i) => {
    const axis = i % 3;
    return Math.floor(i / 3) & (1 << axis) ? halfSize[axis] : -halfSize[axis];
  });
  const tilt = Float64Array.from(
    quat.multiply(quat.fromAxisDegrees(vec3.X_AXIS, -pitch), quat.fromAxisDegrees(vec3.Z_AXIS, roll)),
  );
  const [from, to] = [Float64Array.from(center), Float64Array.from(moveTo ?? center)];
  return {
    name,
    meshes: [{ name, positions, indices: BOX_INDICES }],
    halfSize,
    canMove: moveTo !== undefined || spin !== 0,
    place(seconds, position, rotation) {
      glVec3.lerp(position, from, to, (1 - Math.cos((2 * Math.PI * seconds) / period)) / 2);
      const half = ((yaw + spin * seconds) * RADIANS_PER_DEGREE) / 2;
      glQuat.multiply(rotation, glQuat.set(rotation, 0, -Math.sin(half), 0, Math.cos(half)), tilt);
    },
  };
}
