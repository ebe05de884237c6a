import { Graph } from '../../../../src/runtime/graph/graph.js';
import { stateMachine } from '../../../../src/runtime/graph/machine/machine.js';
import { player } from '../../../../src/runtime/graph/nodes/player.js';
import { createPoseArena } from '../../../../src/runtime/pose/arena.js';
import { chainOf, compiledClip, jointOf } from '../../../support/runtime.js';

/** A graph on three joints, whose poses are told apart by the x of joint 1. */
export function testGraph(transitions = {}, tree = chainOf(3)) {
  const g = new Graph(createPoseArena(tree), { transitions });
  const clip = (x, fields = {}) => compiledClip(tree, { '1.x': [x].flat(), '2.x': [x].flat() }, fields);
  const log = [];
  return {
    g,
    clip,
    /** Every event since the start. */
    log,
    /** Holds one x, or goes through a list of them in a second. */
    play: (x, fields = {}) => player(g, clip(x, fields)),
    x: (joint = 1) => jointOf(g.pose, joint).translation[0],
    machine: (states, rows, table = {}) =>
      stateMachine(g, {
        name: 'm',
        entry: Object.keys(states)[0],
        states,
        transitions: rows.map((row) => ({ why: 'asked', ...row })),
        ...table,
      }),
    tick(count = 1, dt = 0.1) {
      for (let i = 0; i < count; i++) {
        g.tick(dt);
        for (let k = 0; k < g.events.count; k++) log.push({ ...g.events.at(k) });
      }
    },
    /** The last tick's events of one type. */
    events: (type = 'event') =>
      Array.from({ length: g.events.count }, (_, i) => ({ ...g.events.at(i) })).filter((event) => event.type === type),
    /** A node that records what is asked of it. */
    spy(source = player(g, clip(0))) {
      const spy = {
        children: [source],
        resets: 0,
        updates: [],
        evaluations: 0,
        reset() {
          spy.resets++;
          source.reset();
        },
        update(weight, dt) {
          spy.updates.push({ weight, dt });
          source.update(weight, dt);
        },
        evaluate(out) {
          spy.evaluations++;
          source.evaluate(out);
        },
      };
      return spy;
    },
  };
}

/** Rows from every state to every other, taken when `wanted.state` names the target. */
export function onRequest(names, blendOf = (_to) => ({})) {
  const wanted = { state: names[0] };
  const rows = names.map((to) => ({ from: names, to, when: () => wanted.state === to, ...blendOf(to) }));
  return { wanted, rows };
}

export const namesOf = (events) => events.map((event) => event.name);
export const notifyAt = (name, time, duration = 0) => ({ name, time, duration });
