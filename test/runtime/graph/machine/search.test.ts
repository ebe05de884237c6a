import { describe, expect, test } from 'vitest';
import { cachedPose } from '../../../../src/runtime/graph/cache.js';
import { mix } from '../../../../src/runtime/graph/nodes/blends.js';
import { namesOf, testGraph } from './support.js';

/** A started machine whose rules are all false until `go` is called. */
function machineOf(names, rows, table = {}) {
  const t = testGraph();
  let isOn = false;
  const states = Object.fromEntries([...names].map((name, i) => [name, t.play(i)]));
  const gated = rows.map((row) => ({ ...row, when: (m) => isOn && (row.when?.(m) ?? true) }));
  const m = t.machine(states, gated, table);
  t.g.start(m);
  const go = (ticks = 1) => {
    isOn = true;
    t.tick(ticks);
  };
  return { ...t, m, go, taken: () => m.rows.filter((row) => row.timesTaken > 0).map((row) => row.id) };
}

describe('choosing a transition', () => {
  test('the lowest priority wins, then table order', () => {
    const { m, go } = machineOf('ABCDE', [
      { from: 'A', to: 'B', priority: 2 },
      { from: 'A', to: 'C', priority: 0, when: () => false },
      { from: 'A', to: 'D' },
      { from: 'A', to: 'E', priority: 1 },
    ]);
    go();
    expect(m.current).toBe('D');
  });

  test('parallel rows bring their own blend and reason, and shared parts are plain values', () => {
    const slow = { duration: 0.5, shape: 'cubic' };
    const { go, events, taken, x } = machineOf('AB', [
      { from: 'A', to: 'B', duration: 0.1, when: () => false },
      { from: 'A', to: 'B', ...slow, why: 'second' },
    ]);
    go();
    expect(events('transition')).toMatchObject([
      { machine: 'm', from: 'A', to: 'B', rule: 'second', style: 'smooth', duration: 0.5 },
    ]);
    expect(x()).toBeCloseTo(0.104);
    expect(taken()).toEqual(['m/A>B#2']);
  });

  test('lists and aliases give a row for each source but the target', () => {
    const aliases = { Any: ['A', 'B', 'C'], Goal: ['C'] };
    const rows = [
      { from: 'Any', to: 'Goal' },
      { from: ['A', 'B'], to: 'B' },
    ];
    expect(machineOf('ABC', rows, { aliases }).m.rows.map((row) => row.id)).toEqual(['m/A>C', 'm/B>C', 'm/A>B']);
  });
});

describe('conduits', () => {
  const rows = (exit) => [
    { from: 'A', to: 'X', duration: 9, why: 'in' },
    { from: 'X', to: 'B', duration: 0.4, why: 'out', when: () => exit },
    { from: 'A', to: 'C', priority: 2 },
  ];

  test('the last row gives the blend, and each row on the way is counted', () => {
    const { go, events, taken } = machineOf('ABC', rows(true), { conduits: { X: {} } });
    go();
    expect(events('transition')).toMatchObject([{ from: 'A', to: 'B', duration: 0.4, rule: 'in; out' }]);
    expect(taken()).toEqual(['m/A>X', 'm/X>B']);
  });

  test.each([
    ['no exit holds', false, true],
    ['its own rule fails', true, false],
  ])('the search backs out when %s', (_, exit, entry) => {
    const { go, taken } = machineOf('ABC', rows(exit), { conduits: { X: { when: () => entry } } });
    go();
    expect(taken()).toEqual(['m/A>C']);
  });

  test('a ring of conduits is passed once, and never leads back to the source', () => {
    const ring = ['AX', 'XY', 'YX', 'YA', 'YB'].map(([from, to]) => ({ from, to }));
    const { go, taken } = machineOf('AB', ring, { conduits: { X: {}, Y: {} } });
    go();
    expect(taken()).toEqual(['m/A>X', 'm/X>Y', 'm/Y>B']);
  });

  test.each([
    [true, 'B', [1, 0]],
    [false, 'A', [0, 1]],
  ])('an entry conduit picks the first state (%s)', (holds, state, counts) => {
    const t = testGraph();
    const exits = [
      { from: 'In', to: 'B', when: () => holds },
      { from: 'In', to: 'A', priority: 2 },
    ];
    const m = t.machine({ A: t.play(0), B: t.play(1) }, exits, { entry: 'In', conduits: { In: {} } });
    t.g.start(m);
    expect([m.current, m.weightOf(state), m.rows.map((row) => row.timesTaken)]).toEqual([state, 1, counts]);
  });
});

