import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRecording } from '../../../src/simulate/recording/load.js';
import { Playback } from '../../../src/simulate/recording/playback.js';

/** The controls at time 0, and then during each tick. */
function play(input, ticks, fps = 10, fields = {}) {
  const playback = new Playback(parseRecording({ version: 1, input, ...fields }), fps);
  return Array.from({ length: ticks + 1 }, (_, tick) => {
    if (tick > 0) playback.advance(tick);
    return { ...playback.controls };
  });
}

const bits = (rows, button) => rows.map((row) => Number(row[button])).join('');
const presses = (button, ...times) => times.map((time, i) => ({ time, [button]: i % 2 === 0 }));

test('an input applies to the tick that starts at its time, and holds until it changes', () => {
  const rows = play([{ time: 0.2, move: [0.5, 1], rotationMode: 'Aiming' }, ...presses('sprint', 0.3, 0.5)], 7);
  expect(rows.map((row) => row.moveRight)).toEqual([0, 0, 0, 0.5, 0.5, 0.5, 0.5, 0.5]);
  expect(bits(rows, 'sprint')).toBe('00001100');
  expect([rows[2].rotationMode, rows[7].rotationMode]).toEqual([undefined, 'Aiming']);
});

test('states hold from time 0, and a jump at time 0 still becomes true', () => {
  const rows = play([{ time: 0, crouch: true, jump: true, look: [30, 5] }], 2);
  expect([bits(rows, 'crouch'), bits(rows, 'jump')]).toEqual(['111', '011']);
  expect(rows[0]).toMatchObject({ lookYawDegrees: 30, lookPitchDegrees: 5 });
});

test.each([
  ['a press', [0.11, 0.12], '0001000'],
  ['a release', [0, 0.21, 0.22], '0111011'],
  ['a press on each of two ticks', [0.01, 0.02, 0.11, 0.12], '0010100'],
  ['a press at time 0', [0, 0], '0100000'],
])('%s shorter than a tick is not lost', (_, times, expected) => {
  expect(bits(play(presses('jump', ...times), 6), 'jump')).toBe(expected);
});

test('however a button chatters, it has its last value three ticks later', () => {
  const times = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1, maxLength: 60 });
  fc.assert(
    fc.property(times, (unsorted) => {
      const input = presses('aim', ...unsorted.toSorted((a, b) => a - b));
      expect(play(input, 13).at(-1).aim).toBe(input.at(-1).aim);
    }),
    { seed: 1 },
  );
});

test('times that were rounded to the millisecond keep to their ticks', () => {
  const input = Array.from({ length: 30 }, (_, i) => ({ time: Number((i / 60).toFixed(3)), move: [i / 100, 0] }));
  const rows = play(input, 30, 60).slice(1);
  expect(rows.map((row) => row.moveRight)).toEqual(input.map(({ move }) => move[0]));
});

const yaws = (rows) => rows.map((row) => Math.round(row.lookYawDegrees));

test('a look arrives after `over`, by the numbers as written', () => {
  expect(yaws(play([{ time: 0.1, look: [360, 0], over: 0.4 }], 6))).toEqual([0, 0, 90, 180, -90, 0, 0]);
});

test('a new look starts from where the last had got to, and a repeated one does not cut it short', () => {
  const first = { time: 0, look: [80, 0], over: 0.4 };
  expect(yaws(play([first, { time: 0.2, look: [0, 0], over: 0.2 }], 4))).toEqual([0, 20, 40, 20, 0]);
  expect(yaws(play([first, { time: 0.2, look: [80, 0] }], 4))).toEqual([0, 20, 40, 60, 80]);
});

test('the look starts along the start yaw', () => {
  expect(yaws(play([{ time: 0.1, look: [0, 0], over: 0.2 }], 3, 10, { start: { yaw: 90 } }))).toEqual([90, 90, 45, 0]);
});
