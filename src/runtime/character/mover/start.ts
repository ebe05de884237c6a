import { InputError, quote } from '../../../errors.js';
import { lengthOf } from '../../../math/heading.js';
import { round } from '../../../math/scalar.js';
import { enclosingMesh } from '../../world/enclosure.js';
import type { World } from '../../world/world.js';
import { Capsule } from './capsule.js';
import type { MoverSettings } from './settings.js';

/** Refuses a start inside geometry. One that only brushes a wall, or is less than a step deep in a floor, is moved clear. */
export function assertClearStart(world: World, settings: MoverSettings): void {
  const { position } = world.start;
  const start = `the start, at [${Array.from(position, (value) => round(value, 3)).join(', ')}],`;
  if (world.geometry.hasFloor && position[1] < 0) {
    throw new InputError(
      `${start} is under the floor at y = 0. Raise "start.position", or set "floor": false in "world".`,
    );
  }
  const capsule = new Capsule(settings, world);
  const { center, radius, halfHeight, hit } = capsule;
  const centerY = position[1] + halfHeight + settings.hoverHeight;
  center.set([position[0], centerY, position[2]]);
  const remedy = 'Set "start.position" to a place with room to stand';

  if (world.overlapCapsule(hit, center, radius, halfHeight)) {
    const solid = world.geometry.solids.find((_, i) => world.bodies[i] === hit.body);
    const sunk = hit.point.map((value, k) => value - hit.normal[k] * capsule.skinMeters);
    const name = enclosingMesh(world, center) ?? enclosingMesh(world, sunk) ?? solid?.name;
    const isMovedClear =
      capsule.pushOut() &&
      lengthOf(center[0] - position[0], center[2] - position[2]) <= radius / 2 &&
      Math.abs(center[1] - centerY) <= settings.stepHeight;
    if (!isMovedClear) throw new InputError(`${start} is inside ${name ? quote(name) : 'a wall'}. ${remedy}.`);
  }
  const around = enclosingMesh(world, center);
  if (around !== undefined) {
    throw new InputError(
      `${start} is inside the closed mesh ${quote(around)}. ${remedy}, or if that is a room, turn its faces inward.`,
    );
  }
}
