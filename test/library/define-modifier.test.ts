import { NodeIO } from '@gltf-transform/core';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { bake, defineModifier, NotApplicableError, readClipData } from '../../src/index.js';
import { MANNEQUIN } from '../support/cli.js';

async function runOnWalk(definition, options = {}, clips = 'Walk_F*') {
  const document = await new NodeIO().read(MANNEQUIN);
  const modifiers = [defineModifier({ name: 'mine', ...definition })];
  let report: unknown;
  document.getLogger().warn = document.getLogger().info = () => {};
  await document.transform(
    bake({
      modifiers,
      steps: [{ modifier: 'mine', options }],
      clips,
      onReport: ({ clips: [first] }) => {
        report = first;
      },
    }),
  );
  const animation = document
    .getRoot()
    .listAnimations()
    .find((each) => each.getName() === 'Walk_F');
  return { ...readClipData(animation), bakes: animation.getExtras().locobake?.bakes, report };
}

describe('defineModifier', () => {
  test('sees the motion, and its output is stored and recorded', async () => {
    const { curves, markers, events, bakes, report } = await runOnWalk(
      {
        options: z.object({ gain: z.number().default(1) }),
        bake(motion, { gain }, { warn }) {
          expect(motion).toMatchObject({
            name: 'Walk_F',
            duration: 1,
            fps: 30,
            loop: true,
            classification: { kind: 'cycle', gait: 'walk' },
          });
          expect([motion.times, motion.rootYaw, motion.rotationsOf('hand_r')].map((list) => list.length)).toEqual([
            31, 31, 31,
          ]);
          expect([motion.hasBone('hand_r'), motion.hasBone('tail')]).toEqual([true, false]);
          warn('look here');
          return {
            curves: {
              Travel: motion.rootPositions.map(([, , forward]) => forward * gain),
              Flag: { interpolation: 'STEP', times: [0], values: [1] },
            },
            markers: { Lift: motion.contacts.left.map(({ lift }) => ({ time: lift % 1 })) },
            events: { Swing: [{ time: 0.5, data: { height: motion.positionsOf('hand_r')[15][1] } }] },
          };
        },
      },
      { gain: 2 },
    );
    expect(curves.Travel.values.at(-1)).toBeCloseTo(3);
    expect([curves.Flag.values, markers.length]).toEqual([[1], 1]);
    expect(events).toEqual([{ name: 'Swing', time: 0.5, duration: 0, data: { height: expect.closeTo(0.9, 0) } }]);
    expect(bakes).toMatchObject([
      { modifier: 'mine', options: { gain: 2 }, motion: { bones: expect.arrayContaining(['root', 'hand_r']) } },
    ]);
    expect(report.warnings).toEqual([{ modifier: 'mine', message: 'look here' }]);
  });

  test('takes the shared options, and no unknown ones', async () => {
    const definition = { bake: ({ times }) => ({ curves: { A: times } }) };
    expect((await runOnWalk(definition, { fps: 10 })).curves.A.times).toHaveLength(11);
    await expect(runOnWalk(definition, { fsp: 10 })).rejects.toThrow('Did you mean "fps"?');
  });

  test('skips a clip, unless that was asked for by name', async () => {
    const definition = {
      bake() {
        throw new NotApplicableError('it has no tail');
      },
    };
    expect((await runOnWalk(definition)).report).toMatchObject({ status: 'skipped', reason: 'it has no tail' });
    await expect(runOnWalk(definition, {}, 'Walk_F')).rejects.toThrow('cannot apply: it has no tail');
  });

  test.each([
    [{ name: 'My Modifier', bake() {} }, 'kebab case'],
    [{ name: 'foot-lock', bake() {} }, 'two modifiers are called "foot-lock"'],
    [{}, 'bake: expected a function'],
    [{ options: { gain: z.number() }, bake() {} }, 'z.object()'],
    [{ bake() {} }, 'result: expected an object'],
    [{ bake: async () => ({}) }, 'must not be async'],
    [{ bake: () => ({ curve: {} }) }, 'Did you mean "curves"?'],
    [{ bake: () => ({ curves: { A: [1, 2] } }) }, '2 values for 31 times'],
    [{ bake: ({ times }) => ({ curves: { A: times.map(() => Number.NaN) } }) }, 'result.curves.A[0]'],
    [{ bake: () => ({ markers: { A: [{ time: 30 }] } }) }, "past the clip's end"],
  ])('names mistake %#', async (definition, message) => {
    await expect(runOnWalk(definition)).rejects.toThrow(message);
  });
});
