import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BUTTONS, NO_ITEM } from '../../../src/runtime/input/controls.js';
import { buildCharacter, loadCharacter } from '../../../src/simulate/character/load.js';
import { simulate } from '../../../src/simulate/driver.js';
import { createJudge } from '../../../src/simulate/expect/judge.js';
import { parseRecording } from '../../../src/simulate/recording/load.js';
import { OUTPUT_FILES, runSimulation } from '../../../src/simulate/run.js';
import { randomInput } from '../../support/character.js';
import { scratchFolder } from '../../support/cli.js';
import { play } from '../../support/live-run.js';
import { jointOf } from '../../support/runtime.js';
import { B, DOWN, F, JUMP, R, RELEASE, STILL, script } from '../../support/script.js';
import { LYRA_CHARACTER, run, SAMPLE_LEVEL, staged } from '../../support/simulate.js';
import { withClips } from '../als/support.js';

const SAMPLES = dirname(LYRA_CHARACTER);
const sample = await loadCharacter(LYRA_CHARACTER);
/** Each run builds the layers of every set, so most tests leave out those that they do not link. */
const character = { ...sample, sets: [], items: [] };
const isRifle = ({ name }) => name === 'Rifle';
const armed = { ...sample, sets: sample.sets.filter(isRifle), items: sample.items.filter(isRifle) };
const twoClips = await buildCharacter(
  {
    ...{ version: 1, graph: 'lyra', assets: ['lyra.glb'] },
    clips: { 'stand.idle': 'Unarmed_Idle', 'stand.run.forward': 'Unarmed_Jog_Cycle_F' },
  },
  SAMPLES,
);
const without = (roles) => withClips(character, (clip, role) => (roles.test(role) ? undefined : clip));
const RIFLE = { equip: 'Rifle' };
const coasting = (subject) => ({ ...subject, settings: { brakingDeceleration: 4, brakingFrictionFactor: 0 } });
const highJumper = { ...character, settings: { jumpSpeed: 9 } };

const statesOf = ({ rows }) => rows.map(({ state }) => state).filter((state, i, all) => state !== all[i - 1]);
const boxed = (recording, center, size) => ({ ...recording, world: { boxes: [{ center, size }] } });
const onPlinth = (recording) => ({ ...boxed(recording, [0, 2, 0], [1, 4, 1]), start: { position: [0, 4, 0] } });

