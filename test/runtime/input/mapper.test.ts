import { expect, test } from 'vitest';
import { findKeys, KEY_NAMES, KEYS, keysNamed } from '../../../src/runtime/input/keys.js';
import { InputMapper } from '../../../src/runtime/input/mapper.js';

function mapperOf(contexts, actions = {}) {
  const mapper = new InputMapper({ contexts, actions });
  mapper.setContexts(Object.keys(contexts));
  const press = (down) => {
    const values = new Float64Array(KEYS.length);
    for (const [name, value] of Object.entries<number>(down)) values[keysNamed(name)[0].index] = value;
    mapper.update(values);
  };
  return { mapper, press, xyOf: (name) => [...mapper.action(name).value].map((x) => Number(x.toFixed(6)) + 0) };
}

test.each([
  ['W', 'w', 'KeyW'],
  ['Space', 'SpaceBar', 'SPACE BAR', ' '],
  ['LeftShift', 'ShiftLeft', 'shift', 'Left Shift', 'LSHIFT'],
  ['LeftControl', 'ControlLeft', 'ctrl'],
  ['1', 'Digit1', 'One'],
  ['Up', 'ArrowUp'],
  ['Gamepad_LeftX', 'left_stick_x'],
  ['LeftMouseButton', 'lmb'],
])('%s has other names', (name, ...others) => {
  for (const other of others) expect(keysNamed(other).map((key) => key.name)).toEqual([name]);
});

test('no two keys share a name, and an unknown one is given the nearest', () => {
  expect(new Set(KEY_NAMES.map((name) => name.toLowerCase())).size).toBe(KEY_NAMES.length);
  for (const key of KEYS) expect(findKeys(key.name)).toEqual([key]);
  expect(() => keysNamed('LeftShfit')).toThrow('unknown key "LeftShfit". Did you mean "LeftShift"?');
});

test.each([
  [['negate'], [-0.6, 0]],
  [['swizzle'], [0, 0.6]],
  [['deadZone'], [0.5, 0]],
  [[{ deadZone: [0.1, 0.5] }], [1, 0]],
  [[{ deadZone: [0.6, 1] }], [0, 0]],
  [
    [{ scale: [2, 3] }, 'swizzle'],
    [0, 1.2],
  ],
  [
    ['swizzle', { scale: [2, 3] }],
    [0, 1.8],
  ],
])('%j turns 0.6 into %j', (modifiers, expected) => {
  const { press, xyOf } = mapperOf({ only: { mappings: [{ key: 'LeftStickX', action: 'A', modifiers }] } });
  press({ LeftStickX: 0.6 });
  expect(xyOf('A')).toEqual(expected);
});

test("a dead zone keeps a stick's direction", () => {
  const { press, xyOf } = mapperOf({
    only: { mappings: [{ key: 'LeftStick', action: 'A', modifiers: ['deadZone'] }] },
  });
  press({ LeftStickX: 0.36, LeftStickY: 0.48 });
  expect(xyOf('A')).toEqual([0.3, 0.4]);
});

test("the mappings of an action add up, before the action's own modifiers", () => {
  const mappings = ['Q', 'E'].map((key) => ({ key, action: 'A', modifiers: [{ scale: 0.3 }] }));
  const { press, xyOf } = mapperOf({ only: { mappings } }, { A: { modifiers: ['deadZone'] } });
  press({ Q: 1, E: 1 });
  expect(xyOf('A')).toEqual([0.5, 0]);
});

test('a higher context hides its keys from lower ones, and one that is added twice counts once', () => {
  const { mapper, press, xyOf } = mapperOf({
    low: {
      mappings: [
        { key: 'Q', action: 'Low' },
        { key: 'LeftStick', action: 'Stick' },
      ],
    },
    peer: { mappings: [{ key: 'Q', action: 'Peer' }] },
    high: {
      priority: 1,
      mappings: [
        { key: 'q', action: 'High' },
        { key: 'LeftStickX', action: 'Steer' },
      ],
    },
  });
  const down = { Q: 1, LeftStickX: 0.5, LeftStickY: 0.25 };
  const values = () => ['Low', 'Peer', 'High', 'Stick'].flatMap(xyOf);
  press(down);
  expect(values()).toEqual([0, 0, 0, 0, 1, 0, 0, 0.25]);
  mapper.setContexts(['low', 'peer', 'low']);
  press(down);
  expect(values()).toEqual([1, 0, 1, 0, 0, 0, 0.5, 0.25]);
});

test('an action is started once, triggered while down, and completed once', () => {
  const { mapper, press } = mapperOf({ only: { mappings: [{ key: 'Q', action: 'A' }] } });
  const phases = [0, 1, 1, 0, 0].map((Q) => {
    press({ Q });
    const { isStarted, isTriggered, isCompleted } = mapper.action('A');
    return [isStarted && 'S', isTriggered && 'T', isCompleted && 'C'].filter(Boolean).join('');
  });
  expect(phases).toEqual(['', 'ST', 'T', 'C', '']);
});
