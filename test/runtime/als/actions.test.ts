import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Hit } from '../../../src/runtime/world/world.js';
import { run, sampleCharacter, staged } from '../../support/simulate.js';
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
import { timesOf, withClips } from './support.js';

const character = await sampleCharacter();
const play = async (recording, subject = character, options = {}) =>
  run(subject, await staged(subject, recording), options);
const ROLL = { time: 0.2, roll: true };
const withRoll = (change) => withClips(character, (clip, role) => (role === 'action.roll' ? change(clip) : clip));
const secondsOf = (rows, action) => rows.filter((row) => row.action === action).length * rows[1].time;
const dropFrom = (height, input = []) => ({ duration: 2.5, start: { position: [0, height, 0] }, input });
const FORWARD = [{ time: 0, move: [0, 1] }];

describe('a roll', () => {
  it.each(RATES)('at %i Hz goes as far as its clip, without sinking or skating', (fps) => {
    const { rows, places, events, at } = runWatching(character, { duration: 3, input: [ROLL] }, fps);
    expect(at(1.5).z).toBeCloseTo(2.6, 3);
    expect(Math.min(...places.flatMap(Object.values).map(([, y]) => y))).toBeGreaterThan(-0.005);
    const spread = (joint, from, to) => {
      const zs = places.filter((_, i) => rows[i].time >= from && rows[i].time <= to).map((place) => place[joint][2]);
      return Math.max(...zs) - Math.min(...zs);
    };
    expect(spread('hand_l', 0.2 + 0.235 / 1.15, 0.2 + 0.33 / 1.15)).toBeLessThan(0.02);
    expect(spread('ball_l', 1, 1.25)).toBeLessThan(0.01);
    expect(at(0.6)).toMatchObject({ state: 'Rolling', action: 'Rolling', stance: 'Crouching', OverlayOverride: 2 });
    expect(at(1.1).GroundedEntryState).toBe('Roll');
    expect(rows.at(-1)).toMatchObject({
      state: 'NotMoving',
      stance: 'Standing',
      OverlayOverride: 0,
      GroundedEntryState: 'None',
    });
    expect(timesOf(events, 'CameraShake')).toHaveLength(2);
    expect(rowsTaken(events)).toContain('ground/FromRoll>Standing');
  });

  it('ends with a step when standing, with none when crouching, and in its stride on the move', () => {
    const after = (held) => {
      const clips = new Set();
      const observe = ({ graph: { montages } }) => {
        for (let i = 0; i < montages.count; i++) clips.add(montages.at(i).montage.tracks[0].clip);
      };
      const { events, rows } = run(
        character,
        { duration: 1.8, input: [{ time: 0, ...held }, ROLL] },
        { observers: [{ observe }] },
      );
      expect(rows.at(-1).GroundedEntryState).toBe('None');
      return [
        rowsTaken(events).find((row) => row.includes('FromRoll')),
        clips.has(character.clips.get('stand.step.leftFoot')),
      ];
    };
    expect(after({ walk: true })).toEqual(['ground/FromRoll>Standing', true]);
    expect(after({ crouch: true })).toEqual(['ground/FromRoll>Crouching', false]);
    expect(after({ move: [0, 1] })).toEqual([undefined, false]);
  });

  it('is refused in the air and during an action, and takes no jump', () => {
    expect(timesOf(run(character, dropFrom(1, [ROLL])).events, 'Roll')).toEqual([]);
    const input = [ROLL, { time: 0.3, roll: false, jump: true }, { time: 0.5, roll: true }];
    const { events } = run(character, { duration: 1.5, input });
    expect([timesOf(events, 'Roll').length, timesOf(events, 'Jumped').length]).toEqual([1, 0]);
  });

  it('steers toward the input, and stops at a wall', () => {
    expect(run(character, { duration: 1, input: [{ ...ROLL, move: [1, 0] }] }).rows.at(-1).yaw).toBeCloseTo(
      90 * (1 - Math.exp(-1.6)),
      -0.5,
    );
    expect(run(character, { duration: 2, world: { boxes: [ledge(2, 1.5)] }, input: [ROLL] }).rows.at(-1).z).toBeCloseTo(
      1.15,
      2,
    );
  });

  it('leaves a busy arm to the overlay', () => {
    const armsOf = (overlay) => {
      const row = run(character, { duration: 0.6, input: [{ time: 0, overlay }, ROLL] }).rows.at(-1);
      return ['L', 'R'].map((side) => row[`curve.Layering_Arm_${side}`] > 0.99);
    };
    expect(['Masculine', 'Rifle', 'Torch', 'Box'].map(armsOf)).toEqual([
      [false, false],
      [false, true],
      [true, false],
      [true, true],
    ]);
  });

  it('gets the notifies, curves and travel that its clip lacks', () => {
    const { rows, events, at } = run(
      withRoll((clip) => stretched(inPlace(bare(clip)), 2)),
      { duration: 3.5, input: [ROLL] },
    );
    expect(secondsOf(rows, 'Rolling')).toBeCloseTo((2 * 0.93) / 1.15, 1);
    expect(at(1)).toMatchObject({ 'curve.Mask_AimOffset': 1, 'curve.Enable_FootIK_L': 0, 'curve.BasePose_CLF': 1 });
    expect(at(1)['curve.Layering_Legs']).toBeLessThanOrEqual(0);
    expect(timesOf(events, 'RollToIdle')).toHaveLength(1);
    expect(rows.at(-1).z).toBeCloseTo(2.6, 2);
  });

  it('hands over in the stance that its clip ends in', () => {
    const upright = bare(character.clips.get('action.mantle.low'));
    const { at } = run(
      withRoll(() => upright),
      { duration: 1, input: [ROLL] },
    );
    expect(at(0.6)).toMatchObject({ 'curve.BasePose_N': 1, 'curve.BasePose_CLF': 0 });
  });

  it('keeps its own spans, and warns of one that names no action', () => {
    const spanned = (action) =>
      withRoll((clip) => ({
        ...clip,
        events: [{ name: 'MovementAction', time: 0, duration: 0.46, data: { action } }],
      }));
    const recording = { duration: 1.5, input: [ROLL] };
    expect(secondsOf(run(spanned('Rolling'), recording).rows, 'Rolling')).toBeCloseTo(0.4, 1);
    const warnings = run(spanned('Roll'), recording).events.filter(({ type }) => type === 'warning');
    expect(warnings).toMatchObject([{ name: expect.stringMatching(/MovementAction notify of "Roll".*Rolling/) }]);
  });

  it('is left out without a clip', () => {
    expect(
      run(
        withRoll(() => undefined),
        { duration: 1, input: [ROLL] },
      ).rows.at(-1),
    ).toMatchObject({ z: 0, state: 'NotMoving' });
  });
});

