import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createControls } from '../../src/runtime/input/controls.js';
import { createRuntime } from '../../src/simulate/driver.js';
import { randomInput } from '../support/character.js';
import { characterWith, sampleCharacter } from '../support/simulate.js';

const sample = await sampleCharacter();
const CHARACTERS = {
  sample,
  'small, sluggish': {
    ...sample,
    settings: { size: 0.5, movementModel: 'Sluggish', runSpeed: 3.75, gravity: 9.8, terminalSpeed: 40 },
  },
  'two-clip': await characterWith({
    clips: Object.fromEntries(['stand.idle', 'stand.walk.forward'].map((role) => [role, sample.clips.get(role).name])),
  }),
};
const RELEASED = { moveForward: 0, moveRight: 0, sprint: false, walk: false, crouch: false, aim: false, jump: false };

/** What is wrong after a tick, if anything. An `expect` for each number would take most of the test's time. */
function faultOf({ probes, graph, model, placement, ikShortfallMeters }) {
  const probe = probes.find(({ read }) => typeof read() === 'number' && !Number.isFinite(read()));
  if (probe) return `${probe.name} is ${probe.read()}`;
  const numbers = {
    pose: graph.pose.joints,
    curves: graph.pose.curves,
    model: model.joints,
    placement: [...placement.origin, placement.yawDegrees, placement.speed, ikShortfallMeters],
  };
  for (const [name, values] of Object.entries(numbers)) if (!values.every(Number.isFinite)) return `${name} not finite`;

  for (const machine of graph.machines.filter(({ isRelevant }) => isRelevant)) {
    const weights = machine.states.map((state) => machine.weightOf(state));
    const total = weights.reduce((sum, weight) => sum + weight);
    if (!(Math.abs(total - 1) < 1e-6) || Math.min(...weights) < 0) return `${machine.name} has weights ${weights}`;
  }
  for (let i = 0; i < graph.events.count; i++)
    if (graph.events.at(i).type === 'warning') return graph.events.at(i).name;
  return undefined;
}

function play(character, fps, height) {
  const controls = createControls();
  const runtime = createRuntime(character, { start: { position: [0, height, 0], yawDegrees: 0 } }, controls);
  const read = (name) => runtime.probes.find((probe) => probe.name === name).read();
  let time = 0;

  /** With no seconds, a tick of no time. */
  function run(seconds, changes) {
    Object.assign(controls, changes);
    const dt = seconds === 0 ? 0 : 1 / fps;
    for (let tick = 0; tick < Math.max(1, seconds * fps); tick++) {
      runtime.tick(controls, dt);
      time += dt;
      const fault = faultOf(runtime);
      if (fault) throw new Error(`At ${time.toFixed(3)} s in ${read('state')}: ${fault}`);
    }
  }
  return { runtime, read, run };
}

test.each([
  ['sample', 10],
  ['sample', 30],
  ['sample', 60],
  ['sample', 144],
  ['small, sluggish', 30],
  ['two-clip', 30],
])('the %s character keeps sound values and is never stuck under random input at %i Hz', (kind, fps) => {
  const property = fc.property(fc.constantFrom(0, 0, 3, 40), randomInput(60), (height, input) => {
    const { runtime, read, run } = play(CHARACTERS[kind], fps, height);
    for (const { changes, seconds } of input) run(seconds, changes);

    run(7, RELEASED);
    expect([read('state'), read('stance'), runtime.placement.speed]).toEqual(['NotMoving', 'Standing', 0]);
    const fading = runtime.graph.machines.filter((m) => m.isRelevant && m.weightOf(m.current) < 1 - 1e-6);
    expect(fading.map(({ name }) => name)).toEqual([]);

    run(2, { moveForward: 1 });
    expect([read('state'), runtime.placement.speed]).toEqual(['Moving', expect.closeTo(3.75, 6)]);
  });
  fc.assert(property, { seed: fps, numRuns: 3, endOnFailure: true });
});