describe('the limit', () => {
  const chain = (names) => [...names].slice(1).map((to, i) => ({ from: names[i], to }));

  test('three transitions fit in a tick without a report', () => {
    const { m, go, events } = machineOf('ABCD', chain('ABCD'));
    go();
    expect([m.current, events('warning')]).toEqual(['D', []]);
  });

  test('a cycle stops at three, and is reported once', () => {
    const { go, events, log } = machineOf('AB', chain('ABA'));
    go(3);
    expect(events('transition')).toHaveLength(3);
    expect(namesOf(log.filter((event) => event.type === 'warning'))).toEqual([
      expect.stringContaining('machine "m" took 3 transitions in one tick'),
    ]);
  });

  test('a machine can ask for one a tick', () => {
    const { go, log } = machineOf('ABCD', chain('ABCD'), { maxTransitionsPerTick: 1 });
    go(2);
    expect(namesOf(log)).toEqual(['m/A>B', 'm/B>C']);
  });
});

describe('queries', () => {
  test('weight is that of the last tick, and elapsed counts from entry', () => {
    const seen = [];
    const watch = (m) => seen.push([m.weight, m.hasFullWeight, m.elapsed]) < 0;
    machineOf('AB', [
      { from: 'A', to: 'B' },
      { from: 'B', to: 'A', when: watch },
    ]).go(3);
    expect(seen).toEqual([
      [0, false, 0],
      [0.5, false, 0.1],
      [1, true, 0.2],
    ]);
  });

  /** What a rule out of a state with this pose sees on the fourth tick. */
  function ask(poseOf, query, wrap = (_, m) => m) {
    const t = testGraph();
    let answer: unknown;
    const when = (m) => {
      answer = query(m);
      return false;
    };
    t.g.start(wrap(t, t.machine({ A: poseOf(t), B: t.play(0) }, [{ from: 'A', to: 'B', when }])));
    t.tick(4);
    return answer;
  }

  test('machine weight is the product of the weights above', () => {
    const query = (m) => [m.machineWeight, m.machineHasFullWeight];
    const still = (t) => t.play(0);
    expect(ask(still, query)).toEqual([1, true]);
    expect(ask(still, query, (t, m) => mix(t.g, t.play(0), m, 0.25))).toEqual([0.25, false]);
  });

  test.each([
    ['the heaviest player', (t) => mix(t.g, t.play(0), t.play(0, { duration: 2 }), 0.6), 1.7],
    ['clip seconds', (t) => t.play(0, { rateScale: 2 }), 0.4],
    [
      'no cached player',
      (t) => mix(t.g, t.play(0), cachedPose(t.g, 'c', t.play(0, { duration: 2 })).reader(), 0.9),
      0.7,
    ],
    ['no end to a loop', (t) => t.play(0, { loop: true }), Number.POSITIVE_INFINITY],
  ])('remaining takes %s', (_, poseOf, seconds) => {
    expect(ask(poseOf, (m) => m.remaining)).toBeCloseTo(seconds);
  });

  test.each([
    ['done', { when: (m) => m.done }, 10, 0.2],
    ['auto', { when: (m) => m.auto, duration: 0.3 }, 7, 0.3],
    ['auto, capped by the clip', { when: (m) => m.auto, duration: 0.75, maxClipShare: 1 / 3 }, 7, 1 / 3],
  ])('%s', (_, row, ticksBefore, duration) => {
    const { go, log } = machineOf('AB', [{ from: 'A', to: 'B', ...row }]);
    go(ticksBefore);
    expect(log).toEqual([]);
    go();
    expect(log).toMatchObject([{ to: 'B', duration }]);
  });

  test('a state that is entered again is not done from its last run', () => {
    const { go, log } = machineOf('AB', [
      { from: 'A', to: 'B', style: 'pop', when: (m) => m.done },
      { from: 'B', to: 'A', style: 'pop', when: (m) => m.done },
    ]);
    go(25);
    expect(namesOf(log)).toEqual(['m/A>B', 'm/B>A']);
  });
});

test.each([
  [[{ from: 'A', to: 'Bb' }], {}, 'machine "m": unknown state "Bb". Did you mean "B"?'],
  [[], { entry: 'Start' }, 'unknown entry "Start"'],
  [[], { conduits: { A: {} } }, '"A" names two things'],
  [[{ from: 'A', to: 'Both' }], { aliases: { Both: ['A', 'B'] } }, 'must hold one state'],
  [[{ from: 'In', to: 'A' }], { entry: 'In', conduits: { In: {} } }, 'needs a way out that has no rule'],
  [[{ from: 'A', to: 'A' }], {}, 'takes two instances'],
  [[{ from: 'A', to: 'B', duration: -1 }], {}, 'A>B lasts -1 s'],
  [[{ from: 'A', to: 'B', style: 'inertial' }], {}, 'transition "m/A>B" is inertial, but'],
])('a faulty table is refused at load (%#)', (rows, table, message) => {
  expect(() => machineOf('AB', rows, table)).toThrow(message);
});

test('machines need their own names, and states of one kind', () => {
  const t = testGraph();
  expect(() => t.machine({ A: t.play(0), B: t.play(0, { additive: 'local' }) }, [])).toThrow(/additive/);
  t.machine({ A: t.play(0) }, []);
  expect(() => t.machine({ A: t.play(0) }, [])).toThrow('another machine of that name');
});
