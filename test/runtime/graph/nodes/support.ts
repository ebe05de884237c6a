import { expect } from 'vitest';
import { Graph, player } from '../../../../src/runtime/graph/index.js';
import { createPoseArena } from '../../../../src/runtime/pose/arena.js';
import { chainOf, compiledClip, jointOf } from '../../../support/runtime.js';

/** A graph over a chain of three joints. Tests mostly watch the x of joint 1. */
export function bench() {
  const tree = chainOf(3);
  const g = new Graph(createPoseArena(tree));
  const clip = (keys = {}, fields = {}) => compiledClip(tree, keys, fields);
  const listed = (list) => Array.from({ length: list.count }, (_, i) => ({ ...list.at(i) }));
  return {
    g,
    clip,
    /** A clip whose x is its time. */
    timer: (fields = {}) => clip({ '1.x': [0, fields.duration ?? 1] }, fields),
    still: (x, fields = {}) => player(g, clip({ '1.x': [x] }, fields)),
    x: () => jointOf(g.pose, 1).translation[0],
    joint: (index) => jointOf(g.pose, index),
    curve: (name) => (g.pose.present[g.arena.curveSlot(name)] ? g.curve(name)() : undefined),
    playing: () => listed(g.playing),
    events: () => listed(g.events),
    /** Ticks, and gives the events as "type name". */
    step(dt) {
      g.tick(dt);
      return listed(g.events).map(({ type, name }) => `${type} ${name}`);
    },
  };
}

export const near = (values) => values.map((value) => expect.closeTo(value, 4));
export const feet = (...times) => times.map((time, i) => ({ name: i % 2 ? 'Right' : 'Left', time }));
export const notify = (name, time, duration = 0, data?) => ({ name, time, duration, data });
export const SEEDED = { seed: 7, numRuns: 60 };
