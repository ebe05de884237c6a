import { inertialization, type PoseNode, type StateMachine, slot } from '../../graph/index.js';
import { type AlsContext, GROUNDED_GROUP } from '../context.js';
import { STEP_SLOT } from '../events/steps.js';
import { groundMachine } from './ground.js';
import { movementMachine } from './movement.js';
import { crouchingMachine, standingMachine } from './stance.js';

export const LOCOMOTION_STATES = [
  'NotMoving',
  'Moving',
  'Stop',
  'RotateLeft',
  'RotateRight',
  'ToCrouch',
  'ToStand',
  'Jump',
  'Fall',
  'Land',
  'LandMovement',
] as const;

/** The whole body's locomotion, which every later layer builds on. */
export interface BaseLayer {
  readonly pose: PoseNode;
  readonly movement: StateMachine;
  /** The deepest of the movement, ground and stance states. */
  state(): string;
}

export function baseLayer(context: AlsContext): BaseLayer {
  const { graph } = context;
  const standing = standingMachine(context);
  const crouching = crouchingMachine(context);
  const ground = groundMachine(context, standing, crouching);
  const movement = movementMachine(context, slot(graph, STEP_SLOT, ground, { group: GROUNDED_GROUP }));
  return {
    // A rotation that faded out would carry the turn past its goal.
    pose: inertialization(graph, movement, { bypass: ['RotationAmount'] }),
    movement,
    state: () => {
      if (movement.current !== 'Grounded') return movement.current;
      if (ground.current === 'Standing') return standing.current;
      return ground.current === 'Crouching' ? crouching.current : ground.current;
    },
  };
}
