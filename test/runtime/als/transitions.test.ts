import { describe, expect, it } from 'vitest';
import { simulate } from '../../../src/simulate/driver.js';
import { parseRecording } from '../../../src/simulate/recording/load.js';
import { B, DOWN, F, JUMP, L, R, RELEASE, STILL, script, UP } from '../../support/script.js';
import { run, sampleCharacter } from '../../support/simulate.js';
import { withClips, withConstantCurve } from './support.js';

const character = await sampleCharacter();
const aim = (yaw) => ({ aim: true, look: [yaw, 0] });

const biased = (bias) => withClips(character, (clip) => withConstantCurve(clip, 'HipOrientation_Bias', bias));
const highJumper = { ...character, settings: { jumpSpeed: 9 } };

const inEitherStance = (stance) => [
  ...[L, R].flatMap((side) => [
    [character, script(stance, F, 1, side, 1, F, 1, B, 1, side, 2, B, 1, F, 1)],
    [character, script(stance, B, 1, side, 0.4, B, 1, side, 0.4, F, 1)],
    [biased(1), script(stance, B, 1, side, 2, F, 1, side, 2)],
    [biased(-1), script(stance, B, 1, side, 2, F, 1, side, 2)],
  ]),
  [character, script(stance, L, 1, R, 0.6, L, 1, R, 3, L, 0.6, R, 1)],
  ...[1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7].map((seconds) => [character, script(stance, F, seconds, STILL, 0.6)]),
  [character, script(stance, 0.1, F, 0.1, STILL, 0.5)],
  ...[1, -1].map((sign) => [
    character,
    script(stance, 0.1, aim(70 * sign), 2, aim(170 * sign), 0.3, aim(20 * sign), 0.3, F, 0.5),
  ]),
];

const SCENES = [
  ...inEitherStance(UP),
  ...inEitherStance(DOWN),
  // Starts and pivots.
  [character, script(0.1, F, 1.2, { walk: true }, 1, { walk: false }, 1.2, B, 0.5, F, 0.5, B, 1.5, F, 0.5, B, 1.5)],
  // Changes of stance: at rest, undone, cut short, and on the move.
  [character, script(0.1, DOWN, 1.2, UP, 1.2, DOWN, 0.3, UP, 0.3, DOWN, 0.3, F, 1, UP, 1, DOWN, 1)],
  [character, script(DOWN, 0.1, UP, 0.3, F, 1, STILL, 1, DOWN, 0.3, F, UP, 1)],
  [character, script(DOWN, 0.1, UP, 0.3, F, DOWN, 1)],
  // Jumps and what can follow a landing.
  [character, script(0.1, JUMP, 0.1, RELEASE, 1, JUMP, 0.1, RELEASE, 2.5)],
  [character, script(0.1, JUMP, 0.1, RELEASE, 1, F, 1)],
  [character, script(0.1, JUMP, 0.1, RELEASE, 1, DOWN, 1)],
  [character, script(F, 1, JUMP, 0.1, RELEASE, 0.9, JUMP, 0.1, RELEASE, 0.9, DOWN, 1)],
  ...[1, 1.3].map((seconds) => [highJumper, script(F, seconds, JUMP, 3)]),
  [character, { ...script(2), start: { position: [0, 2, 0] } }],
  [character, { ...script(F, 2), start: { position: [0, 2, 0] } }],
];

/** The rows that other files see taken, since they need a world or a feature of their own. */
const TAKEN_IN = {
  'actions.test.ts': /^ground\/.*FromRoll|^movement\/((Jump|Fall)>Grounded|Land(Movement)?>Fall)$/,
  'overlays.test.ts': /^(overlay|rifle|pistol1H|pistol2H|bow|torch|binoculars)\//,
  'aiming.test.ts': /^look(Input|Camera)?\//,
  'camera/curves.test.ts': /^camera\//,
};

describe('the ALS machines', () => {
  it('take every transition that no other file sees to', () => {
    const counts = new Map();
    for (const [subject, recording] of SCENES) {
      const { machines } = simulate(subject, parseRecording(recording)).graph;
      for (const { id, timesTaken } of machines.flatMap(({ rows }) => rows))
        counts.set(id, (counts.get(id) ?? 0) + timesTaken);
    }
    const neverTaken = [...counts.keys()].filter((id) => counts.get(id) === 0);
    expect(counts.size).toBeGreaterThan(120);
    expect(neverTaken.filter((id) => !Object.values(TAKEN_IN).some((rows) => rows.test(id)))).toEqual([]);
  });

  it("follow a character file's override", () => {
    const transitions = { 'movement/Grounded>Jump': { style: 'frozen', duration: 0.2, profile: 'QuickFeet' } };
    const { events, at } = run({ ...character, transitions }, script(F, 1, JUMP, 0.5));
    expect(events.find(({ to }) => to === 'Jump')).toMatchObject({ style: 'frozen', duration: 0.2 });
    expect(at(1.1)['curve.Weight_InAir']).toBeCloseTo(0.5, 3);
  });
});