describe('the states', () => {
  it.each([
    ['holding forward and letting go', script(0.2, F, 2, STILL, 2), 'Idle Start Cycle Stop Idle'],
    ['reversing', script(0.2, F, 2, B, 2), 'Idle Start Cycle Pivot Cycle'],
    ['a jump', script(0.2, JUMP, 2), 'Idle JumpStart JumpStartLoop JumpApex FallLoop FallLand Idle'],
  ])('follow %s, at any tick rate', (_, recording, states) => {
    for (const fps of [30, 60, 120]) expect(statesOf(run(character, recording, { fps })).join(' ')).toBe(states);
  });

  it('go from a ledge straight to JumpApex', () => {
    const states = statesOf(run(character, onPlinth(script(0.2, F, 2))));
    expect(states).toEqual(['Idle', 'Start', 'JumpApex', 'FallLoop', 'FallLand', 'Cycle']);
  });

  it("reach the apex clip's own top at the top of the jump, and the landing clip's floor at the floor", () => {
    const times = [];
    const observe = ({ graph: { playing } }) =>
      times.push(
        Object.fromEntries(
          Array.from({ length: playing.count }, (_, i) => [playing.at(i).clip.name, playing.at(i).seconds]),
        ),
      );
    const { rows } = run(character, script(JUMP, 1.5), { observers: [{ observe }] });
    expect(times[rows.findIndex((row) => row.IsFalling)].Unarmed_Jump_Apex).toBeCloseTo(0.4, 1);
    expect(times[rows.findLastIndex((row) => row.IsFalling) + 1].Unarmed_Fall_Land).toBeCloseTo(0.7, 1);
  });

  it('start a state over that is entered again while it fades out', () => {
    const { at } = run(character, script(0.2, F, 0.4, STILL, 0.05, R, 0.5));
    expect(at(0.6).StrideWarpingStartAlpha).toBe(1);
    expect(at(0.67)).toMatchObject({ state: 'Start', StrideWarpingStartAlpha: 0 });
  });

  it('go round those that have no clip', () => {
    const result = run(twoClips, script(0.2, F, 1, B, 1, STILL, 1, JUMP, 2));
    expect(statesOf(result).join(' ')).toBe('Idle Cycle Idle JumpStart JumpStartLoop JumpApex FallLoop Idle');
  });

  it('keep striding while gentle braking carries on, also after a landing', () => {
    const { rows } = run(coasting(twoClips), script(F, 1, JUMP, 0.1, STILL, 3.5));
    const idle = rows.filter(({ state, time }) => state === 'Idle' && time > 1);
    expect(idle[0].speed).toBeLessThan(1.1);
    expect(idle.at(-1).z - idle[0].z).toBeLessThan(0.15);
  });

  it('jump with no air clips, with no pop and no foot down in the air', () => {
    const { rows, summary } = run(twoClips, script(0.2, JUMP, 0.1, RELEASE, 1.5, F, 1, JUMP, 1.5));
    const air = rows.filter((row) => !row.IsOnGround);
    expect(air.length).toBeGreaterThan(100);
    expect(air.filter((row) => row['curve.Contact_L'] + row['curve.Contact_R'] > 0)).toEqual([]);
    expect(summary.metrics.posePop.count).toBe(0);
  });

  it('swing the legs of a lone forward cycle round without a jump', () => {
    const { rows } = run(twoClips, script(R, 1, { move: [-1, 0] }, 1, { move: [-1, -1] }, 1, F, 1));
    const angles = rows.slice(1).map((row) => row.OrientationWarpingAngle);
    expect(Math.max(...angles.slice(1).map((angle, i) => Math.abs(angle - angles[i])))).toBeLessThan(10);
  });

  it('turn the forward cycle in place of one that is far too slow', () => {
    const slow = withClips(character, (clip, role) =>
      /^stand.run.(left|right)$/.test(role) ? { ...clip, speed: 1 } : clip,
    );
    expect(Math.abs(run(slow, script(R, 3)).at(3).OrientationWarpingAngle)).toBeCloseTo(90, 0);
  });

  it("follow a character file's override, by alias", () => {
    const transitions = { 'locomotion/PivotSources>Pivot': { style: 'inertial', duration: 0.1 } };
    const { events } = run({ ...character, transitions }, script(F, 2, B, 0.2));
    expect(events.find(({ to }) => to === 'Pivot')).toMatchObject({ style: 'inertial', duration: 0.1 });
  });

  it('take every transition of the base machine', () => {
    const fromEach = [[], [F, 0.1], [F, 2], [F, 2, STILL, 0.05], [F, 2, B, 0.05]];
    const dropped = (height) => ({ ...script(3), start: { position: [0, height, 0] } });
    const scenes = [
      ...fromEach.flatMap((lead) =>
        [JUMP, RIFLE, DOWN, STILL, B, R].map((change) => [
          change === RIFLE ? armed : character,
          script(0.1, ...lead, change, change === JUMP ? 0.1 : 0.5),
        ]),
      ),
      ...[0.1, 6].map((height) => [character, dropped(height)]),
      [character, script(F, 2, JUMP, 1.5)],
      [character, script(F, 2, STILL, 0.05, F, 1, B, 1, STILL, 1)],
      [character, script(F, 2, B, 0.15, R, 1)],
      [character, script(0.1, { look: [70, 0] }, 0.02, F, 1)],
      [{ ...character, settings: { jumpSpeed: 1 } }, script(0.1, JUMP, 1)],
      [character, boxed(script(0.1, F, 1), [0, 1, 0.95], [4, 2, 1])],
      [character, boxed(script(0.1, B, 0.05, F, 1), [0, 1, 0.92], [4, 2, 1])],
      [{ ...character, settings: { apexLeadTime: 0 } }, script(0.1, JUMP, 1.5)],
      [without(/air.fall.land/), script(0.1, JUMP, 1.5)],
      [highJumper, script(0.1, JUMP, 0.1, RELEASE, 2)],
      [twoClips, script(0.1, JUMP, 0.1)],
      [without(/\.start$/), script(0.1, F, 1, STILL, 0.05, F, 0.1)],
      ...fromEach.map((lead) => [without(/\.stop$/), script(0.1, ...lead, STILL, 0.1)]),
      ...[F, DOWN].map((change) => [coasting(character), script(F, 1, STILL, 0.1, change, 0.1)]),
      [coasting(character), script(F, 1, JUMP, 0.1, STILL, 1.2)],
      ...[
        [F, 0.2],
        [F, 2, B, 0.02],
      ].map((lead) => [coasting(without(/\.stop$/)), script(0.1, ...lead, STILL, 0.1)]),
    ];
    const rows = scenes.flatMap(
      ([subject, recording]) =>
        simulate(subject, parseRecording(recording)).graph.machines.find(({ name }) => name === 'locomotion').rows,
    );
    const ids = new Set(rows.map(({ id }) => id));
    const taken = new Set(rows.filter(({ timesTaken }) => timesTaken > 0).map(({ id }) => id));
    expect(ids.size).toBeGreaterThan(40);
    expect([...ids].filter((id) => !taken.has(id))).toEqual([]);
  });
});

