import type { Shape } from './shape.js';

/** Metres that the hips move for each degree, so that the body tips about its feet. */
const SHIFT = 0.011;

/** Degrees to the right and forward, with the head kept nearly level. In the air the body tips about its hips. */
export function leaning(right: number, forward: number, isStanding = true): Shape {
  const share = (factor: number): { bend: number; tilt: number } => ({ bend: factor * forward, tilt: factor * right });
  const reach = isStanding ? SHIFT : 0;
  const shift = { left: -reach * right, forward: reach * forward, up: -0.26 * reach * Math.hypot(right, forward) };
  return { also: { shift, pelvis: share(0.8), spine: share(0.4), neck: share(-0.3), head: share(-0.4) } };
}
