import { expect, test } from 'vitest';
import { simulate } from '../../src/simulate/driver.js';
import { parseRecording } from '../../src/simulate/recording/load.js';
import { run, sampleCharacter } from '../support/simulate.js';

const INPUT = [
  { time: 0.5, move: [0, 1] },
  { time: 2, jump: true },
];

const character = await sampleCharacter();
const reference = run(character, { duration: 3.5, input: INPUT });

const judge = (...entries) => run(character, { duration: 3.5, input: INPUT, expect: entries }).summary.expectations;

test('observers see time 0 and then each tick, up to the first at or after the end', () => {
  const seen = [];
  const observers = [{ observe: (_, time, tick) => seen.push([tick, time]) }];
  simulate(character, parseRecording({ version: 1, duration: 0.25, fps: 10 }), { observers });
  expect(seen).toEqual([0, 1, 2, 3].map((tick) => [tick, tick / 10]));
});

test('a run of too many ticks is refused', () => {
  expect(() => run(character, { duration: 3600, fps: 1000 })).toThrow(/3600000 ticks, over the limit/);
});

test('a start above the floor begins with a fall', () => {
  const { at } = run(character, { duration: 2, start: { position: [1, 3, 2], yaw: 90 } });
  expect(at(0)).toMatchObject({ x: 1, z: 2, yaw: 90 });
  expect([at(0.3).movementState, at(2).movementState]).toEqual(['InAir', 'Grounded']);
});

test('a state is judged at its moment, and over a span at the first row that differs', () => {
  const [idle, moving] = [reference.at(0.2).state, reference.at(1.5).state];
  const left = reference.rows.find(({ state }) => state !== idle);
  const results = judge({ time: 1.5, state: moving }, { time: 0.2, state: moving }, { to: 1.5, state: idle });
  expect(results).toEqual([
    { expected: `state is ${moving} at 1.5 s`, met: true, found: moving },
    { expected: `state is ${moving} at 0.2 s`, met: false, found: idle, time: 0.2 },
    { expected: `state is ${idle} from 0 to 1.5 s`, met: false, found: left.state, time: expect.closeTo(left.time, 3) },
  ]);
});

test('a value out of range is reported where it is furthest out', () => {
  const peak = reference.rows.reduce((best, row) => (row.y > best.y ? row : best));
  const [height, ...others] = judge(
    { value: 'y', max: 0.5 },
    { from: 1.8, to: 2, value: 'speed', min: 3.7, max: 3.8 },
    { time: 0.5, value: 'speed', equals: 0 },
    { time: 1, value: 'HasInput', equals: true },
    { time: 1.9, value: 'curve.Weight_Gait', min: 1.9 },
  );
  expect(height).toMatchObject({ met: false, time: expect.closeTo(peak.time, 3) });
  expect(Number(height.found)).toBeCloseTo(peak.y, 3);
  expect(others.filter(({ met }) => !met)).toEqual([]);
});

test('events are counted within their span', () => {
  const steps = reference.events.filter(({ name, time }) => name === 'Footstep_L' && time <= 2).length;
  expect(steps).toBeGreaterThan(0);
  expect(
    judge(
      { event: 'Footstep_L', to: 2, equals: steps },
      { event: 'Jumped', max: 0 },
      { event: 'Jumped', to: 2, min: 1 },
    ),
  ).toMatchObject([
    { met: true },
    { met: false, found: '1', time: expect.closeTo(2.02, 1) },
    { met: false, found: '0' },
  ]);
});

test('a metric is held to its limit', () => {
  const { worst, median, time } = reference.summary.metrics.footSlide;
  expect(judge({ metric: 'footSlide', max: worst / 2 }, { metric: 'footSlide.median', max: median })).toMatchObject([
    { met: false, time },
    { met: true },
  ]);
});

test.each([
  [{ value: 'sped', min: 1 }, /^expect\[0\]: unknown value "sped". Did you mean "speed"/],
  [{ state: 'Flying' }, /unknown state "Flying"/],
  [{ value: 'gait', equals: 'running' }, /unknown gait "running". Did you mean "Running"/],
  [{ value: 'gait', min: 1 }, /"gait" holds names/],
  [{ value: 'speed', equals: 'fast' }, /"speed" holds numbers/],
  [{ event: 'Jumpd', equals: 0 }, /unknown event "Jumpd". Did you mean "Jumped"/],
])('%j is refused before the run', (entry, message) => {
  const observers = [{ observe: () => expect.unreachable() }];
  expect(() => run(character, { duration: 1, expect: [entry] }, { observers })).toThrow(message);
});
