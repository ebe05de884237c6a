import { describe, expect, it } from 'vitest';
import { FLOATS_PER_JOINT } from '../../../src/runtime/pose/pose.js';
import { createRootMotion, trajectoryAt } from '../../../src/runtime/pose/trajectory.js';
import { run, SAMPLE_LEVEL, sampleCharacter, staged } from '../../support/simulate.js';
import {
  bare,
  dataOf,
  hop,
  inPlace,
  ledge,
  RATES,
  rowsTaken,
  runWatching,
  stretched,
  withSettings,
} from './action-support.js';
import { withClips } from './support.js';

const character = await sampleCharacter();
const scene = (boxes, input = hop(), duration = 2.2) => ({ duration, world: { boxes }, input });
const reasonsOf = ({ events }) => dataOf(events, 'MantleRejected').map(({ reason }) => reason);
const withMantles = (change) =>
  withClips(character, (clip, role) => (role.startsWith('action.mantle') ? change(clip, role) : clip));

/** How long the left wrist lies on the edge of a `ledge`, and how deep any joint gets into it. */
function contactWith(places, height, fps = 60) {
  const isOnEdge = ({ hand_l: [, y, z] }) => Math.abs(y - height - 0.03) < 0.02 && Math.abs(z - 0.5) < 0.08;
  const depths = places.flatMap(Object.values).map(([, y, z]) => Math.max(-y, Math.min(height - y, z - 0.5)));
  return { seconds: places.filter(isOnEdge).length / fps, depth: Math.max(...depths) };
}

describe.each(RATES)('a mantle at %i Hz', (fps) => {
  it.each([
    [0.5, 'Low', 0.1],
    [1, 'Low', 0.3],
    [1.5, 'High', 0.5],
    [2, 'High', 0.7],
    [2.5, 'High', 0.6],
  ])('climbs a box of %f m by its edge', (height, type, handSeconds) => {
    const { events, rows, places } = runWatching(character, scene([ledge(height)]), fps);
    expect(dataOf(events, 'Mantle')).toEqual([{ type, height }]);
    expect(rows.at(-1)).toMatchObject({
      movementState: 'Grounded',
      y: expect.closeTo(height, 4),
      z: expect.closeTo(0.65, 4),
    });
    expect(rows.some(({ action }) => action === `${type}Mantle`)).toBe(true);
    const { seconds, depth } = contactWith(places, height, fps);
    expect(seconds).toBeGreaterThan(handSeconds);
    expect(depth).toBeLessThan(0.01);
  });

  it.each([
    [4, 1],
    [8, 2],
    [12, 0],
  ])('at x = %i in the sample level ends %i m up', async (x, height) => {
    const recording = { duration: 2.2, world: { level: SAMPLE_LEVEL }, start: { position: [x, 0, 3.5] }, input: hop() };
    const result = run(character, await staged(character, recording), { fps });
    expect(result.rows.at(-1)).toMatchObject({ movementState: 'Grounded', y: expect.closeTo(height, 4) });
    expect(reasonsOf(result)).toEqual(height > 0 ? [] : ['tooHigh']);
  });

  const roof = {
    center: [0, 1 + Math.sin(Math.PI / 3) - 0.25, 1 + Math.sin(Math.PI / 3) / 2],
    size: [4, 1, 2],
    pitch: 60,
  };
  it.each([
    ['tooHigh', scene([ledge(3)])],
    ['noRoom', scene([ledge(1), { center: [0, 3.2, 2.5], size: [4, 2, 4] }])],
    ['noRoom', scene([ledge(1), { center: [0, 2.3, 0], size: [9, 0.1, 9] }])],
    ['steepTop', scene([ledge(1), roof])],
    ['movingLedge', scene([ledge(1, 0.5, { moveTo: [1, 0.5, 2.5], period: 2 })])],
    ['inputAway', scene([ledge(1)], [{ time: 0.2, move: [0, -1], jump: true }])],
    ['noWall', scene([ledge(1, 9)])],
  ])('is rejected for %s', (reason, recording) => {
    const { events, rows } = run(character, { ...recording, duration: 0.6 }, { fps });
    expect(dataOf(events, 'MantleRejected')[0]).toEqual({ reason, probe: 'grounded' });
    expect(rows.some(({ movementState }) => movementState === 'Mantling')).toBe(false);
  });

  it('catches a ledge in the air, and hides the prop', () => {
    const input = [
      { time: 0, overlay: 'Rifle' },
      { time: 0.1, move: [0, 1] },
      { time: 0.5, jump: true },
      { time: 1.3, move: [0, 0] },
    ];
    const hidden = [];
    const observe = ({ placement }) => hidden.push(placement.isPropHidden);
    const { events, rows } = run(character, scene([ledge(2, 3)], input, 3), { fps, observers: [{ observe }] });
    expect(dataOf(events, 'Mantle')).toMatchObject([{ type: 'FallingCatch' }]);
    expect(rowsTaken(events)).toContain('movement/Jump>Grounded');
    expect(rows.at(-1).y).toBeCloseTo(2, 4);
    expect(hidden).toEqual(rows.map(({ movementState }) => movementState === 'Mantling'));
  });

  it('rides a ledge that moves and turns', () => {
    const lift = { center: [0, 0.5, 2.5], size: [4, 1, 4], moveTo: [1, 1.5, 2.5], period: 8, spin: 5 };
    const quick = withSettings(character, { mantleMaxLedgeSpeed: 2 });
    const { rows } = run(quick, scene([lift]), { fps });
    const first = rows.find(({ movementState, time }) => time > 0.3 && movementState === 'Grounded');
    const moved = (1 - Math.cos((2 * Math.PI * first.time) / 8)) / 2;
    expect(first.y).toBeCloseTo(1 + moved, 3);
    expect(first.yaw).toBeCloseTo(5 * first.time, 1);
    expect(Math.hypot(first.x - moved, first.z - 2.5)).toBeCloseTo(1.85, 2);
  });
});

