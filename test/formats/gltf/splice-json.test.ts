import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spliceJson } from '../../../src/formats/gltf/splice-json.js';

const splice = (text, change) => {
  const before = JSON.parse(text.replace(/^\uFEFF/, ''));
  return spliceJson(text, before, change(before));
};

const ODD_VALUES = [
  '1.0',
  '-0.0',
  '1E-7',
  '12345678901234567891',
  '"\\u00e9\\/"',
  '"]}\\",\\\\"',
  'null',
  '[ ]',
  '{ }',
];
const KEYS = ['a', 'b', '2', '1', '__proto__', 'é \\"'];
const space = fc.constantFrom('', ' ', '\n  ', '\r\n\t');

/** JSON text as no printer would write it, repeated keys included. */
const { object } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 4 }, fc.constantFrom(...ODD_VALUES), tie('object'), tie('list')),
  list: fc.tuple(fc.array(tie('value'), { maxLength: 3 }), space).map(([items, s]) => `[${s}${items.join(`${s},`)}]`),
  object: fc
    .tuple(fc.array(fc.tuple(fc.constantFrom(...KEYS), tie('value')), { maxLength: 4 }), space)
    .map(([members, s]) => `{${s}${members.map(([key, value]) => `"${key}"${s}:${s}${value}`).join(`,${s}`)}${s}}`),
}));
const runs = { seed: 1, numRuns: 2000 };

test('the result parses to the target', () => {
  fc.assert(
    fc.property(object, object, (text, target) => {
      const normal = JSON.parse(target, (_, value) => (value === 0 ? 0 : value));
      expect(
        JSON.parse(
          splice(text, () => normal),
          (_, value) => (value === 0 ? 0 : value),
        ),
      ).toEqual(normal);
    }),
    runs,
  );
});

test('an equal value leaves the text alone', () => {
  fc.assert(
    fc.property(object, (text) => splice(text, () => JSON.parse(text)) === text),
    runs,
  );
});

test('the text around a change is kept', () => {
  fc.assert(
    fc.property(object, object, space, (left, right, s) => {
      const around = (value) => `{${s}"9":${left},"list":[${right},{"x":${value},"1":1.50}],"0":${right}${s}}`;
      const change = (json) => ({ ...structuredClone(json), list: [json.list[0], { ...json.list[1], x: 2 }] });
      expect(splice(around('1.0'), change)).toBe(around('2'));
    }),
    { ...runs, numRuns: 300 },
  );
});

test('additions follow the layout of the file', () => {
  const add = (json) => ({ ...json, b: { c: [1, 2] } });
  expect(splice('{"a":1.0}', add)).toBe('{"a":1.0,"b":{"c":[1,2]}}');
  expect(splice('\uFEFF{\r\n\t"a": 1.0\r\n}\r\n', add)).toBe(
    '\uFEFF{\r\n\t"a": 1.0,\r\n\t"b": {\r\n\t\t"c": [1,2]\r\n\t}\r\n}\r\n',
  );
});

test('a removed member takes one comma with it', () => {
  const text = '{ "a": 1.0, "b": 2.0, "c": 3.0 }';
  expect(splice(text, (json) => ({ ...json, a: undefined }))).toBe('{ "b": 2.0, "c": 3.0 }');
  expect(splice(text, ({ a }) => ({ a }))).toBe('{ "a": 1.0 }');
});
