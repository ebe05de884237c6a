import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { ROTATION } from '../../../src/runtime/pose/pose.js';
import { box, ground, plane } from '../../support/solid-world.js';
import { HEAD, RATES, stand } from './stand.js';

function expectAt(point, expected) {
  expect([...point]).toEqual(expected.map((value) => expect.closeTo(value, 5)));
}

// The body is 0.8 m up, the pivot 0.4 m above it, and the camera 2.8 m back, 0.7 m right (−X) and 0.35 m higher.
const AT_REST = [-0.7, 1.55, -2.8];
const FIRST_PERSON = { viewMode: 'FirstPerson' };
const wallBehind = (meters) => plane([0, 0, -meters], [0, 0, 1]);
const ceiling = (height) => box([-9, height, -9], [9, height + 0.05, 9]);

test('it starts in place, with no lag', () => {
  const { camera } = stand();
  expectAt(camera.targets.body, [0, 0.8, 0]);
  expectAt(camera.smoothed, [0, 0.8, 0]);
  expectAt(camera.pivot, [0, 1.2, 0]);
  expectAt(camera.sweepFrom, [-0.2, 1.75, 0]);
  expectAt(camera.sweepTo, AT_REST);
  expectAt(camera.position, AT_REST);
  expect([camera.yawDegrees, camera.pitchDegrees, camera.fovDegrees, camera.isBlocked]).toEqual([0, 0, 90, false]);
});

test('the targets turn and travel with the character', () => {
  const { camera, character, model, run } = stand({ state: { yawDegrees: 90, shoulder: 'Left' } });
  character.origin.set([10, 1, 20]);
  model.joints.set([0.2, 1.2, 0.4], HEAD);
  run(1 / 60);
  // Facing −X, with its left toward +Z.
  expectAt(camera.targets.body, [9.8, 1.6, 20.1]);
  expectAt(camera.targets.eye, [9.46, 2.28, 20.2]);
  expectAt(camera.sweepFrom, [10, 2.75, 20.2]);
});

test("the pivot's offset is along the character's axes, and the camera's along its own", () => {
  const { camera } = stand({
    state: { yawDegrees: 180, controlYawDegrees: 90, controlPitchDegrees: -30 },
    settings: { cameraFramings: { 'looking.stand.walk': { pivot: [0.1, 0.2, 0.4] } } },
  });
  expectAt(camera.pivot, [0.2, 1.2, -0.1]);
  // It looks along (−cos, −sin, 0), its right is −Z, and its up is (−sin, cos, 0).
  const [sin, cos] = [0.5, Math.sqrt(0.75)];
  expectAt(camera.position, [0.2 + 2.8 * cos - 0.35 * sin, 1.2 + 2.8 * sin + 0.35 * cos, -0.8]);
  const turn = new Quaternion(...camera.rotation);
  expectAt(new Vector3(0, 0, -1).applyQuaternion(turn), [-cos, -sin, 0]);
  expectAt(new Vector3(1, 0, 0).applyQuaternion(turn), [0, 0, -1]);
});

test('in first person it rides on the head, and keeps the rotation of the view', () => {
  const { camera, model, run } = stand({ state: FIRST_PERSON });
  expectAt(camera.position, [0, 1.68, 0.14]);
  // A nod of 90°, on top of the bone's own quarter turn.
  model.joints.set([0.5, -0.5, 0.5, 0.5], HEAD + ROTATION);
  run(1 / 60);
  expectAt(camera.position, [0, 1.46, 0.08]);
  expect(camera.pitchDegrees).toBe(0);
});

test('the debug view looks at the front from 3.5 m, even in first person', () => {
  const { camera } = stand({ debugView: true, state: { ...FIRST_PERSON, controlYawDegrees: 40 } });
  expectAt(camera.position, [0, 1.3, 3.5]);
  expectAt([camera.yawDegrees, camera.pitchDegrees], [180, -5]);
});

test('everything grows with the size', () => {
  const third = stand({ settings: { size: 2 }, solids: [wallBehind(3.1)] }).camera;
  expectAt(third.position, [-0.9, 3.3, -2.8]);
  expectAt(stand({ settings: { size: 2 }, state: FIRST_PERSON }).camera.position, [0, 3.36, 0.28]);
  expectAt(stand({ settings: { size: 2 }, debugView: true }).camera.position, [0, 2.6, 7]);
});

test('a rig with no head is followed by its capsule, with a smaller sphere', () => {
  const { camera } = stand({ hasHead: false, solids: [wallBehind(1.5)] });
  expectAt(camera.targets.body, [0, 0.92, 0]);
  expectAt(camera.sweepFrom, [0, 0.92, 0]);
  expectAt(camera.position, [-0.35, 0.92 + 0.375, -1.4]);
  expectAt(stand({ hasHead: false, state: FIRST_PERSON }).camera.position, [0, 1.64, 0]);
});

test('a step of 0 changes nothing', () => {
  const { camera, character, controls } = stand();
  character.origin[2] = 1;
  camera.tick(controls, 0);
  expectAt(camera.position, AT_REST);
});

