import { expect, test } from 'vitest';
import { fingerprint, isSameMotion } from '../../src/analysis/fingerprint.js';
import { assetOf, FREE_FEET, frames, motionOf } from '../support/assets.js';

const printOf = (keys) => fingerprint(motionOf(assetOf(FREE_FEET, keys), undefined, { fps: 30 }), ['root', 'foot_l']);
const swing = frames(2, Math.sin);
const original = printOf({ 'foot_l.z': swing, 'root.yaw': frames(2, () => 0) });

test('survives rounding and dropped constant keys', () => {
  expect(isSameMotion(original, printOf({ 'foot_l.z': swing.map((z) => Math.round(z * 1e4) / 1e4) }))).toBe(true);
});

test.each([
  ['one key moved by 2 cm', { 'foot_l.z': swing.with(20, swing[20] + 0.02) }],
  ['a turn of 2 degrees', { 'foot_l.z': swing, 'root.yaw': frames(2, (time) => time) }],
  ['a frame less', { 'foot_l.z': swing.slice(0, -1) }],
])('notices %s', (_, keys) => {
  expect(isSameMotion(original, printOf(keys))).toBe(false);
});
