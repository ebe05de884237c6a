import { saturate } from '../../../math/scalar.js';
import type { Side } from '../../../rig/rig.js';
import type { AlsContext } from '../context.js';

/** What a footstep notify may say of itself. */
interface FootstepData {
  readonly type?: unknown;
  readonly volume?: unknown;
  readonly ignoreMask?: unknown;
}

const SPRINT_SHAKE = { type: 'sprint', seconds: 0.2, degrees: 0.1 };

/**
 * Answers each footstep notify with a FootstepSound event: the foot, the kind of step, and how loud it is. A sprint's
 * also shakes the camera, unless its clip has notifies for that.
 */
export function listenForFootsteps({ graph, clips, character }: AlsContext): void {
  const hasOwnShakes = clips.get('stand.sprint.forward')?.events.some(({ name }) => name === 'CameraShake');
  const mask = graph.curve('Mask_FootstepSound');
  const weightGait = graph.curve('Weight_Gait');
  const on = (name: string, foot: Side | 'both'): void =>
    graph.events.on(name, (event) => {
      if (event.type !== 'notify') return;
      const data = event.data as FootstepData | null | undefined;
      const type = typeof data?.type === 'string' ? data.type : weightGait() < 0.5 ? 'step' : 'walkRun';
      const loudness = typeof data?.volume === 'number' ? data.volume : 1;
      const volume = data?.ignoreMask === true ? loudness : loudness * saturate(1 - mask());
      // A listener may keep it, so it cannot be reused.
      graph.events.raise('FootstepSound', { foot, type, volume });
      if (!hasOwnShakes && type === 'walkRun' && character.gait === 'Sprinting')
        graph.events.raise('CameraShake', SPRINT_SHAKE);
    });
  on('Footstep_L', 'left');
  on('Footstep_R', 'right');
  on('Footstep', 'both');
}
