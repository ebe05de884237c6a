import { expect, test } from 'vitest';
import { InputError } from '../../../../src/errors.js';
import { transitionOverrideSchema } from '../../../../src/runtime/graph/machine/transition.js';
import { profileOf } from '../../../../src/runtime/pose/masks.js';
import { testGraph } from './support.js';

function overridden(overrides) {
  const t = testGraph(overrides);
  const when = () => t.g.tickIndex > 0;
  const m = t.machine(
    { Idle: t.play(0), Run: t.play(0), Jump: t.play(1), Fall: t.play(1) },
    [
      { from: 'Ground', to: 'Air', when },
      { from: 'Air', to: 'Jump', duration: 0.1 },
      { from: 'Fall', to: 'Idle', duration: 0.3, profile: 'QuickFeet', maxClipShare: 0.1 },
      { from: 'Fall', to: 'Idle', style: 'pop' },
      { from: 'Fall', to: 'Run', duration: 0 },
    ],
    {
      name: 'movement',
      aliases: { Ground: ['Idle', 'Run'] },
      conduits: { Air: {} },
      profiles: { QuickFeet: profileOf(t.g.arena, [{ joint: 2, factor: 2 }]) },
    },
  );
  t.g.start(m);
  const routes = (from, to) => m.routes.filter((route) => route.from === from && route.to === to);
  return { ...t, routes, blends: (from, to) => routes(from, to).map((route) => `${route.style} ${route.duration}`) };
}

test('a pair behind an alias and a conduit takes its override, and no other does', () => {
  const blend = { style: 'frozen', duration: 0.4, shape: 'lin 0:0, 1:0.5, 4:1', profile: 'QuickFeet' };
  const t = overridden({ 'movement/Idle>Jump': blend });
  t.tick();
  expect(t.events('transition')).toMatchObject([{ style: 'frozen', duration: 0.4 }]);
  expect([t.x(1), t.x(2)]).toEqual([expect.closeTo(0.5), expect.closeTo(0.8)]);
  expect(t.blends('Run', 'Jump')).toEqual(['smooth 0.1']);
});

test.each(['Ground', 'Air'])('a key that names %s covers all its pairs, and an exact one goes on top', (source) => {
  const t = overridden({
    'movement/Run>Jump': { duration: 0.5 },
    [`movement/${source}>Jump`]: { style: 'frozen', duration: 1 },
  });
  expect([...t.blends('Idle', 'Jump'), ...t.blends('Run', 'Jump')]).toEqual(['frozen 1', 'frozen 0.5']);
});

test.each([
  [{ duration: 0.6 }, ['smooth 0.6', 'smooth 0.6']],
  [{ style: 'frozen' }, ['frozen 0.3', 'frozen 0.2']],
  [{ style: 'pop' }, ['pop 0', 'pop 0']],
  [{ duration: 0 }, ['pop 0', 'pop 0']],
])('%o reaches every parallel row', (override, blends) => {
  expect(overridden({ 'movement/Fall>Idle': override }).blends('Fall', 'Idle')).toEqual(blends);
});

test('a profile can be taken away, and a duration that is given is not capped', () => {
  const [route] = overridden({ 'movement/Fall>Idle': { profile: null, duration: 1 } }).routes('Fall', 'Idle');
  expect([route.profile, route.maxClipShare]).toEqual([undefined, undefined]);
});

test.each([
  ['movement/Idle>Jmup', {}, 'there is no such transition. Did you mean "movement/Idle>Jump"?'],
  ['movment/Run>Jump', {}, 'Did you mean "movement/Run>Jump"?'],
  ['Fall>Run', {}, 'Did you mean "movement/Fall>Run"?'],
  ['movement', {}, 'Name the machine and both states, as in "movement/Idle>Jump".'],
  ['movement/Idle>Jump', { shape: 'Cubic' }, 'unknown shape "Cubic". Did you mean "cubic"?'],
  ['movement/Idle>Jump', { profile: 'QuickFoot' }, 'Did you mean "QuickFeet"?'],
  ['movement/Idle>Jump', { style: 'inertial' }, 'no inertialization node above it'],
  ['movement/Idle>Jump', { style: 'pop', duration: 1 }, 'a pop takes no time'],
  ['movement/Fall>Run', { shape: 'cubic' }, 'the style is "pop", which has no shape'],
])('%s with %o is refused', (key, override, message) => {
  const load = () => overridden({ [key]: override });
  expect(load).toThrow(InputError);
  expect(load).toThrow(`transitions["${key}"]`);
  expect(load).toThrow(message);
});

test('the schema takes the four fields and nothing else', () => {
  const isValid = (value) => transitionOverrideSchema.safeParse(value).success;
  expect(isValid({ style: 'frozen', duration: 0.2, shape: 'cubic', profile: null })).toBe(true);
  expect([{ style: 'fade' }, { duration: -1 }, { length: 1 }].map(isValid)).toEqual([false, false, false]);
});
