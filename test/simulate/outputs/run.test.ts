import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { player, stateMachine } from '../../../src/runtime/graph/index.js';
import { TextStream } from '../../../src/simulate/outputs/text-stream.js';
import { MOST_SPANS, Timeline } from '../../../src/simulate/outputs/timeline.js';
import { MANNEQUIN, scratchFolder } from '../../support/cli.js';
import { readFrames } from '../../support/played-pose.js';
import { compiledClip } from '../../support/runtime.js';
import { bodyOf, play, puppet } from '../puppet.js';

const base = await bodyOf(MANNEQUIN);

const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]));

/** Idles for half a second and then moves. It never flies. */
function twoStates(parts = {}) {
  const build = (graph, clock) => {
    const playing = (name, fields = {}) => player(graph, compiledClip(base.skeleton, {}, { name, ...fields }));
    const events = [{ name: 'Step', time: 0.25 }];
    const states = {
      Idle: playing('Rest'),
      Move: playing('Stroll', { events, curves: { Gait: 2 } }),
      Fly: playing('Soar'),
    };
    const transitions = [
      { from: 'Idle', to: 'Move', duration: 0, why: 'it is time', when: () => clock.time > 0.51 },
      { from: 'Move', to: 'Fly', duration: 0, why: 'never', when: () => false },
    ];
    return stateMachine(graph, { name: 'main', entry: 'Idle', states, transitions });
  };
  return puppet(base, { build, speed: 2, ...parts });
}

test('the summary tells where the run went and where it did not', () => {
  const folder = scratchFolder();
  const after = ({ graph }, time) => time > 1 && graph.events.warn('look out');
  const { summary } = play(twoStates({ after }), 2, { folder, fps: 50 });
  expect(JSON.parse(contentsOf(folder)['summary.json'])).toEqual(summary);
  expect(summary).toMatchObject({
    version: 1,
    ticks: 100,
    dt: 0.02,
    states: { Idle: 0.5, Move: 1.5 },
    machines: { main: { Idle: 0.5, Move: 1.5 } },
    timeline: [
      { state: 'Idle', from: 0, to: 0.5 },
      { state: 'Move', from: 0.5, to: 2 },
    ],
    warnings: [{ message: 'look out', time: expect.closeTo(1.03, 1) }],
    unreached: { states: ['main/Fly'], clips: ['Soar'] },
  });
});

test('frames and events have a line for each tick and each event', () => {
  const folder = scratchFolder();
  play(twoStates({ probes: [{ name: 'aiming', read: () => true }] }), 1, {
    folder,
    fps: 50,
    outputs: ['frames', 'events'],
  });
  const { 'frames.csv': frames, 'events.jsonl': events, ...others } = contentsOf(folder);
  expect(others).toEqual({});
  const lines = frames.split('\n');
  expect([lines.length, ...lines.slice(0, 2), ...lines.slice(-2)]).toEqual([
    53,
    'time,x,y,z,yaw,speed,state,aiming,curve.Gait',
    '0,0,0,0,0,2,Idle,true,0',
    '1,0,0,2,0,2,Move,true,2',
    '',
  ]);
  expect(events.trimEnd().split('\n').map(JSON.parse)).toMatchObject([
    { time: 0.52, type: 'transition', machine: 'main', from: 'Idle', to: 'Move', rule: 'it is time', duration: 0 },
    { time: 0.76, type: 'notify', name: 'Step', clip: 'Stroll', weight: 1 },
  ]);
});

test('text stays text in a spreadsheet, and a negative number stays a number', () => {
  const folder = scratchFolder();
  const values = { '=sum': '=1+1', plus: '+x', minus: '-x', at: '@x', odd: 'a,"b"\nc', number: -1.5 };
  const probes = Object.entries(values).map(([name, value]) => ({ name, read: () => value }));
  play(twoStates({ probes }), 0.1, { folder, outputs: ['frames'] });
  const safe = { "'=sum": "'=1+1", plus: "'+x", minus: "'-x", at: "'@x", odd: values.odd, number: -1.5 };
  expect(readFrames(folder)[0]).toMatchObject(safe);
});

test('a run that fails leaves the folder as it was', () => {
  const folder = scratchFolder();
  play(twoStates(), 1, { folder });
  const before = contentsOf(folder);
  const after = (_runtime, time) => {
    if (time > 100) throw new Error('broken');
  };
  expect(() => play(twoStates({ after }), 200, { folder })).toThrow('broken');
  expect(contentsOf(folder)).toEqual(before);
});

test('no output replaces an input, even through a link', () => {
  const [folder, input] = [scratchFolder(), join(scratchFolder(), 'take.csv')];
  writeFileSync(input, 'time\n');
  symlinkSync(input, join(folder, 'frames.csv'));
  expect(() => play(twoStates(), 1, { folder, inputs: [input] })).toThrow(
    /frames.csv would replace the input .*take.csv/,
  );
  expect(contentsOf(folder)).toEqual({ 'frames.csv': 'time\n' });
});

test('the timeline of an hour stays short, whole and true to its long stretches', () => {
  const timeline = new Timeline();
  const stateAt = (seconds) => (seconds >= 1000 && seconds < 1100 ? 'Fall' : seconds % 2 < 1.5 ? 'Move' : 'Idle');
  for (let tick = 0; tick < 216_000; tick++) timeline.add(stateAt(tick / 60));
  const { states, timeline: spans } = timeline.results(1 / 60);
  expect(states).toEqual({ Move: 2625, Idle: 875, Fall: 100 });
  expect(spans.length).toBeLessThanOrEqual(MOST_SPANS);
  expect([...spans.map(({ from }) => from), 3600]).toEqual([0, ...spans.map(({ to }) => to)]);
  expect(spans).toContainEqual({ state: 'Fall', from: 1000, to: 1100 });
});

test('numbers are written to six decimals in their shortest form', () => {
  const spelled = (values) => {
    const chunks = [];
    const stream = new TextStream({ write: (bytes) => chunks.push(Buffer.from(bytes)) });
    for (const value of values) {
      stream.number(value);
      stream.text(' ');
    }
    stream.flush();
    return Buffer.concat(chunks).toString().trimEnd().split(' ');
  };
  expect(spelled([-0, -1e-9, 0.9999996, -0.05, 100, 1 / 120, 3e9, Number.NaN]).join()).toBe(
    '0,0,1,-0.05,100,0.008333,3000000000,NaN',
  );
  const millionths = fc.sample(fc.integer({ min: -2e9, max: 2e9 }), { seed: 6, numRuns: 20_000 }).map((n) => n / 1e6);
  expect(spelled(millionths)).toEqual(millionths.map(String));
});
