import { lerp, saturate } from '../../../math/scalar.js';
import { applyAdditive, mix, type PoseNode, player, restPose, type State, stateMachine } from '../../graph/index.js';
import type { LayerContext } from '../context.js';
import { RECOVERY_ROLE } from '../roles.js';

/** Adds the dip after a landing, deeper for a longer fall. */
export function additivesLayer(layer: LayerContext, source: PoseNode): PoseNode {
  const { graph, clips, values, settings, character } = layer;
  const clip = clips.get(RECOVERY_ROLE);
  if (!clip) return source;

  const recovery = (): State => {
    let weight = 0;
    return {
      pose: mix(graph, restPose(graph, clip.additive), player(graph, clip, { loop: false }), () => weight),
      onEnter() {
        const depth = saturate(values.secondsFalling / settings.landRecoveryFallTime);
        weight = settings.landRecoveryWeight * lerp(settings.landRecoveryLeastShare, 1, depth);
      },
    };
  };
  const machine = stateMachine(graph, {
    name: 'landing',
    entry: 'None',
    // A second landing may come while the first still fades.
    states: { None: restPose(graph, clip.additive), Recovery: [recovery(), recovery()] },
    transitions: [
      {
        from: 'None',
        to: 'Recovery',
        duration: 0.03,
        why: 'touched down',
        when: () => character.hasLanded && values.isOnGround,
      },
      { from: 'Recovery', to: 'None', duration: 0.1, why: 'left the ground', when: () => !values.isOnGround },
      { from: 'Recovery', to: 'None', duration: 0.1, why: 'the clip ended', when: (m) => m.done },
    ],
    maxTransitionsPerTick: 1,
  });
  return applyAdditive(graph, source, machine);
}