describe('linking a layer set', () => {
  /** The run, the clips that play at its end, and the furthest that a hand or a foot moves in a tick. */
  function watch(recording, from, subject = armed) {
    const { joints } = armed.skeleton;
    let [last, playing, stepMeters] = [[], [], 0];
    const observe = ({ model, graph }, time) => {
      const now = ['hand_l', 'hand_r', 'foot_l', 'foot_r'].map((role) => jointOf(model, joints[role]).translation);
      if (time > from)
        stepMeters = Math.max(stepMeters, ...now.map((at, i) => Math.hypot(...at.map((part, k) => part - last[i][k]))));
      last = now;
      playing = Array.from({ length: graph.playing.count }, (_, i) => graph.playing.at(i).clip.name);
    };
    return { ...run(subject, recording, { observers: [{ observe }] }), playing, stepMeters };
  }

  it('raises LinkedLayerChanged for one tick, and only when the set is another', () => {
    const { rows } = run(armed, script(0.5, RIFLE, 0.5, RIFLE, 0.5, { equip: null }, 0.5));
    const changes = rows.filter((row) => row.LinkedLayerChanged);
    expect(changes.map(({ item, layerSet }) => [item, layerSet])).toEqual([
      ['Rifle', 'Rifle'],
      ['none', 'Default'],
    ]);
  });

  it('is no change at time 0', () => {
    const { rows, playing } = watch(script(RIFLE, 0.1), 0);
    expect(rows[0].layerSet).toBe('Rifle');
    expect(rows.some((row) => row.LinkedLayerChanged)).toBe(false);
    expect(playing).toContain('Rifle_Idle');
  });

  it.each([
    ['Idle', 'Idle', [0.5]],
    ['Cycle', 'Cycle', [F, 2]],
    ['Start', 'Cycle', [F, 0.1]],
    ['JumpApex', 'JumpApex', [JUMP, 0.7]],
  ])('in %s goes on to %s with no pop, and leaves nothing of the old set', (_, state, lead) => {
    const { duration } = script(...lead);
    expect(watch(script(...lead, RIFLE, 0.02), duration).playing.filter((name) => !name.startsWith('Rifle_'))).toEqual(
      [],
    );
    const recording = script(...lead, RIFLE, 0.3);
    const { at, stepMeters, summary } = watch(recording, duration);
    expect([at(duration + 0.05).state, summary.metrics.posePop.count]).toEqual([state, 0]);
    const cutting = { settings: { linkBlendTime: 0 }, transitions: { 'locomotion/Start>Cycle': { style: 'pop' } } };
    expect(stepMeters).toBeLessThan(watch(recording, duration, { ...armed, ...cutting }).stepMeters / 3);
  });

  it('keeps the phase of the cycle', () => {
    const contacts = (...change) =>
      run(armed, script(F, 2.1, ...change, 1))
        .rows.slice(-30)
        .map((row) => row['curve.Contact_L']);
    expect(contacts(RIFLE)).toEqual(contacts().map((value) => expect.closeTo(value, 1)));
  });

  it("plays by the set's own settings", () => {
    const sets = armed.sets.map((set) => ({ ...set, settings: { landRecoveryWeight: 0 } }));
    const sinkOf = (...first) => {
      const { model } = simulate({ ...armed, sets }, parseRecording(script(...first, JUMP, 1.25)));
      return jointOf(model, armed.skeleton.joints.pelvis).translation[1];
    };
    expect(sinkOf(RIFLE) - sinkOf()).toBeGreaterThan(0.05);
  });
});

