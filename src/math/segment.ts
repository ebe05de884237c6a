import { saturate } from './scalar.js';
import type { Vec3 } from './vec3.js';
import * as vec3 from './vec3.js';

export type Segment = readonly [from: Vec3, to: Vec3];

/** The least distance between two line segments. */
export function segmentDistance([a0, a1]: Segment, [b0, b1]: Segment): number {
  const alongA = vec3.subtract(a1, a0);
  const alongB = vec3.subtract(b1, b0);
  const offset = vec3.subtract(a0, b0);
  const [aa, bb, ab] = [vec3.dot(alongA, alongA), vec3.dot(alongB, alongB), vec3.dot(alongA, alongB)];
  const [ao, bo] = [vec3.dot(alongA, offset), vec3.dot(alongB, offset)];
  // The nearest point of the one line, then of the other to it, then of the first again, each kept within its ends.
  const onLine = saturate((ab * bo - bb * ao) / (aa * bb - ab * ab) || 0);
  const onB = saturate((ab * onLine + bo) / bb || 0);
  const onA = saturate((ab * onB - ao) / aa || 0);
  return vec3.distance(vec3.addScaled(a0, alongA, onA), vec3.addScaled(b0, alongB, onB));
}
