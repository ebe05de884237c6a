import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package-root.js';
import { compareWithBaseline } from '../../src/validate/baseline.js';
import { readBaseline, writeBaseline } from '../../src/validate/baseline-file.js';
import { scratchFolder } from '../support/cli.js';

const SEAM = {
  rule: 'seam',
  severity: 'warning',
  file: 'a.glb',
  clip: 'Jog',
  bone: 'foot_l',
  item: null,
  time: 1,
  value: 0.02,
  limit: 0.01,
  unit: 'm',
};
const finding = (changes = {}) => ({ ...SEAM, ...changes });
const covering = (files) => ({ files, isUnfiltered: true, wasSought: () => true });
const compare = (baseline, findings, files = ['a.glb'], path = 'known.json') =>
  compareWithBaseline(path, baseline, findings, covering(files));
const baselineOf = (findings, files?, path?) => compare({ files: new Map() }, findings, files, path).updated;

test.each([
  ['a small change of value and time', { value: 0.023, time: 0.9 }, true],
  ['an improvement', { value: 0.011, severity: 'note' }, true],
  ['another bone becoming the worst', { bone: 'ball_l', value: 0.021 }, true],
  ['a much larger value', { value: 0.03 }, false],
  ['a higher severity', { severity: 'error' }, false],
  ['another bone with a much larger value', { bone: 'head', value: 0.04 }, false],
  ['another clip', { clip: 'Walk' }, false],
  ['another rule', { rule: 'pop' }, false],
  ['another curve', { item: 'Distance' }, false],
])('after %s (%j), a finding is hidden: %s', (_, changes, isHidden) => {
  expect(compare(baselineOf([finding()]), [finding(changes)]).shown).toHaveLength(isHidden ? 0 : 1);
});

test('a value under a least limit is worse when it falls', () => {
  const known = baselineOf([finding({ value: 1, limit: 2 })]);
  expect([1.8, 0.2].map((value) => compare(known, [finding({ value, limit: 2 })]).worse)).toEqual([0, 1]);
});

test('an entry hides one finding, and the new one is the one shown', () => {
  const added = finding({ bone: 'foot_r' });
  expect(compare(baselineOf([finding()]), [added, finding()]).shown).toEqual([added]);
});

test('drift leaves an entry as it is, and a real improvement tightens it', () => {
  const valueAfter = (value) =>
    compare(baselineOf([finding()]), [finding({ value })]).updated.files.get('a.glb')[0].value;
  expect([0.022, 0.012].map(valueAfter)).toEqual([0.02, 0.012]);
});

test("a subset keeps the others' entries, and a whole run drops those of deleted files", () => {
  const folder = scratchFolder();
  const [path, a, b, deleted] = ['known.json', 'a.glb', 'b.glb', 'c.glb'].map((name) => join(folder, name));
  for (const file of [a, b]) writeFileSync(file, '');
  const known = baselineOf(
    [a, b, deleted].map((file) => finding({ file })),
    [a, b, deleted],
    path,
  );
  const sizes = ({ updated, gone }) => [gone, [...updated.files].map(([file, entries]) => `${file}:${entries.length}`)];
  expect(sizes(compare(known, [], [a], path))).toEqual([1, ['a.glb:0', 'b.glb:1', 'c.glb:1']]);
  expect(sizes(compare(known, [finding({ file: b })], [a, b], path))).toEqual([2, ['a.glb:0', 'b.glb:1']]);
});

test('the file is the same in any order, relative to itself, and fits its schema', () => {
  const folder = scratchFolder();
  const path = join(folder, 'ci/known.json');
  const files = [join(folder, 'b.glb'), join(folder, 'a.glb')];
  const findings = ['Walk', 'Jog "x"\n'].flatMap((clip) => files.map((file) => finding({ file, clip })));
  const textOf = (...args) => {
    writeBaseline(path, baselineOf(...args, path));
    return readFileSync(path, 'utf8');
  };
  const text = textOf(findings, files);
  expect(textOf(findings.toReversed(), files.toReversed())).toBe(text);
  expect(Object.keys(JSON.parse(text).files)).toEqual(['../a.glb', '../b.glb']);
  expect(text.split('\n').filter((line) => line.includes('"rule"'))).toHaveLength(4);
  const schema = JSON.parse(readFileSync(packagePath('schemas/baseline.schema.json'), 'utf8'));
  expect(new Ajv({ strict: false }).validate(schema, JSON.parse(text))).toBe(true);
  expect(compare(readBaseline(path), findings, files, path)).toMatchObject({ shown: [], gone: 0 });
});
