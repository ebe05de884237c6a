import { describe, expect, test } from 'vitest';
import { footLockCurve } from '../../src/modifiers/foot-lock.js';
import { expectClose, frames, mannequin, run } from '../support/assets.js';

const lock = (spans, { loop = false, release = 0.1 } = {}) => {
  const contacts = spans.map(([strike, lift]) => ({ strike: strike / 30, lift: lift / 30 }));
  return footLockCurve(
    contacts,
    frames(8 / 30, (time) => time),
    loop,
    release,
  ).values;
};

describe('foot-lock', () => {
  test('snaps on at a strike and fades after a lift', () => {
    expectClose(
      lock([
        [0, 3],
        [8, 8],
      ]),
      [1, 1, 1, 1, 0.667, 0.333, 0, 0, 1],
    );
  });

  test('is 0 before the first contact, and with no release drops on the frame after the lift', () => {
    expect(lock([[2.001, 3.999]], { release: 0 })).toEqual([0, 0, 1, 1, 1, 0, 0, 0, 0]);
  });

  test('a contact and a fade go on over the seam', () => {
    expectClose(lock([[6, 9]], { loop: true }), [1, 1, 0.667, 0.333, 0, 0, 1, 1, 1]);
    expectClose(lock([[4, 7]], { loop: true }), [0.667, 0.333, 0, 0, 1, 1, 1, 1, 0.667]);
    expectClose(lock([[0, 2]], { loop: true }), [1, 1, 1, 0.667, 0.333, 0, 0, 0, 1]);
  });

  test("frees each foot during the mannequin's turn, and neither in its idle", async () => {
    const { curves } = run(await mannequin(), 'foot-lock', {}, 'Turn_L90');
    expect(Object.keys(curves)).toEqual(['FootLock_L', 'FootLock_R']);
    for (const { values } of Object.values(curves))
      expect([values[0], Math.min(...values), values.at(-1)]).toEqual([1, 0, 1]);
    const idle = run(await mannequin(), 'foot-lock', { naming: 'refactored' }, 'Idle').curves;
    expect(new Set([...idle.FootLeftLock.values, ...idle.FootRightLock.values])).toEqual(new Set([1]));
  });
});
