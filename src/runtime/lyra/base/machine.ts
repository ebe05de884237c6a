import { type State, type StateMachine, stateMachine } from '../../graph/index.js';
import type { LyraContext } from '../context.js';
import type { StateLayers } from '../layers/item-layers.js';
import { LinkedState } from '../layers/linked-state.js';
import type { Linker } from '../layers/linker.js';
import type { RootYawMode } from '../values.js';
import { baseTransitions, JUNCTIONS } from './transitions.js';

export const LYRA_STATES = [
  ...['Idle', 'Start', 'Cycle', 'Stop', 'Pivot'],
  ...['JumpStart', 'JumpStartLoop', 'JumpApex', 'FallLoop', 'FallLand'],
] as readonly (keyof StateLayers)[];

const ROOT_YAW_MODES: Partial<Record<keyof StateLayers, RootYawMode>> = {
  Idle: 'Accumulate',
  Stop: 'Accumulate',
  Start: 'Hold',
};

/** These can be taken up where they are, if they are entered again while they fade out. The cycle must get into step. */
const LOOPS: readonly (keyof StateLayers)[] = ['JumpStartLoop', 'FallLoop'];

/** The base machine. It refers to no clip: each state shows the linked set's layer of that name. */
export function locomotionMachine(context: LyraContext, linker: Linker<StateLayers>): StateMachine {
  const { graph, values } = context;
  const stateOf = (name: keyof StateLayers): State => {
    const mode = ROOT_YAW_MODES[name] ?? 'BlendOut';
    return new LinkedState(context, linker, (layers) => layers[name], {
      resumes: LOOPS.includes(name),
      onEnter() {
        values.rootYawMode = mode;
        if (name === 'Start') values.startDirection = values.velocityDirection;
        if (name === 'Pivot') values.pivotInitialDirection = values.velocityDirection;
      },
    });
  };
  return stateMachine(graph, {
    name: 'locomotion',
    entry: 'Idle',
    maxTransitionsPerTick: 1,
    states: Object.fromEntries(LYRA_STATES.map((name) => [name, stateOf(name)])),
    ...JUNCTIONS,
    transitions: baseTransitions(context, linker),
  });
}
