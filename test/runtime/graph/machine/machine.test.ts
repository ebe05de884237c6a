import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inertialization } from '../../../../src/runtime/graph/inertialization.js';
import { TRANSITION_STYLES } from '../../../../src/runtime/graph/machine/transition.js';
import { mix } from '../../../../src/runtime/graph/nodes/blends.js';
import { player } from '../../../../src/runtime/graph/nodes/player.js';
import { profileOf } from '../../../../src/runtime/pose/masks.js';
import { compiledClip, treeOf } from '../../../support/runtime.js';
import { namesOf, notifyAt, onRequest, testGraph } from './support.js';

/** A started machine under an inertialization node. `go` asks for a state and ticks. */
function steered(statesOf, blendOf, tableOf = (_) => ({}), t = testGraph()) {
  const states = statesOf(t);
  const { wanted, rows } = onRequest(Object.keys(states), blendOf);
  const m = t.machine(states, rows, tableOf(t));
  t.g.start(inertialization(t.g, m));
  const go = (state, ticks = 1, dt = 0.1) => {
    wanted.state = state;
    t.tick(ticks, dt);
  };
  return { ...t, m, go, states, weights: () => m.states.map((state) => m.weightOf(state)) };
}

const near = (values) => values.map((value) => expect.closeTo(value, 5));
const threeStills = (t) => ({ A: t.play(0), B: t.play(10), C: t.play(100) });

describe('styles', () => {
  // A moves at 1 m/s and stands at 0.2 when it is left. Its notify is due a tick later.
  const states = (t) => ({ A: t.spy(t.play([0, 1], { events: [notifyAt('step', 0.25)] })), B: t.play(10) });

  test.each([
    ['pop', 10, 0, []],
    ['smooth', 0.3 * 0.5 + 5, 1, ['step']],
    ['frozen', 0.2 * 0.5 + 5, 1, []],
  ])('%s', (style, x, evaluations, notifies) => {
    const t = steered(states, () => ({ style }));
    t.go('A', 2);
    t.states.A.evaluations = 0;
    t.go('B');
    expect([t.x(), t.states.A.evaluations, namesOf(t.events('notify'))]).toEqual([
      expect.closeTo(x),
      evaluations,
      notifies,
    ]);
    t.go('B');
    expect([t.x(), t.states.A.evaluations]).toEqual([10, evaluations]);
  });

  test('inertial cuts the source off and fades the jump', () => {
    const t = steered(threeStills, () => ({ style: 'inertial' }));
    t.go('A', 2);
    t.go('B');
    expect([t.x(), ...t.weights()]).toEqual(near([5, 0, 1, 0]));
  });

  test('a machine inside a frozen source takes no transitions', () => {
    let isDue = false;
    const inner = (t) =>
      t.machine({ X: t.play(0), Y: t.play(1) }, [{ from: 'X', to: 'Y', when: () => isDue }], { name: 'in' });
    const t = steered(
      (t) => ({ A: inner(t), B: t.play(10) }),
      () => ({ style: 'frozen', duration: 1 }),
    );
    isDue = true;
    t.go('B', 2);
    expect(t.states.A.current).toBe('X');
    t.go('A');
    expect(t.states.A.current).toBe('Y');
  });

  test('a profile hurries its joints, and curves keep the plain weight', () => {
    const t = steered(
      (t) => ({ A: t.play(0), B: t.play(1, { curves: { C: 1 } }) }),
      () => ({ profile: 'Feet' }),
      (t) => ({ profiles: { Feet: profileOf(t.g.arena, [{ joint: 2, factor: 2 }]) } }),
    );
    t.go('B');
    expect([t.x(1), t.x(2), t.g.curve('C')()]).toEqual(near([0.5, 0.8, 0.5]));
  });

  test('a machine blends poses that hold only curves', () => {
    const tree = treeOf([]);
    const offset = (t, Offset) => player(t.g, compiledClip(tree, {}, { curves: { Offset } }));
    const states = (t) => ({ Far: offset(t, -3), Near: offset(t, -2) });
    const t = steered(states, () => ({ duration: 1, shape: 'Camera1' }), undefined, testGraph({}, tree));
    t.go('Near', 3);
    expect(t.g.curve('Offset')()).toBeCloseTo(-2.75);
  });
});

