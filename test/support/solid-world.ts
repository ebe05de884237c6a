import * as vec3 from '../../src/math/vec3.js';
import { BARE_FLOOR } from '../../src/runtime/world/geometry.js';
import { AT_ORIGIN, fixedBody } from '../../src/runtime/world/world.js';

// A world of convex solids. Each gives its signed distance from an upright segment, and the direction away from it.

/** Solid on the side that `normal` points away from. */
export function plane(point, direction) {
  const normal = vec3.normalize(direction);
  return {
    body: fixedBody(),
    asBox: {
      center: vec3.addScaled(point, normal, -20),
      size: [200, 40, 200],
      yaw: vec3.headingDegrees(normal),
      pitch: -vec3.angleBetweenDegrees(normal, vec3.Y_AXIS),
    },
    measure(center, half) {
      const end = [center[0], center[1] - Math.sign(normal[1]) * half, center[2]];
      const distance = vec3.dot(vec3.subtract(end, point), normal);
      return { distance, normal, point: vec3.addScaled(end, normal, -distance) };
    },
  };
}

export const ground = () => plane([0, 0, 0], [0, 1, 0]);

/** Rises toward +Z from the line z = `footZ` on the ground. */
export function slope(footZ, degrees) {
  const radians = (degrees * Math.PI) / 180;
  return plane([0, 0, footZ], [0, Math.cos(radians), -Math.sin(radians)]);
}

/** Between two corners. A box that spins keeps its outline, like a turntable. */
export function box(low, high, { velocity = [0, 0, 0], spinDegreesPerSecond = 0 } = {}) {
  const body = { ...fixedBody(), canMove: spinDegreesPerSecond !== 0 || vec3.length(velocity) > 0 };
  const middle = vec3.mix(low, high, 0.5);
  const extent = vec3.subtract(high, middle);
  body.position.set(middle);
  body.velocity.set(velocity);
  return {
    body,
    asBox: { center: middle, size: vec3.scale(extent, 2), spin: spinDegreesPerSecond },
    moveTo(seconds) {
      const half = (-spinDegreesPerSecond * seconds * Math.PI) / 360;
      body.position.set(vec3.addScaled(middle, velocity, seconds));
      body.rotation.set([0, Math.sin(half), 0, Math.cos(half)]);
    },
    measure(center, half) {
      const offset = vec3.subtract(center, body.position);
      const gaps = offset.map((part, axis) => Math.abs(part) - extent[axis] - (axis === 1 ? half : 0));
      const widest = Math.max(...gaps);
      const isOutside = widest > 1e-12;
      const away = gaps.map(
        (gap, axis) => Math.sign(offset[axis]) * (isOutside ? Math.max(0, gap) : +(gap === widest)),
      );
      return {
        distance: isOutside ? vec3.length(away) : widest,
        normal: vec3.normalize(away),
        point: offset.map((part, axis) => body.position[axis] + Math.max(-extent[axis], Math.min(part, extent[axis]))),
      };
    },
  };
}

export function solidWorld(solids, start = AT_ORIGIN) {
  let seconds = 0;

  function report(hit, solid, { distance, normal, point }, center, fraction, radius) {
    Object.assign(hit, { fraction, body: solid.body, depthMeters: Math.max(0, radius - distance) });
    hit.center.set(center);
    hit.normal.set(normal);
    hit.point.set(point);
    return true;
  }

  // The distance to a convex solid is convex along a line, so Newton's steps never pass the first contact.
  function sweepCapsule(hit, from, travel, radius, halfHeight) {
    let nearest = Number.POSITIVE_INFINITY;
    for (const solid of solids) {
      for (let fraction = 0; fraction <= 1 && fraction < nearest; ) {
        const center = vec3.addScaled(from, travel, fraction);
        const contact = solid.measure(center, halfHeight - radius);
        const approach = -vec3.dot(travel, contact.normal);
        if (approach <= 1e-14) break;
        if (contact.distance - radius < 1e-9) {
          nearest = fraction;
          report(hit, solid, contact, center, fraction, radius);
        } else fraction += (contact.distance - radius) / approach;
      }
    }
    return nearest <= 1;
  }

  return {
    start,
    geometry: BARE_FLOOR,
    bodies: [],
    advance(dt) {
      seconds += dt;
      for (const solid of solids) solid.moveTo?.(seconds);
    },
    sweepCapsule,
    sweepSphere: (hit, from, travel, radius) => sweepCapsule(hit, from, travel, radius, radius),
    castRay: (hit, from, travel) => sweepCapsule(hit, from, travel, 0, 0),
    overlapCapsule(hit, center, radius, halfHeight) {
      let least = radius;
      for (const solid of solids) {
        const contact = solid.measure(center, halfHeight - radius);
        if (contact.distance >= least) continue;
        least = contact.distance;
        report(hit, solid, contact, center, 0, radius);
      }
      return least < radius;
    },
  };
}