describe('a landing', () => {
  it.each([
    ['from 3 m with input', dropFrom(3, FORWARD), {}, ['Breakfall']],
    ['from 2.4 m with input', dropFrom(2.4, FORWARD), {}, []],
    ['from 3 m without input', dropFrom(3), {}, []],
    ['with breakfall off', dropFrom(3, FORWARD), { breakfall: false }, []],
    ['from 6 m with ragdollOnLand', dropFrom(6, FORWARD), { ragdollOnLand: true }, ['RagdollStart']],
    ['from 5 m with ragdollOnLand', dropFrom(5, FORWARD), { ragdollOnLand: true }, ['Breakfall']],
  ])('%s', async (_name, recording, settings, expected) => {
    const { events, rows } = await play(recording, withSettings(character, settings));
    expect(events.map(({ name }) => name).filter((name) => /^(Breakfall|RagdollStart)$/.test(name))).toEqual(expected);
    expect(secondsOf(rows, 'Rolling')).toBeCloseTo(expected[0] === 'Breakfall' ? 0.93 / 1.35 : 0, 1);
  });

  it('can lose its floor', () => {
    const trapdoor = { center: [0, 1.9, 0], size: [0.6, 0.2, 0.6] };
    const from = (box, input) => rowsTaken(run(character, { ...dropFrom(2.3, input), world: { boxes: [box] } }).events);
    expect(from(trapdoor, FORWARD)).toContain('movement/LandMovement>Fall');
    const wiper = { center: [-1, 3, 0], size: [0.2, 1.6, 2], moveTo: [1, 3, 0], period: 2 };
    expect(rowsTaken(run(character, { ...dropFrom(2.3), world: { boxes: [trapdoor, wiper] } }).events)).toContain(
      'movement/Land>Fall',
    );
  });
});

