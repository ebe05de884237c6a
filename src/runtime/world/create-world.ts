import { vec3 } from 'gl-matrix';
import { Caster } from './caster.js';
import { Collider } from './collider.js';
import { flatWorld } from './flat-world.js';
import type { Geometry } from './geometry.js';
import { AT_ORIGIN, Hit, type Point, type Start, type World } from './world.js';

const NO_TRAVEL = new Float64Array(3);

/** The world of one run, at time 0. */
export function createWorld(geometry: Geometry, start: Start = AT_ORIGIN): World {
  const floor = geometry.hasFloor ? flatWorld(start) : undefined;
  if (floor && geometry.solids.length === 0) return floor;

  const colliders = geometry.solids.map((solid) => new Collider(solid));
  const moving = colliders.filter(({ body }) => body.canMove);
  const caster = new Caster(colliders);
  const { search } = caster;
  const found = new Hit();
  const clock = new Float64Array(1);

  function setShape(from: Point, travel: Point, radius: number, halfHeight: number): void {
    for (let k = 0; k < 3; k++) {
      search.from[k] = from[k];
      search.travel[k] = travel[k];
    }
    search.radius = radius;
    search.triangle.halfLength = Math.max(0, halfHeight - radius);
    search.limit = 1;
  }

  function copyFound(hit: Hit): true {
    hit.fraction = found.fraction;
    hit.depthMeters = found.depthMeters;
    hit.body = found.body;
    vec3.copy(hit.center, found.center);
    vec3.copy(hit.point, found.point);
    vec3.copy(hit.normal, found.normal);
    return true;
  }

  function sweepCapsule(hit: Hit, from: Point, travel: Point, radius: number, halfHeight: number): boolean {
    setShape(from, travel, radius, halfHeight);
    const meetsFloor = floor?.sweepCapsule(hit, search.from, search.travel, radius, halfHeight) === true;
    if (meetsFloor) search.limit = hit.fraction;
    return caster.sweep(found) ? copyFound(hit) : meetsFloor;
  }

  return {
    start,
    geometry,
    bodies: colliders.map(({ body }) => body),
    advance(dt) {
      if (dt === 0) return;
      clock[0] += dt;
      for (let i = 0; i < moving.length; i++) moving[i].moveTo(clock[0], dt);
    },
    castRay: (hit, from, travel) => sweepCapsule(hit, from, travel, 0, 0),
    sweepSphere: (hit, from, travel, radius) => sweepCapsule(hit, from, travel, radius, radius),
    sweepCapsule,
    overlapCapsule(hit, center, radius, halfHeight) {
      setShape(center, NO_TRAVEL, radius, halfHeight);
      const isInFloor = floor?.overlapCapsule(hit, search.from, radius, halfHeight) === true;
      found.depthMeters = isInFloor ? hit.depthMeters : 0;
      return caster.overlap(found) ? copyFound(hit) : isInFloor;
    },
  };
}
