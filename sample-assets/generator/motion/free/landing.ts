import type { Shape } from './shape.js';
import type { Timed } from './tween.js';

/** To add to a standing pose: `depth` metres down, with the hips back and the trunk over the knees to balance. */
export function squat(depth: number): Shape {
  return {
    trunk: [72 * depth, 52 * depth, -45 * depth],
    arms: [[105 * depth, 38 * depth, 75 * depth]],
    also: { shift: { up: -depth, forward: -0.36 * depth } },
  };
}

/** What follows touching down at time 0, up to standing still. The deeper the landing, the longer it stays down. */
export function absorbing(depth: number, seconds: number): Timed<Shape>[] {
  const lowest = 0.1 + 0.2 * depth;
  return [
    [lowest, squat(depth)],
    [lowest + 0.15 * seconds, squat(depth * (0.6 + 0.6 * depth))],
    [0.75 * seconds, squat(0.1 * depth)],
    [seconds, {}],
  ];
}
