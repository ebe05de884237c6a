import { lerp, saturate } from './scalar.js';
import type { Vec3 } from './vec3.js';

export type Segment<Point = Vec3> = readonly [from: Point, to: Point];

/** The least distance between two line segments. It allocates nothing. */
export function segmentDistance(a: Segment<ArrayLike<number>>, b: Segment<ArrayLike<number>>): number {
  let aa = 0;
  let bb = 0;
  let ab = 0;
  let ao = 0;
  let bo = 0;
  for (let i = 0; i < 3; i++) {
    const alongA = a[1][i] - a[0][i];
    const alongB = b[1][i] - b[0][i];
    const offset = a[0][i] - b[0][i];
    aa += alongA * alongA;
    bb += alongB * alongB;
    ab += alongA * alongB;
    ao += alongA * offset;
    bo += alongB * offset;
  }
  // The nearest point of the one line, then of the other to it, then of the first again, each kept within its ends.
  const onLine = saturate((ab * bo - bb * ao) / (aa * bb - ab * ab) || 0);
  const onB = saturate((ab * onLine + bo) / bb || 0);
  const onA = saturate((ab * onB - ao) / aa || 0);
  let squared = 0;
  for (let i = 0; i < 3; i++) squared += (lerp(a[0][i], a[1][i], onA) - lerp(b[0][i], b[1][i], onB)) ** 2;
  return Math.sqrt(squared);
}