describe('a ragdoll', () => {
  it('follows a roll off a ledge, until a jump gets it up', async () => {
    const world = { boxes: [{ center: [0, 1, 0], size: [2, 2, 2] }] };
    const { events, at } = await play({ ...dropFrom(2, [ROLL, { time: 3, jump: true }]), world, duration: 5.5 });
    expect(dataOf(events, 'RagdollStart')).toEqual([{ cause: 'rolledOff' }]);
    expect(at(2.9)).toMatchObject({ state: 'Ragdoll', action: 'None', OverlayOverride: 0 });
    expect(at(3.4)).toMatchObject({
      state: 'GettingUp',
      action: 'GettingUp',
      OverlayOverride: 3,
      movementState: 'Grounded',
    });
    expect(at(5.5)).toMatchObject({ state: 'NotMoving', stance: 'Standing', y: expect.closeTo(0, 4) });
    expect(timesOf(events, 'Jumped')).toEqual([]);
  });

  it('gets up from the side that it lies on, by the root motion of a bare clip', async () => {
    const subject = withClips(character, (clip, role) => (role.startsWith('action.getUp') ? bare(clip) : clip));
    const sides = [];
    for (const forward of [1, -1]) {
      const input = [
        { time: 0, move: [0, forward] },
        { time: 0.8, move: [0, 0], ragdoll: true },
        { time: 3, ragdoll: false },
      ];
      const { events, rows, at } = await play({ duration: 4.5, input }, subject);
      const [{ faceUp }] = dataOf(events, 'RagdollEnd');
      sides.push(faceUp);
      expect(events.find(({ name }) => name === 'MovementAction').clip).toBe(faceUp ? 'Get_Up_Back' : 'Get_Up_Front');
      expect(Math.hypot(at(4.5).x - at(3.02).x, at(4.5).z - at(3.02).z)).toBeCloseTo(faceUp ? 0.5 : 0.15, 1);
      expect(secondsOf(rows, 'GettingUp')).toBeCloseTo(1.16 / 1.2, 1);
    }
    expect(sides).toEqual([false, true]);
  });

  it('that ends in the air keeps its speed', async () => {
    const { at } = await play({
      ...dropFrom(20, [
        { time: 0.2, ragdoll: true },
        { time: 0.8, ragdoll: false },
      ]),
      duration: 1.1,
    });
    expect(at(1)).toMatchObject({ movementState: 'InAir', action: 'None', stance: 'Standing' });
    expect(at(1).FallSpeed).toBeCloseTo(-9.8, -0.3);
  });

  it('cancels a mantle', async () => {
    const { at } = await play({
      duration: 1.2,
      world: { boxes: [ledge(2)] },
      input: [...hop(), { time: 0.6, ragdoll: true }],
    });
    expect([at(0.5).action, at(1.2).action, at(1.2).movementState]).toEqual(['HighMantle', 'None', 'Ragdoll']);
  });
});

it('shakes the camera on the footfalls of a sprint, and of no run', () => {
  const { events } = run(character, { duration: 4, input: [...FORWARD, { time: 2, sprint: true }] });
  const late = (name) => timesOf(events, name).filter((time) => time > 2.5);
  expect(Math.min(...timesOf(events, 'CameraShake'))).toBeGreaterThan(2);
  expect(late('CameraShake')).toEqual(late('FootstepSound'));
  expect(late('CameraShake').length).toBeGreaterThan(3);
});

it('under random actions among boxes, the capsule stays out of them and is always handed back', async () => {
  const boxes = [
    ledge(1, 1),
    ledge(2, -5.5),
    { center: [3, 1.5, 0], size: [2, 3, 9] },
    { center: [-3, 1.6, 0], size: [3, 0.4, 9] },
  ];
  const axis = fc.constantFrom(-1, 0, 1);
  const change = fc.oneof(
    fc.record({ move: fc.tuple(axis, axis) }),
    fc.record({ move: fc.tuple(axis, axis), look: fc.tuple(fc.constantFrom(0, 90, 180, 270), fc.constant(0)) }),
    ...['jump', 'jump', 'roll', 'crouch', 'ragdoll'].map((button) => fc.record({ [button]: fc.boolean() })),
  );
  const hit = new Hit();
  const observe = ({ world, placement: { origin, stance, movementState } }) => {
    if (movementState === 'Mantling' || movementState === 'Ragdoll') return;
    const half = stance === 'Standing' ? 0.9 : 0.6;
    if (world.overlapCapsule(hit, [origin[0], origin[1] + half + 0.02, origin[2]], 0.35, half))
      expect(hit.depthMeters).toBeLessThan(1e-6);
  };
  const settle = [
    { time: 8, move: [0, 0], jump: false, ragdoll: false },
    { time: 10, jump: true },
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 40, maxLength: 40 }), async (changes) => {
      const input = [...changes.map((each, i) => ({ time: i * 0.2, ...each })), ...settle];
      const { rows } = await play({ duration: 12, world: { boxes }, input }, character, {
        fps: 30,
        observers: [{ observe }],
      });
      expect(rows.at(-1)).toMatchObject({ movementState: 'Grounded', action: 'None', OverlayOverride: 0 });
    }),
    { seed: 7, numRuns: 4, endOnFailure: true },
  );
});