describe('the ledge check', () => {
  it('reports a reason once in a jump, and again on the next press', () => {
    const input = [
      { time: 0.1, move: [0, 1], jump: true },
      { time: 0.2, jump: false },
      { time: 1.2, jump: true },
    ];
    expect(reasonsOf(run(character, scene([ledge(3)], input)))).toEqual(['tooHigh', 'tooHigh']);
  });

  it('finds a ledge under a high ceiling, and the sill of an opening', () => {
    for (const above of [
      { center: [0, 3.4, 0], size: [9, 1, 9] },
      { center: [0, 3.4, 2.5], size: [4, 1, 4] },
    ])
      expect(run(character, scene([ledge(1), above])).rows.at(-1).y).toBeCloseTo(1, 4);
  });

  it('leaves stairs and ramps to the jump', async () => {
    for (const x of [0, -4])
      for (const time of [0.3, 0.35, 0.4, 0.45, 0.5]) {
        const input = [
          { time: 0, move: [0, 1] },
          { time, jump: true },
        ];
        const recording = { duration: 1, world: { level: SAMPLE_LEVEL }, start: { position: [x, 0, 3] }, input };
        const { events } = run(character, await staged(character, recording));
        expect([dataOf(events, 'Mantle').length, dataOf(events, 'Jumped').length]).toEqual([0, 1]);
      }
  });

  it('squares the character with a wall that it meets at an angle, and stands it on a slope', () => {
    const { rows } = run(character, scene([{ center: [0, 0.5, 1.7], size: [4, 1, 2], yaw: 30, roll: 15 }]));
    const climb = rows.filter(({ movementState }) => movementState === 'Mantling');
    expect(rows[rows.indexOf(climb.at(-1)) + 1]).toMatchObject({
      yaw: expect.closeTo(30, 1),
      y: expect.closeTo(climb.at(-1).y, 3),
    });
  });

  it('needs no jump with autoMantle', () => {
    const walkIn = scene([ledge(0.7, 1)], [{ time: 0, move: [0, 1] }], 1.5);
    expect(run(character, walkIn).rows.at(-1).y).toBeCloseTo(0, 4);
    expect(run(withSettings(character, { autoMantle: true }), walkIn).rows.at(-1).y).toBeCloseTo(0.7, 4);
  });

  it('scales with the size', () => {
    const small = withSettings(character, { size: 0.5 });
    expect(dataOf(run(small, scene([ledge(1, 0.25)])).events, 'Mantle')).toEqual([{ type: 'High', height: 1 }]);
    expect(reasonsOf(run(small, scene([ledge(1.5, 0.25)])))).toEqual(['tooHigh']);
  });

  it('refuses limits that are out of order', () => {
    expect(() => run(withSettings(character, { catchMaxHeight: 0.2 }), scene([]))).toThrow(
      /catchMaxHeight \(0.2 m\) is less/,
    );
  });

  it('catches from a fall', () => {
    const { events } = run(character, {
      ...scene([ledge(2)], [{ time: 0, move: [0, 0.2] }]),
      start: { position: [0, 2.5, 0] },
    });
    expect(rowsTaken(events)).toContain('movement/Fall>Grounded');
    expect(dataOf(events, 'Mantle')).toMatchObject([{ type: 'FallingCatch' }]);
  });
});

