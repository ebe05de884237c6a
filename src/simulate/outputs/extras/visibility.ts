import { createTrack } from '../../../clip/track.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { PoseScene } from './scene.js';

/**
 * Adds a node that has `scale` on the ticks that `shown` marks, and is scaled to nothing on the others: every player of
 * glTF understands that as hidden.
 */
export function addHolder(
  scene: PoseScene,
  { name, parent, scale = vec3.ONE }: { name: string; parent: number; scale?: Vec3 },
  shown: Uint8Array,
  dt: number,
): number {
  const scaleAt = (tick: number): Vec3 => (shown[tick] ? scale : vec3.ZERO);
  const holder = scene.addNode({ name, scale: scaleAt(0) }, parent);
  const changes = [...shown.keys()].filter((tick) => shown[tick] !== shown[tick - 1]);
  if (changes.length > 1) {
    // Half a tick early, so that the rounding of a player's clock cannot show the tick before.
    const times = changes.map((tick) => Math.max(0, tick - 0.5) * dt);
    scene.animate({ ...createTrack(holder, 'scale', times, changes.map(scaleAt)), interpolation: 'STEP' });
  }
  return holder;
}
