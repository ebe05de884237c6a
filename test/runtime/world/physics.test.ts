import { expect, test } from 'vitest';
import { createWorld } from '../../../src/runtime/world/create-world.js';
import { BARE_FLOOR } from '../../../src/runtime/world/geometry.js';
import { loadPhysics, Physics } from '../../../src/runtime/world/physics.js';
import { boxSolid } from '../../../src/simulate/world/box.js';
import { hollow } from '../../support/worlds.js';

await loadPhysics();

/** Where a crate 0.2 m wide is in the world, two seconds after it is let go. */
function drop(geometry, from) {
  const world = createWorld(geometry);
  const physics = new Physics(world);
  const { scene, rapier, origin } = physics;
  physics.centerOn(from);
  scene.gravity.y = -9.8;
  const crate = scene.createRigidBody(rapier.RigidBodyDesc.dynamic().setCanSleep(false));
  scene.createCollider(rapier.ColliderDesc.cuboid(0.1, 0.1, 0.1), crate);
  for (let tick = 0; tick < 120; tick++) {
    world.advance(1 / 60);
    for (const stepsLeft of [2, 1]) physics.step(1 / 120, stepsLeft);
  }
  const { x, y, z } = crate.translation();
  physics.free();
  return [x, y, z].map((value, k) => value + origin[k]);
}

/** A body skids a little as it lands, so only its height is exact. */
const near = (x, y, z) => [expect.closeTo(x, 1), expect.closeTo(y, 2), expect.closeTo(z, 1)];

test.each([0, 9000])('a rigid body comes to rest on the floor, a box and a mesh, %i m from the origin', (x) => {
  const table = boxSolid({ center: [x, 0.5, 0], size: [4, 1, 4], yaw: 30 });
  expect(drop(BARE_FLOOR, [x, 0.3, 0])).toEqual(near(x, 0.1, 0));
  for (const solid of [table, hollow(table)])
    expect(drop({ hasFloor: true, solids: [solid] }, [x, 1.3, 0])).toEqual(near(x, 1.1, 0));
});

test('a lift takes a rigid body along', () => {
  const lift = boxSolid({ center: [0, -3, 0], size: [4, 1, 4], moveTo: [1, -1, 0], period: 4 });
  expect(drop({ hasFloor: false, solids: [lift] }, [0, -2.4, 0])).toEqual(near(1, -0.4, 0));
});
