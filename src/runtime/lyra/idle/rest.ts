import { type PoseNode, player, type State, stateMachine, type Transition } from '../../graph/index.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import type { LayerContext } from '../context.js';
import { IDLE_ROLES } from '../roles.js';

export const SWAP_SECONDS = 0.2;
export const INERTIAL = { style: 'inertial', duration: SWAP_SECONDS } as const;

const CHANGES = [
  { name: 'CrouchEntry', role: 'crouch.enter', crouches: true, why: 'crouched' },
  { name: 'CrouchExit', role: 'crouch.exit', crouches: false, why: 'stood up' },
] as const;

/** The idle of the stance, with the clips that lead from standing to crouching and back. */
export function restPoseOf({ graph, clips, values }: LayerContext): PoseNode {
  const standing = clips.get(IDLE_ROLES.Jog) as CompiledClip;
  const idles = {
    Jog: standing,
    Ads: clips.get(IDLE_ROLES.Ads) ?? standing,
    Crouch: clips.get(IDLE_ROLES.Crouch) ?? standing,
  };
  const choice = { clips: Object.values(idles), pick: () => idles[values.stance], swapSeconds: SWAP_SECONDS };
  const idle = player(graph, choice, { loop: true });
  const changes = CHANGES.filter(({ role }) => clips.has(role));
  if (changes.length === 0) return idle;

  const states: Record<string, State> = { Idle: { pose: idle } };
  const transitions: Transition[] = [];
  // A change of mind half way down starts half way up.
  const undone = { share: 0, tick: -1 };
  for (const { name, role, crouches, why } of changes) {
    const clip = clips.get(role) as CompiledClip;
    const start = (): number => (undone.tick === graph.tickIndex ? undone.share * clip.duration : 0);
    const pose = player(graph, clip, { loop: false, start });
    const onLeave = (): void => {
      undone.share = clip.duration > 0 ? 1 - pose.seconds / clip.duration : 0;
      undone.tick = graph.tickIndex;
    };
    states[name] = { pose, onLeave };
    const from = ['Idle', ...changes.map((change) => change.name)];
    const isUndone = (): boolean => values.isCrouching !== crouches;
    transitions.push(
      { from, to: name, priority: 0, ...INERTIAL, why, when: () => values.hasCrouchChanged && !isUndone() },
      { from: name, to: 'Idle', ...INERTIAL, why: 'the clip ended', when: (m) => m.done || isUndone() },
    );
  }
  return stateMachine(graph, { name: 'idleStance', entry: 'Idle', states, transitions, maxTransitionsPerTick: 1 });
}