describe('interruption', () => {
  test('fades stack, and a finished one drops itself', () => {
    const t = steered(threeStills, (to) => ({ duration: to === 'B' ? 0.4 : 1 }));
    t.go('B');
    t.go('C');
    expect([t.x(), ...t.weights()]).toEqual(near([14.5, 0.45, 0.45, 0.1]));
    t.go('C', 2);
    expect([t.x(), ...t.weights()]).toEqual(near([37, 0, 0.7, 0.3]));
  });

  test('a finished fade drops the older ones too', () => {
    const t = steered(threeStills, (to) => ({ duration: to === 'B' ? 1 : 0.2 }));
    t.go('B');
    t.go('C', 2);
    expect([t.x(), ...t.weights()]).toEqual([100, 0, 0, 1]);
  });

  test('a state that still has weight keeps its clock, and comes back sooner', () => {
    const t = steered(
      (t) => ({ A: t.spy(t.play([0, 1])), B: t.play(10) }),
      () => ({ duration: 1 }),
    );
    t.go('B', 4);
    t.go('A');
    expect(t.events('transition')[0].duration).toBeCloseTo(0.4);
    // The older fade is at 0.5 and the newer at 0.25. A is twice in the stack, and is played once.
    expect([t.x(), ...t.weights()]).toEqual(near([0.625 * 0.5 + 3.75, 0.625, 0.375]));
    expect([t.states.A.updates.length, t.states.A.evaluations]).toEqual([6, 6]);
  });

  test('a state with no weight starts over', () => {
    const t = steered(
      (t) => ({ A: t.play([0, 1]), B: t.play(10) }),
      () => ({ duration: 0 }),
    );
    t.go('A', 5);
    t.go('B');
    t.go('A');
    expect(t.x()).toBeCloseTo(0.1);
  });

  test('a state with two instances re-enters itself while the first plays on', () => {
    const t = testGraph();
    const setups = [];
    const Pivot = [0, 1].map((i) => ({ pose: t.play([0, 1]), onSetup: () => setups.push(i) }));
    const m = t.machine({ Pivot }, [{ from: 'Pivot', to: 'Pivot', duration: 0.4, when: (m) => m.elapsed > 0.45 }]);
    t.g.start(m);
    t.tick(6);
    expect([t.x(), m.weightOf('Pivot')]).toEqual(near([0.75 * 0.6 + 0.25 * 0.1, 1]));
    t.tick(5);
    expect(setups).toEqual([0, 1, 0]);
  });

  test('weights sum to 1 and give the pose, and notify states end, whatever cuts in', () => {
    const blend = fc.record({
      style: fc.constantFrom(...TRANSITION_STYLES.filter((style) => style !== 'inertial')),
      duration: fc.constantFrom(0, 0.05, 0.3, 2),
      shape: fc.constantFrom('linear', 'cubic', 'SwitchIn', 'SwitchOut', 'expIn'),
    });
    const step = fc.tuple(fc.constantFrom('A', 'B', 'C', 'D'), fc.constantFrom(1 / 120, 1 / 30, 0.25));
    const property = fc.property(
      fc.record({ A: blend, B: blend, C: blend, D: blend }),
      fc.array(step, { minLength: 40, maxLength: 80 }),
      (blends, steps) => {
        const spanned = (t, x) => t.play(x, { loop: true, events: [notifyAt(`span${x}`, 0.02, 0.6)] });
        const states = (t) => ({ D: t.play(0), A: spanned(t, 1), B: spanned(t, 2), C: spanned(t, 3) });
        const t = steered(states, (to) => blends[to]);
        for (const [state, dt] of steps) {
          t.go(state, 1, dt);
          expect(t.weights().reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 9);
          expect(t.x()).toBeCloseTo(
            t.weights().reduce((sum, weight, x) => sum + weight * x, 0),
            3,
          );
        }
        t.go('D', 3, 1);
        for (const x of [1, 2, 3]) {
          const phases = t.log.filter((event) => event.name === `span${x}`).map((event) => event.type);
          expect(phases.join('')).toMatch(/^(beginend)*$/);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('events and callbacks', () => {
  const loud = (t, name) => ({
    pose: t.play(0),
    raises: `+${name}`,
    raisesOnLeave: `-${name}`,
    raisesOnBlended: `=${name}`,
  });
  const loudStates = (t) => ({ A: loud(t, 'A'), B: loud(t, 'B'), C: loud(t, 'C') });
  const loudRow = (to) => ({ raises: `start ${to}`, raisesOnEnd: `end ${to}`, raisesOnInterrupt: `cut ${to}` });

  test('the six kinds come in order, and an interrupted fade does not end', () => {
    const t = steered(loudStates, loudRow);
    t.go('B');
    expect(namesOf(t.events())).toEqual(['-A', 'start B', '+B']);
    t.go('C');
    expect(namesOf(t.events())).toEqual(['cut B', '-B', 'start C', '+C']);
    t.go('C');
    expect(namesOf(t.events())).toEqual(['end C', '=C']);
  });

  test('a pop starts and ends at once', () => {
    const t = steered(loudStates, (to) => ({ ...loudRow(to), style: 'pop' }));
    t.go('B');
    expect(namesOf(t.events())).toEqual(['-A', 'start B', '+B', 'end B', '=B']);
  });

  test('a flag that an event sets is seen on the next tick', () => {
    const t = testGraph();
    let flag = false;
    t.g.events.on('+B', () => {
      flag = true;
    });
    const m = t.machine(loudStates(t), [
      { from: 'A', to: 'B', when: (m) => m.elapsed > 0 },
      { from: 'B', to: 'C', when: () => flag },
    ]);
    t.g.start(m);
    t.tick(2);
    expect(m.current).toBe('B');
    t.tick();
    expect(m.current).toBe('C');
  });

  test('setup runs only on a fresh entry, and update on the entry tick too', () => {
    const calls = [];
    const B = {
      onEnter: () => calls.push('enter'),
      onSetup: () => calls.push('setup'),
      onUpdate: (dt, isCurrent) => calls.push(`${dt} ${isCurrent}`),
      onLeave: () => calls.push('leave'),
    };
    const t = steered(
      (t) => ({ A: t.play(0), B: { pose: t.play(1), ...B } }),
      () => ({ duration: 1 }),
    );
    t.go('B', 1, 0.5);
    t.go('A');
    t.go('B');
    expect(calls).toEqual(['enter', 'setup', '0.5 true', 'leave', '0.1 false', 'enter', '0.1 true']);
  });

  test('the current state updates last, whatever its place in the table', () => {
    const order = [];
    const noting = (t, name) => ({ pose: t.play(0), onUpdate: () => order.push(name) });
    const t = steered(
      (t) => ({ A: noting(t, 'A'), B: noting(t, 'B') }),
      () => ({ duration: 1 }),
    );
    t.go('B', 5);
    t.go('A');
    expect(order.slice(-4)).toEqual(['A', 'B', 'B', 'A']);
  });

  /** A machine that heads from A for C, and is relevant while `shown.alpha` is 1. */
  function hidden(table) {
    const t = testGraph();
    const shown = { alpha: 0 };
    const rows = ['AB', 'BC'].map(([from, to]) => ({ from, to, ...loudRow(to), duration: 0.4 }));
    const m = t.machine(loudStates(t), rows, table);
    t.g.start(mix(t.g, t.play(0), m, () => shown.alpha));
    shown.alpha = 1;
    t.tick();
    return { ...t, m, shown };
  }

  test('a first update is instant and quiet but for the last entry, and still counts', () => {
    const { m, log } = hidden({});
    expect([namesOf(log), m.weightOf('C'), m.rows.map((row) => row.timesTaken)]).toEqual([['+C'], 1, [1, 1]]);
  });

  test('a machine can keep its blends on the first update', () => {
    const { m, events } = hidden({ blendsOnFirstUpdate: true });
    expect(m.states.map((state) => m.weightOf(state))).toEqual(near([0.5625, 0.1875, 0.25]));
    expect(namesOf(events()).filter((name) => name.startsWith('+'))).toEqual(['+A', '+B', '+C']);
  });

  test('a machine that skips a tick restarts from its entry', () => {
    const { m, shown, tick } = hidden({});
    tick();
    expect([m.isRelevant, m.weight, m.rows[0].timesTaken]).toEqual([true, 1, 1]);
    shown.alpha = 0;
    tick();
    expect([m.isRelevant, m.weight]).toEqual([false, 0]);
    shown.alpha = 1;
    tick();
    expect(m.rows[0].timesTaken).toBe(2);
  });
});