describe('actions', () => {
  it('raise Reload and Heal once for each press', () => {
    const { events } = run(
      character,
      script(0.1, { reload: true }, 0.2, { heal: true, reload: false }, 0.2, { reload: true }, 0.1),
    );
    expect(events.filter(({ type }) => type === 'event').map(({ name }) => name)).toEqual(['Reload', 'Heal', 'Reload']);
  });

  it('leave the legs alone in UpperBody, and take them in FullBody', () => {
    const placesIn = (slot) => {
      const montage = slot ? [{ montage: { clip: 'Rifle_Crouch_Idle', slot } }] : [];
      const { model } = simulate(character, parseRecording(script(F, 1, ...montage, 1)));
      return ['foot_l', 'hand_r'].map((role) => jointOf(model, character.skeleton.joints[role]).translation);
    };
    const plain = placesIn();
    const moved = (slot) =>
      placesIn(slot).map((at, i) => Math.hypot(...at.map((part, k) => part - plain[i][k])) > 0.01);
    expect(['UpperBody', 'FullBody'].map(moved)).toEqual([
      [false, true],
      [true, true],
    ]);
  });
});

describe('the sample recordings', () => {
  const names = readdirSync(join(SAMPLES, 'recordings')).filter((file) => file.startsWith('lyra-'));
  const runs = new Map();
  async function played(name) {
    if (!runs.has(name)) {
      const recording = await staged(sample, join(SAMPLES, 'recordings', name));
      const judge = createJudge(sample, recording, recording.fps);
      runs.set(name, { recording, summary: runSimulation(sample, recording, { judge }).summary });
    }
    return runs.get(name);
  }

  it.each(names)('%s meets its expectations, with no warning', async (name) => {
    const { recording, summary } = await played(name);
    expect(summary.expectations.length).toBeGreaterThan(0);
    expect(summary.expectations.filter(({ met }) => !met)).toEqual([]);
    expect([...recording.notices, ...summary.warnings]).toEqual([]);
  });

  it('between them reach every state of every machine', async () => {
    const missed = (await Promise.all(names.map(played))).map(({ summary }) => summary.unreached.states);
    expect(missed.reduce((a, b) => a.filter((state) => b.includes(state)))).toEqual([]);
  });

  it('give the same bytes on each tour', async () => {
    const { recording } = await played('lyra-tour.json');
    const folders = [scratchFolder(), scratchFolder()];
    for (const folder of folders) runSimulation(sample, recording, { folder });
    const isSame = (file) => readFileSync(join(folders[0], file)).equals(readFileSync(join(folders[1], file)));
    expect(Object.values(OUTPUT_FILES).filter((file) => !isSame(file))).toEqual([]);
  });
});

const onLevel = await staged(sample, { duration: 1, world: { level: SAMPLE_LEVEL } });
const RELEASED = { moveForward: 0, moveRight: 0, ...Object.fromEntries(BUTTONS.map((button) => [button, false])) };
const LYRA_INPUT = [
  ...['fire', 'melee', 'dash'].map((button) => fc.record({ [button]: fc.boolean() })),
  { weight: 2, arbitrary: fc.record({ equip: fc.constantFrom(NO_ITEM, 'Pistol', 'Rifle') }) },
  { weight: 3, arbitrary: fc.record({ moveRight: fc.constant(0), moveForward: fc.constantFrom(1, 1, -1) }) },
];
/** Before each obstacle, and on the tower. */
const STARTS = [...[-16, -12, -8, -4, 0, 4, 8, 12].map((x) => [x, 0, 3.2]), [16, 4, 14]];

it.each([
  ['sample', 20, sample],
  ['sample', 60, sample],
  ['two-clip', 30, twoClips],
])('the %s character stays sound and is never stuck, under random input on the level at %i Hz', (_, fps, subject) => {
  STARTS.forEach((position, i) => {
    const property = fc.property(randomInput(50, ...LYRA_INPUT), (input) => {
      const live = play(subject, fps, position, { recording: onLevel });
      live.run(0.4, { moveForward: 1, jump: true, crouch: position[0] === -12 });
      for (const { changes, seconds } of input) live.run(seconds, changes);

      live.run(3, { ...RELEASED, moveForward: 1 });
      expect(live.read('state')).toMatch(/Cycle|Jump|Fall/);
      live.run(4, RELEASED);
      const machine = live.runtime.graph.machines.find(({ name }) => name === 'locomotion');
      expect([machine.weightOf('Idle'), live.runtime.placement.speed]).toEqual([1, 0]);
    });
    fc.assert(property, { seed: fps + i, numRuns: 1, endOnFailure: true });
  });
});
