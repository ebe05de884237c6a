import { describe, expect, test } from 'vitest';
import { curveValueAt } from '../../src/math/curve.js';
import { assetOf, expectClose, frames, ROOT_ONLY, run } from '../support/assets.js';

const PIVOT = assetOf(ROOT_ONLY, { 'root.z': frames(1, (time) => 4 * (0.16 - (time - 0.4) ** 2)) });
const create = (options, asset = PIVOT) => run(asset, 'create-events', options);
const spanOf = (event, asset?) =>
  create({ events: [event] }, asset).clip.data.events.flatMap(({ time, duration }) => [time, duration]);

describe('create-events', () => {
  test.each([
    ['A=15', [0.5, 0]],
    ['A=1.5f', [0.05, 0]],
    ['A=0.25s, end-3', [0.25, 0, 0.9, 0]],
    ['A=3..0.5s', [0.1, 0.4]],
    ['A=start..+.2s', [0, 0.2]],
    ['A=end-0.1s..+30', [0.9, 0.1]],
    ['A=pivot+0.2s..end', [0.6, 0.4]],
    [{ name: 'A', at: 6, until: 'pivot' }, [0.2, 0.2]],
  ])('places %j', (event, span) => {
    expectClose(spanOf(event), span);
  });

  test('a moment is the zero of its distance curve', () => {
    const stop = assetOf(ROOT_ONLY, { 'root.z': frames(1, (time) => Math.min(time, 0.7)) });
    const fall = assetOf(ROOT_ONLY, { 'root.y': frames(1, (time) => Math.max(0.3 - time, 0)) });
    expectClose([spanOf('A=stop', stop)[0], spanOf('A=land', fall)[0]], [0.7, 0.3]);
    const { Distance } = run(PIVOT, 'distance-curves', { mode: 'pivot' }).curves;
    expectClose(curveValueAt(Distance, spanOf('A=pivot')[0]), 0);
  });

  test('carries data, and puts a marker at the end of a loop at its start', () => {
    const still = assetOf(ROOT_ONLY, { 'root.z': frames(1, () => 0) }, { declared: { loop: true } });
    const { data } = create(
      { events: [{ name: 'A', at: 0, data: { action: 'roll' } }], markers: ['Left=0,end', { name: 'Right', at: 15 }] },
      still,
    ).clip;
    expect(data.events).toEqual([{ name: 'A', time: 0, duration: 0, data: { action: 'roll' } }]);
    expect(data.markers).toEqual([
      { name: 'Left', time: 0 },
      { name: 'Right', time: 0.5 },
    ]);
  });

  test('leaves existing events of a name alone unless told to override', () => {
    const { asset } = create({ events: ['A=0', 'A=3'] });
    const timesAfter = (options) =>
      create({ events: ['A=15'], ...options }, asset).clip.data.events.map(({ time }) => time);
    expect([timesAfter({}), timesAfter({ override: true })]).toEqual([[0, 0.1], [0.5]]);
  });

  test.each([
    [{}, 'nothing to create'],
    [{ events: ['A'] }, 'expected NAME=TIME'],
    [{ events: ['A=0.4'] }, 'seconds (0.4s)'],
    [{ events: [{ name: 'A', at: 0.4 }] }, 'seconds (0.4s)'],
    [{ events: ['__proto__=1'] }, 'expected NAME=TIME'],
    [{ markers: ['A=1..2'] }, 'expected NAME=TIME'],
    [{ events: ['A=31'] }, 'frames are 0 to 30'],
    [{ events: ['A=2s'] }, 'lasts 1 s'],
    [{ events: ['A=9..3'] }, 'later end'],
  ])('refuses %j', (options, message) => {
    expect(() => create(options)).toThrow(message);
  });

  test('skips a clip that a counted time does not suit', () => {
    expect(create({ events: ['A=pivot+1s..end'] }).report.reason).toMatch('outside the clip');
    expect(create({ events: ['A=pivot'] }, assetOf(ROOT_ONLY, { 'root.z': [0, 0] })).report.reason).toMatch('no pivot');
  });
});