describe.each(RATES)('at %i Hz', (fps) => {
  const leftAfter = (rate, seconds) => (1 - rate / fps) ** Math.round(seconds * fps);

  test('it turns to the view at 20 a second, the short way round', () => {
    const { camera, run } = stand({ fps, state: { controlYawDegrees: 170 } });
    run(0.1, { controlYawDegrees: -150, controlPitchDegrees: 10 });
    const left = leftAfter(20, 0.1);
    expectAt([camera.yawDegrees, camera.pitchDegrees], [-150 - 40 * left, 10 - 10 * left]);
  });

  test("the pivot trails along each of the view's level axes at its own rate", () => {
    const state = { gait: 'Running', controlYawDegrees: 90, controlPitchDegrees: -45 };
    const { camera, character, run } = stand({ fps, state });
    character.origin.set([1, 1, 1]);
    run(0.2);
    const trailed = [1 - leftAfter(4, 0.2), 1.8 - leftAfter(15, 0.2), 1 - leftAfter(6, 0.2)];
    expectAt(camera.smoothed, trailed);
    expectAt(camera.pivot, [trailed[0], trailed[1] + 0.4, trailed[2]]);
  });

  test('position and field of view blend into first person together', () => {
    const { camera, run } = stand({ fps, settings: { cameraFirstPersonFov: 60 } });
    run(1 / 30, FIRST_PERSON);
    expectAt(camera.position, [(-0.7 * 2) / 3, 1.55 + 0.13 / 3, -2.8 + 2.94 / 3]);
    expect(camera.fovDegrees).toBeCloseTo(80, 4);
  });

  test('the debug view pulls the rotation before the camera is placed, and again after', () => {
    const { camera, controls, run } = stand({ fps, state: { controlYawDegrees: -90 } });
    controls.debugView = true;
    run(1 / fps);
    const u = 1 / fps / 0.35;
    const weight = u * u * (3 - 2 * u);
    const kept = (1 - weight) ** 2;
    expectAt([camera.yawDegrees, camera.pitchDegrees], [-180 + 90 * kept, -5 + 5 * kept]);
    const [yaw, pitch] = [-90 - 90 * weight, -5 * weight].map((degrees) => (degrees * Math.PI) / 180);
    const placed = new Vector3(-0.7, 0.35, -2.8)
      .applyAxisAngle(new Vector3(1, 0, 0), -pitch)
      .applyAxisAngle(new Vector3(0, 1, 0), -yaw)
      .add(new Vector3(0, 1.2, 0));
    expectAt(camera.position, placed.lerp(new Vector3(0, 1.3, 3.5), weight).toArray());
  });

  test('a wall stops it one radius clear, and it is back as soon as the wall is gone', () => {
    const solids = [wallBehind(1.55)];
    const { camera, run } = stand({ fps, solids });
    run(0.5);
    expectAt(camera.position, [-0.45, 1.65, -1.4]);
    expectAt(camera.sweepTo, AT_REST);
    expect(camera.isBlocked).toBe(true);
    solids.pop();
    run(1 / fps);
    expectAt(camera.position, AT_REST);
    expect(camera.isBlocked).toBe(false);
  });

  test('the way into first person does not pass through a pillar', () => {
    // It stands between the camera and an eye that leans out to the right, but clear of the line of sight.
    const { camera, model, run } = stand({
      fps,
      settings: { cameraFirstPersonBlend: 1, cameraFramings: { 'looking.stand.walk': { lag: [1e-9, 1e-9, 1e-9] } } },
      solids: [box([-1.4, 0, -1.5], [-0.8, 3, -0.6])],
    });
    model.joints[HEAD] = -1.5;
    for (let tick = 0; tick < fps; tick++) {
      run(1 / fps, FIRST_PERSON);
      const [x, , z] = camera.position;
      expect(Math.hypot(Math.max(0, -1.4 - x, x + 0.8), Math.max(0, -1.5 - z, z + 0.6))).toBeGreaterThan(0.1499);
    }
    expectAt(camera.position, [-1.5, 1.68, 0.14]);
  });
});

test('looking up brings it down to the floor and no further', () => {
  expect(stand({ state: { controlPitchDegrees: 60 } }).camera.position[1]).toBeCloseTo(0.15, 6);
});

test('crouched under a thin ceiling, the line of sight starts beneath it', () => {
  const { camera } = stand({ state: { stance: 'Crouching' }, solids: [ground(), ceiling(1.335)] });
  // From the capsule's center at 0.62 toward 1.75, the sphere touches halfway, and so goes a quarter of the way.
  expectAt(camera.sweepFrom, [-0.05, 0.9025, 0]);
  const share = (1.185 - 0.9025) / (1.4 - 0.9025);
  expectAt(camera.position, [-0.05 - 0.5 * share, 1.185, -2.5 * share]);
});

test('an eye that is through a wall stays on the near side', () => {
  const { camera, model, run } = stand({ state: FIRST_PERSON, solids: [box([-2, 0, 0.4], [2, 3, 0.42])] });
  model.joints[HEAD + 2] = 0.86;
  run(1 / 60);
  expectAt(camera.position, [0, 0.92 + 0.76 * 0.25, 0.25]);
  expect(camera.isBlocked).toBe(true);
});

test.each(['Mantling', 'Ragdoll'])('it stays out of a block that the capsule enters while %s', (movementState) => {
  const { camera, character, run } = stand({ solids: [ground(), box([-9, 0, 0.5], [9, 9, 9])] });
  for (let tick = 1; tick <= 60; tick++) {
    character.origin.set([tick / 30, 0, tick / 15]);
    run(1 / 60, { movementState, controlYawDegrees: 180 });
    expect(camera.position[2]).toBeLessThan(0.3501);
  }
  // It has slid along the wall to keep level with the character.
  expect(camera.sweepFrom[0]).toBeCloseTo(2, 2);
});

test('it leaves a capsule that a platform has crushed', () => {
  const press = box([-1, 2, -1], [1, 5, 1], { velocity: [0, -1, 0] });
  const { camera, run } = stand({ solids: [ground(), press] });
  for (let tick = 1; tick <= 120; tick++) {
    run(1 / 60);
    expect(press.measure(camera.position, 0).distance).toBeGreaterThan(0.1499);
    expect(camera.position[1]).toBeGreaterThan(0.1499);
  }
});
