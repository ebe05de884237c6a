import { expect, test } from 'vitest';
import { castRoles } from '../../../src/simulate/character/fallbacks.js';

const ROLES = [
  { id: 'idle', about: 'standing still', required: true, neighbors: ['pose'] },
  { id: 'pose', about: '' },
  { id: 'run.left', about: '', twin: 'run.right', neighbors: ['walk.left'] },
  { id: 'run.right', about: '', twin: 'run.left', neighbors: ['walk.right'] },
  { id: 'walk.left', about: '', twin: 'walk.right' },
  { id: 'walk.right', about: '', twin: 'walk.left' },
];

function cast(given, mirror = ({ name }) => ({ name: `${name} mirrored` })) {
  const clips = new Map(Object.entries({ idle: 'Idle', ...given }).map(([role, name]) => [role, { name }]));
  const casting = castRoles(ROLES, clips, mirror);
  return { ...casting, nameOf: (role) => casting.clips.get(role)?.name };
}

test('a twin goes before a neighbour', () => {
  const { nameOf, fallbacks } = cast({ 'run.right': 'Run_R', 'walk.left': 'Walk_L' });
  expect(nameOf('run.left')).toBe('Run_R mirrored');
  expect(fallbacks).toEqual([
    { role: 'pose', kind: 'omitted' },
    { role: 'run.left', kind: 'mirror', from: 'run.right', clip: 'Run_R' },
    { role: 'walk.right', kind: 'mirror', from: 'walk.left', clip: 'Walk_L' },
  ]);
});

test("a neighbour lends its own clip, or its twin's mirrored", () => {
  const { nameOf, fallbacks } = cast({ 'walk.left': 'Walk_L' });
  expect([nameOf('run.left'), nameOf('run.right')]).toEqual(['Walk_L', 'Walk_L mirrored']);
  expect(fallbacks).toContainEqual({ role: 'run.left', kind: 'neighbor', from: 'walk.left', clip: 'Walk_L' });
});

test('a clip that cannot be mirrored gives way to the next choice', () => {
  const { nameOf } = cast({ 'run.right': 'Run_R', 'walk.left': 'Walk_L' }, () => undefined);
  expect([nameOf('run.left'), nameOf('walk.right')]).toEqual(['Walk_L', undefined]);
});

test('a required role says what would fill it', () => {
  expect(() => castRoles(ROLES, new Map(), () => undefined)).toThrow(/"idle" \(standing still\), or one for "pose"/);
});
