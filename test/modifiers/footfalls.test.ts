import { describe, expect, test } from 'vitest';
import { groundSamples, risingSamples, slowSamples } from '../../src/modifiers/footfall-samples.js';
import { withoutBounces } from '../../src/modifiers/footfalls.js';
import { build } from '../rig/build.js';
import { assetOf, expectClose, FREE_FEET, mannequin, motionOf, run } from '../support/assets.js';

const HEIGHTS = [0.12, 0.06, 0.03, 0.01, 0.01, 0.09];
const TRAVEL = [0, 0.5, 1, 1.5, 2, 2.5];
const timesOf = (items, name) => items.filter((item) => item.name === name).map(({ time }) => time);
const at10Hz = (keys, options, modifier = 'sync-markers', skeleton = FREE_FEET, data = {}) =>
  run(assetOf(skeleton, keys, { fps: 10, ...data }), modifier, { sampleRate: 10, loop: false, ...options });
const leftAt10Hz = (keys, options) => timesOf(at10Hz(keys, options).clip.data.markers, 'Left');

describe('the techniques', () => {
  test('ground fires on coming near the lowest height', () => {
    expectClose(leftAt10Hz({ 'foot_l.y': HEIGHTS }, { technique: 'ground' }), [0.2]);
    expectClose(leftAt10Hz({ 'foot_l.y': HEIGHTS }, { technique: 'ground', groundThreshold: 0.015 }), [0.3]);
  });

  test('speed fires at the slowest sample', () => {
    expect(slowSamples([4, 1, 0.3, 0.1, 0.35, 2], 0.1, false)).toEqual([3]);
    const local = [0, 0.4, 0.5, 0.53, 0.54, 0.575, 0.775].map((z, i) => z - 0.5 * i);
    expectClose(leftAt10Hz({ 'root.z': [...TRAVEL, 3], 'foot_l.z': local }, { technique: 'speed' }), [0.3]);
  });

  test('the passes fire when the foot gets ahead of the reference, and behind it', () => {
    const keys = { 'root.z': TRAVEL, 'foot_l.z': [-0.2, -0.1, 0.1, 0.2, 0.1, -0.1] };
    expectClose(leftAt10Hz(keys, { technique: 'passFront' }), [0.2]);
    expectClose(leftAt10Hz(keys, { technique: 'passBack' }), [0.5]);
    expectClose(leftAt10Hz({ ...keys, 'root.z': TRAVEL.map((z) => -z) }, { technique: 'passFront' }), [0.5]);
    const ahead = { ...keys, 'pelvis.z': TRAVEL.map(() => 0.15) };
    expectClose(leftAt10Hz(ahead, { technique: 'passFront', reference: 'pelvis' }), [0.3]);
    expect(() => leftAt10Hz(keys, { technique: 'passFront', reference: 'pelvs' })).toThrow('Did you mean "pelvis"');
  });

  test('a lead of 0 keeps the sign before it', () => {
    expect(risingSamples([0, 1, 0, 1, -1, 0, 0, 1], false)).toEqual([7]);
  });

  test('sample 0 fires only in a loop, and a run over the seam fires once', () => {
    expect([false, true].map((loop) => groundSamples([0, 0, 1, 1], 0.1, loop))).toEqual([[], [0]]);
    expect([false, true].map((loop) => risingSamples([1, 1, -1], loop))).toEqual([[], [0]]);
    expect([false, true].map((loop) => slowSamples([0, 5, 5, 0.2], 0.1, loop))).toEqual([[3], [0]]);
    expect(groundSamples([0, 1, 1, 0], 0.1, true)).toEqual([3]);
    expect(groundSamples([0, 0, 0], 0.1, true)).toEqual([]);
  });

  test('a bounce is dropped, over the seam too', () => {
    expect(withoutBounces([0.02, 0.1, 0.5, 0.97], { duration: 1, loop: false })).toEqual([0.02, 0.5, 0.97]);
    expect(withoutBounces([0.02, 0.1, 0.5, 0.97], { duration: 1, loop: true })).toEqual([0.5, 0.97]);
  });

  test.each(['contact', 'ground', 'speed', 'passFront', 'passBack'])(
    '%s marks each step of a walk, and none of an idle',
    async (technique) => {
      const { clip, warnings } = run(await mannequin(), 'sync-markers', { technique }, 'Walk_F');
      const [[left], [right]] = ['Left', 'Right'].map((name) => timesOf(clip.data.markers, name));
      expect([clip.data.markers.length, warnings]).toEqual([2, '']);
      expectClose(Math.abs(left - right), 0.5, 0.02);
      const idle = run(await mannequin(), 'sync-markers', { technique }, 'Idle');
      expect([idle.clip.data.markers, idle.report.markers, idle.warnings]).toEqual([[], [], '']);
    },
  );

  test('speed and the passes need root motion', async () => {
    const asset = await mannequin();
    expect(() => run(asset, 'footsteps', { technique: 'speed' }, 'Turn_L90')).toThrow('needs root motion');
  });
});

describe('sync-markers', () => {
  test('sits on the strikes, and not on a foot that was down at the start', async () => {
    const asset = await mannequin();
    const strikes = motionOf(asset, 'Walk_Start_F').footing.contacts.left.map(({ strike }) => strike);
    const { markers } = run(asset, 'sync-markers', { names: ['L', 'R'] }, 'Walk_Start_F').clip.data;
    expect(strikes[0]).toBe(0);
    expectClose(timesOf(markers, 'L'), strikes.slice(1));
  });

  test('warns when a foot follows itself', () => {
    expect(at10Hz({ 'foot_l.y': [...HEIGHTS, ...HEIGHTS] }, { technique: 'ground' }).warnings).toMatch(
      'the left foot follows itself at 0.8 s',
    );
  });

  test("replaces its own markers and keeps others', unless told to clear them", () => {
    const data = { markers: [{ name: 'Mine', time: 0 }], events: [{ name: 'Shake', time: 0, duration: 0 }] };
    const { asset } = at10Hz({ 'foot_l.y': HEIGHTS }, { technique: 'ground' }, 'sync-markers', FREE_FEET, data);
    const again = (options) =>
      run(asset, 'sync-markers', { technique: 'ground', sampleRate: 10, ...options }).clip.data;
    expect(again({ groundThreshold: 1 })).toMatchObject({ ...data, bakes: [] });
    expect(run(asset, 'sync-markers', { technique: 'ground', clearExisting: true }).report.markers).toEqual(['Left']);
    expect(again({ clearExisting: true })).toMatchObject({ markers: [{ name: 'Left' }], events: data.events });
  });
});

describe('footsteps', () => {
  const options = { technique: 'ground', bone: 'ball', sampleRate: 120, groundThreshold: 0.015 };

  test('names the bone that it read', () => {
    const { events } = at10Hz({ 'foot_l.y': HEIGHTS }, options, 'footsteps').clip.data;
    expect(events).toEqual([
      { name: 'Footstep_L', time: expect.closeTo(0.23, 1), duration: 0, data: { bone: 'ball_l' } },
    ]);
  });

  test('reads the foot of a rig without balls', () => {
    const skeleton = build([
      ['root', null, [0, 0, 0]],
      ['pelvis', 'root', [0, 0.95, 0]],
      ['foot_%', 'root', [0.1, 0.08, 0]],
    ]);
    const { events } = at10Hz({ 'foot_r.y': HEIGHTS }, options, 'footsteps', skeleton).clip.data;
    expect(events).toMatchObject([{ name: 'Footstep_R', data: { bone: 'foot_r' } }]);
  });
});
