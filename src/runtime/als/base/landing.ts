import { keyedCurve } from '../../../math/keyed-curve.js';
import { applyAdditive, mix, modifyCurves, type PoseNode, player } from '../../graph/index.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import type { AlsContext } from '../context.js';

export const FOOT_IK_ON = { Enable_FootIK_L: 1, Enable_FootIK_R: 1 };

const MOVING_RATES = { light: 1.75, heavy: 1.5 };
const AIMING_WEIGHT = 0.5;

/** Mixes the light and heavy landing of a kind by FallSpeed. Undefined when the character has neither. */
export function byImpact(
  { graph, clips, values, settings }: AlsContext,
  kind: '' | '.moving',
  heavyCurve: string,
  nodeOf: (clip: CompiledClip, weight: 'light' | 'heavy') => PoseNode,
): PoseNode | undefined {
  const light = clips.get(`land.light${kind}`);
  const heavy = clips.get(`land.heavy${kind}`);
  if (!light || !heavy) return undefined;
  const heavyShare = keyedCurve(heavyCurve);
  return mix(graph, nodeOf(light, 'light'), nodeOf(heavy, 'heavy'), () => heavyShare(values.fallSpeed / settings.size));
}

export function landPose(context: AlsContext): PoseNode | undefined {
  const { graph, settings } = context;
  const landing = byImpact(context, '', settings.heavyLandCurve, (clip) => player(graph, clip, { loop: false }));
  return landing && modifyCurves(graph, landing, { ...FOOT_IK_ON, FootLock_L: 1, FootLock_R: 1, BasePose_N: 1 });
}

export function landMovementPose(context: AlsContext, ground: () => PoseNode): PoseNode | undefined {
  const { graph, character, values, settings } = context;
  // Setting off from a landing on the spot picks up where that had got to, instead of taking the impact again.
  const start = (): number => values.landedSeconds;
  const landing = byImpact(context, '.moving', settings.heavyLandMovingCurve, (clip, weight) =>
    player(graph, clip, { loop: false, rate: MOVING_RATES[weight], start }),
  );
  const weight = (): number => (character.rotationMode === 'Aiming' ? AIMING_WEIGHT : 1);
  return landing && modifyCurves(graph, applyAdditive(graph, ground(), landing, weight), FOOT_IK_ON);
}
