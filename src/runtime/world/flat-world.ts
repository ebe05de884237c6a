import { BARE_FLOOR } from './geometry.js';
import { AT_ORIGIN, fixedBody, type Hit, type Point, type Start, type World } from './world.js';

const NO_TRAVEL = new Float64Array(3);

/** An endless floor at y = 0, solid below. */
export function flatWorld(start: Start = AT_ORIGIN): World {
  const floor = fixedBody();

  /** Only a shape's lowest point, `reach` under its centre, can touch a level floor. */
  function touch(hit: Hit, from: Point, travel: Point, reach: number): true {
    const gap = from[1] - reach;
    hit.fraction = gap > 0 ? gap / -travel[1] : 0;
    hit.depthMeters = Math.max(0, -gap);
    hit.center[0] = hit.point[0] = from[0] + travel[0] * hit.fraction;
    hit.center[2] = hit.point[2] = from[2] + travel[2] * hit.fraction;
    hit.center[1] = Math.min(from[1], reach);
    hit.point[1] = hit.normal[0] = hit.normal[2] = 0;
    hit.normal[1] = 1;
    hit.body = floor;
    return true;
  }

  function sweep(hit: Hit, from: Point, travel: Point, reach: number): boolean {
    return travel[1] < 0 && from[1] + travel[1] <= reach && touch(hit, from, travel, reach);
  }

  return {
    start,
    geometry: BARE_FLOOR,
    bodies: [],
    advance() {},
    castRay: (hit, from, travel) => sweep(hit, from, travel, 0),
    sweepSphere: sweep,
    sweepCapsule: (hit, from, travel, _radius, halfHeight) => sweep(hit, from, travel, halfHeight),
    overlapCapsule: (hit, center, _radius, halfHeight) =>
      center[1] < halfHeight && touch(hit, center, NO_TRAVEL, halfHeight),
  };
}