describe('a mantle clip', () => {
  /** The rise moved from the trajectory to the joints under the root, as in a rig with no root bone. */
  function risingInThePose(clip) {
    const { parents, rest } = character.skeleton;
    const frames = clip.frames.slice();
    clip.times.forEach((time, frame) => {
      const { y } = trajectoryAt(createRootMotion(), clip.trajectory, time);
      for (const [joint, parent] of parents.entries())
        if (parent === 0) frames[frame * rest.length + joint * FLOATS_PER_JOINT + 1] += y;
    });
    return {
      ...clip,
      frames,
      trajectory: { ...clip.trajectory, keys: clip.trajectory.keys.map((key, i) => (i % 4 === 1 ? 0 : key)) },
    };
  }

  describe.each([1, 2])('for %i m', (height) => {
    it.each([
      ['plays in place', inPlace],
      ['is half as long again', (clip) => stretched(clip, 1.5)],
      ['is slower and in place', (clip) => stretched(inPlace(clip), 1.5)],
      ['climbs with its hips', risingInThePose],
    ])('works with no notifies or curves if it %s', (_name, change) => {
      const { rows, places } = runWatching(
        withMantles((clip) => change(bare(clip))),
        scene([ledge(height)], hop(), 3),
      );
      expect(rows.at(-1)).toMatchObject({ action: 'None', y: expect.closeTo(height, 4), z: expect.closeTo(0.65, 4) });
      expect(rows.some(({ action }) => action.endsWith('Mantle'))).toBe(true);
      const { seconds, depth } = contactWith(places, height);
      expect(seconds).toBeGreaterThan(0.3 * height);
      expect(depth).toBeLessThan(0.01);
    });
  });

  it('may be missing', () => {
    const only = (kept) => withMantles((clip, role) => (role === kept ? clip : undefined));
    expect(run(only('action.mantle.high'), scene([ledge(1)])).rows.at(-1).y).toBeCloseTo(1, 4);
    expect(reasonsOf(run(only('action.mantle.low'), scene([ledge(2)])))[0]).toBe('noClip');
    const { events } = run(only('none'), scene([ledge(1)]));
    expect(events.filter(({ name }) => /^(Mantle|Jumped)/.test(name)).map(({ name }) => name)).toEqual(['Jumped']);
  });

  it.each([
    ['Default', 'Mantle_Low'],
    ['Rifle', 'Mantle_Low_L'],
    ['Torch', 'Mantle_Low_R'],
  ])('is chosen by the free hand of %s', (overlay, clip) => {
    const { events, at } = run(character, scene([ledge(1)], [{ time: 0, overlay }, ...hop()]));
    expect(events.find(({ name }) => name === 'MovementAction').clip).toBe(clip);
    expect([at(0.7).OverlayOverride, at(1.5).OverlayOverride]).toEqual([1, 0]);
  });

  it.each([
    ['input', { move: [0, 1] }, true],
    ['a crouch', { crouch: true }, true],
    ['a jump', { jump: true }, true],
    ['nothing', { walk: true }, false],
  ])('blends out early, or not, for %s', (_name, change, isCut) => {
    const { at } = run(character, scene([ledge(1)], [...hop(), { time: 1.3, ...change }]));
    expect(at(1.25).state).toBe('Mantling');
    expect(at(1.4).state !== 'Mantling').toBe(isCut);
  });
});
