import { createControls } from '../../src/runtime/input/controls.js';
import { createRuntime } from '../../src/simulate/driver.js';

/** What is wrong after a tick, if anything. An `expect` for each number would take most of the test's time. */
function faultOf({ probes, graph, model, placement, ikShortfallMeters }) {
  const probe = probes.find(({ read }) => typeof read() === 'number' && !Number.isFinite(read()));
  if (probe) return `${probe.name} is ${probe.read()}`;
  const numbers = {
    pose: graph.pose.joints,
    curves: graph.pose.curves.subarray(0, graph.arena.curveNames.length),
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

/** `check(runtime, time)` gives a further fault, if there is one. */
export function play(character, fps, position, { recording = {}, check = () => undefined } = {}) {
  const controls = createControls();
  const runtime = createRuntime(character, { ...recording, start: { position, yawDegrees: 0 } }, controls);
  const read = (name) => runtime.probes.find((probe) => probe.name === name).read();
  let time = 0;

  /** With no seconds, a tick of no time. */
  function run(seconds, { montage, ...changes }) {
    if (montage) runtime.graph.montages.play(montage);
    Object.assign(controls, changes);
    const dt = seconds === 0 ? 0 : 1 / fps;
    for (let tick = 0; tick < Math.max(1, seconds * fps); tick++) {
      runtime.tick(controls, dt);
      time += dt;
      const fault = faultOf(runtime) ?? check(runtime, time);
      if (fault) throw new Error(`At ${time.toFixed(3)} s in ${read('state')}: ${fault}`);
    }
  }
  return { runtime, read, run };
}
