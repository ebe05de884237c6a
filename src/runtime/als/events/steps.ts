import { bySide, type Side } from '../../../rig/rig.js';
import type { Montage } from '../../graph/index.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import { type AlsContext, FULLY_ON, type Refresh } from '../context.js';

export const STEP_SLOT = 'Grounded Slot';

/** Where in a step or stop clip each use starts, as a share of its length. */
const STARTS = { rollToIdle: 0.2 / 2.33, quickStop: 0.3 / 2.33, secondFoot: 0.8 / 2.33 };
/** Against the `stepRate` setting. */
const PACES = { quickStop: 1.75 / 1.5, landToIdle: 1.4 / 1.5 };
const GATE_SECONDS = 0.1;

export function hasSteps({ clips }: AlsContext): boolean {
  return clips.has('stand.step.leftFoot') && clips.has('stand.step.rightFoot');
}

export function stepMontage(
  context: AlsContext,
  clip: CompiledClip,
  startShare: number,
  pace = 1,
  blendIn = 0.2,
): Montage {
  const rate = context.settings.stepRate * pace;
  return context.graph.montages.define({ clip, slot: STEP_SLOT, rate, start: startShare * clip.duration, blendIn });
}

/** Has the events of stops, landings and rolls play the additives that bring the feet home. */
export function listenForSteps(context: AlsContext): void {
  const { graph, clips, character } = context;
  const on = (event: string, role: string, start: number, pace?: number, blendIn?: number): void => {
    const clip = clips.get(role);
    if (!clip) return;
    const montage = stepMontage(context, clip, start, pace, blendIn);
    const mustStand = event.endsWith('ToIdle');
    graph.events.on(event, () => {
      if (!character.shouldMove && (!mustStand || character.stance === 'Standing')) graph.montages.play(montage);
    });
  };
  // The free foot has to be in the air while the pose fades to the idle, or it is dragged there.
  on('StopLeft', 'stand.stop.leftFoot', STARTS.secondFoot, 1, 0.1);
  on('StopRight', 'stand.stop.rightFoot', STARTS.secondFoot, 1, 0.1);
  on('QuickStop', 'stand.step.leftFoot', STARTS.quickStop, PACES.quickStop, 0.1);
  on('LandToIdle', 'stand.step.rightFoot', 0, PACES.landToIdle, 0.1);
  on('RollToIdle', 'stand.step.leftFoot', STARTS.rollToIdle);
}

/** Steps a foot that is locked too far from where the pose has it. `strayMeters` gives that distance. */
export function strayFootRefresher(context: AlsContext, strayMeters: (side: Side) => number): Refresh {
  const { graph, clips, character, settings } = context;
  // The second half of a step clip moves the foot that it is not named for.
  const montages = bySide((side) => {
    const clip = clips.get(side === 'left' ? 'stand.step.rightFoot' : 'stand.step.leftFoot');
    return clip && stepMontage(context, clip, STARTS.secondFoot);
  });
  const enabled = graph.curve('Enable_Transition');
  const gate = { secondsLeft: 0 };
  const step = (side: Side): boolean => {
    const montage = montages[side];
    if (!montage || strayMeters(side) <= settings.stepDistance) return false;
    graph.montages.play(montage);
    graph.events.raise(side === 'left' ? 'StepLeft' : 'StepRight');
    return true;
  };
  return (dt) => {
    gate.secondsLeft -= dt;
    if (character.movementState !== 'Grounded' || character.shouldMove) return;
    if (gate.secondsLeft > 0 || enabled() < FULLY_ON) return;
    if (step('left') || step('right')) gate.secondsLeft = GATE_SECONDS;
  };
}
