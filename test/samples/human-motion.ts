import { Line3, MathUtils, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { onEachKey, pointOn, rotationOf, verticesOf } from './playback.js';

const SIDES = [
  ['left', 'l'],
  ['right', 'r'],
];

export const steps = (values, between) => values.slice(1).map((value, i) => between(values[i], value));

/** Every bone's local transform but the root's. */
export function posesOf(gltf, name) {
  return onEachKey(gltf, name, (scene) =>
    scene
      .getObjectByName('pelvis')
      .getObjectsByProperty('isBone', true)
      .map((bone) => ({ position: bone.position.clone(), rotation: bone.quaternion.clone().normalize() })),
  );
}

export function expectSamePose(a, b, { meters = 1e-5, degrees = 0.01 } = {}) {
  expect(Math.max(...a.map(({ position }, i) => position.distanceTo(b[i].position)))).toBeLessThan(meters);
  expect(Math.max(...a.map(({ rotation }, i) => MathUtils.radToDeg(rotation.angleTo(b[i].rotation))))).toBeLessThan(
    degrees,
  );
}

/**
 * Tests that hold for every clip on the ground, measured with three.js against the generator's truth. Under a clip
 * that plays `inPlace`, the ground moves at the truth's speed.
 */
export function testHumanMotion(gltf, name, truth, { ankleHeight, heel }, { inPlace = false } = {}) {
  const heading = MathUtils.degToRad(truth.direction);
  const travel = (time) =>
    new Vector3(-Math.sin(heading), 0, Math.cos(heading)).multiplyScalar(inPlace ? truth.speed * time : 0);
  const isPlanted = (side, time) =>
    truth.contacts[side].some(([strike, lift]) =>
      [time, truth.loop ? time % truth.duration : time].some((t) => t > strike - 1e-6 && t < lift + 1e-6),
    );
  const feet = SIDES.map(([side, s]) =>
    onEachKey(gltf, name, (scene, time) => ({
      planted: isPlanted(side, time),
      heel: pointOn(scene, `foot_${s}`, [0, -ankleHeight, -heel]).add(travel(time)),
      ball: pointOn(scene, `ball_${s}`).add(travel(time)),
      lowest: Math.min(...verticesOf(scene, [`foot_${s}`, `ball_${s}`]).map((vertex) => vertex.y)),
    })),
  );

  test('planted feet slide under 1 mm from key to key', () => {
    const slides = feet.flatMap((keys) =>
      steps(keys, (a, b) =>
        a.planted && b.planted ? [Math.min(a.heel.distanceTo(b.heel), a.ball.distanceTo(b.ball))] : [],
      ).flat(),
    );
    expect(slides.length).toBeGreaterThan(0);
    expect(Math.max(...slides)).toBeLessThan(0.001);
  });

  test('a sole is on the floor during its contacts, and above it otherwise', () => {
    for (const { planted, lowest } of feet.flat()) {
      if (planted) expect(Math.abs(lowest)).toBeLessThan(0.002);
      else expect(lowest).toBeGreaterThan(0.005);
    }
  });

  test('knees are hinges that bend forward and never lock', () => {
    for (const [, s] of SIDES) {
      const knees = onEachKey(gltf, name, (scene) => {
        const [hip, knee, ankle] = ['thigh', 'calf', 'foot'].map((bone) => pointOn(scene, `${bone}_${s}`));
        const [thigh, calf] = [knee.clone().sub(hip), ankle.clone().sub(knee)];
        const axis = thigh.clone().cross(calf).normalize();
        const alongLeftOf = (bone) => axis.dot(new Vector3(1, 0, 0).applyQuaternion(rotationOf(scene, bone)));
        return {
          degrees: MathUtils.radToDeg(thigh.angleTo(calf)),
          hinge: alongLeftOf(`thigh_${s}`),
          forward: alongLeftOf('pelvis'),
        };
      });
      expect(Math.min(...knees.map((knee) => knee.degrees))).toBeGreaterThan(5);
      expect(Math.min(...knees.map((knee) => knee.hinge))).toBeGreaterThan(0.999);
      expect(Math.min(...knees.map((knee) => knee.forward))).toBeGreaterThan(0.5);
    }
  });

  test('the shins stay 8 cm apart, between keys too', () => {
    const shins = onEachKey(gltf, name, (scene) =>
      SIDES.flatMap(([, s]) => [pointOn(scene, `calf_${s}`), pointOn(scene, `foot_${s}`)]),
    );
    const shares = Array.from({ length: 11 }, (_, i) => i / 10);
    const gaps = steps(shins, (before, after) =>
      shares.flatMap((share) => {
        const [a, b, c, d] = before.map((point, i) => point.clone().lerp(after[i], share));
        const points = shares.map((along) => a.clone().lerp(b, along));
        return points.map((point) => new Line3(c, d).closestPointToPoint(point, true, new Vector3()).distanceTo(point));
      }),
    );
    expect(Math.min(...gaps.flat())).toBeGreaterThan(0.08);
  });

  test('the root travels and turns as the truth says', () => {
    const roots = onEachKey(gltf, name, (scene, time) => {
      const forward = new Vector3(0, 0, 1).applyQuaternion(rotationOf(scene, 'root'));
      return { time, position: pointOn(scene, 'root'), yaw: MathUtils.radToDeg(Math.atan2(-forward.x, forward.z)) };
    });
    const total = (between) => steps(roots, between).reduce((sum, each) => sum + each, 0);
    expect(roots.at(-1).time).toBeCloseTo(truth.duration, 6);
    expect(total((a, b) => a.position.distanceTo(b.position))).toBeCloseTo(inPlace ? 0 : truth.distance, 4);
    expect(total((a, b) => MathUtils.euclideanModulo(b.yaw - a.yaw + 180, 360) - 180)).toBeCloseTo(truth.turn, 2);
  });

  if (truth.loop) {
    test('the loop closes', () => {
      const poses = posesOf(gltf, name);
      expectSamePose(poses[0], poses.at(-1));
    });
  }
}

/** The most by which a knee's change per frame differs from one frame to the next, in degrees. */
export function sharpestKnee(gltf, name) {
  const change = (a, b) => b - a;
  const knees = SIDES.map(([, s]) =>
    onEachKey(gltf, name, (scene) => {
      const [hip, knee, ankle] = ['thigh', 'calf', 'foot'].map((bone) => pointOn(scene, `${bone}_${s}`));
      return MathUtils.radToDeg(knee.clone().sub(hip).angleTo(ankle.sub(knee)));
    }),
  );
  return Math.max(...knees.flatMap((degrees) => steps(steps(degrees, change), change).map(Math.abs)));
}
