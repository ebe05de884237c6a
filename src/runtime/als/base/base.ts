import { inertialization, modifyCurves, type PoseNode, type StateMachine, slot } from '../../graph/index.js';
import { CONTACT_CURVES } from '../../pose/compiled-clip.js';
import { type AlsContext, GROUNDED_GROUP } from '../context.js';
import { STEP_SLOT } from '../events/steps.js';
import { groundMachine } from './ground.js';
import { movementMachine } from './movement.js';
import { crouchingMachine, standingMachine } from './stance.js';

/** Where actions play, over all of the locomotion. */
export const BASE_SLOT = 'BaseLayer';

/** While an action plays, the name of its montage is the state. */
const ACTION_STATES: readonly string[] = ['Rolling', 'Mantling', 'GettingUp'];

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
  'FromRoll',
  ...ACTION_STATES,
  'Ragdoll',
] as const;

/** The whole body's locomotion, which every later layer builds on. */
export interface BaseLayer {
  readonly pose: PoseNode;
  readonly movement: StateMachine;
  /** The action or else the deepest of the movement, ground and stance states. */
  state(): string;
}

export function baseLayer(context: AlsContext): BaseLayer {
  const { graph, character } = context;
  const standing = standingMachine(context);
  const crouching = crouchingMachine(context);
  const ground = groundMachine(context, standing, crouching);
  const movement = movementMachine(context, slot(graph, STEP_SLOT, ground, { group: GROUNDED_GROUP }));
  // A rotation that faded out would carry the turn past its goal.
  const blended = inertialization(graph, movement, { bypass: ['RotationAmount'] });
  // A fall fades the last step out and the landing in, and neither has a foot on the ground.
  const lifted = { [CONTACT_CURVES.left]: 0, [CONTACT_CURVES.right]: 0 };
  const inAir = (): number => (character.movementState === 'InAir' ? 1 : 0);
  return {
    pose: slot(graph, BASE_SLOT, modifyCurves(graph, blended, lifted, { alpha: inAir })),
    movement,
    state: () => {
      if (character.movementState === 'Ragdoll' || character.movementState === 'Mantling')
        return character.movementState;
      for (let i = 0; i < graph.montages.count; i++) {
        const { isFadingOut, montage } = graph.montages.at(i);
        if (!isFadingOut && ACTION_STATES.includes(montage.name)) return montage.name;
      }
      if (movement.current !== 'Grounded') return movement.current;
      if (ground.current === 'Standing') return standing.current;
      return ground.current === 'Crouching' ? crouching.current : ground.current;
    },
  };
}
