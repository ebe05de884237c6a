import {
  type BlendShape,
  cachedPose,
  type Graph,
  inertialization,
  modifyCurves,
  type PoseNode,
  restPose,
  type SelectCase,
  select,
  stateMachine,
} from '../graph/index.js';
import { type FramingId, resolveFraming } from './framings.js';
import type { CameraSettings } from './settings.js';
import type { CameraSubject } from './subject.js';

/** In the order of their slots. As in ALS, X, Y and Z are forward, right and up. */
export const CAMERA_CURVES = [
  ...['CameraOffset', 'PivotOffset', 'PivotLagSpeed'].flatMap((name) => [`${name}_X`, `${name}_Y`, `${name}_Z`]),
  'RotationLagSpeed',
  'Weight_FirstPerson',
  'Override_Debug',
];
export const CAMERA_OFFSET = 0;
export const PIVOT_OFFSET = 3;
export const PIVOT_LAG = 6;
export const ROTATION_LAG = 9;
export const FIRST_PERSON = 10;
export const DEBUG_VIEW = 11;

interface Parts {
  readonly graph: Graph;
  readonly settings: CameraSettings;
  readonly character: CameraSubject;
  readonly isDebugView: () => boolean;
}

/** The camera's parameters as curves, so that ordinary blends ease between them. `graph` is new, and has no joints. */
export function cameraCurves(parts: Parts): PoseNode {
  const { graph, settings: s, character, isDebugView } = parts;
  for (const name of CAMERA_CURVES) graph.arena.curveSlot(name);

  /** Cross-fades between variants of `source`. */
  function stage<Key>(
    name: string,
    source: PoseNode,
    key: () => Key,
    cases: (same: () => PoseNode) => SelectCase<Key>[],
    shape?: BlendShape,
  ): PoseNode {
    const cache = cachedPose(graph, name, source);
    const variants = cases(() => cache.reader());
    return select(graph, key, variants, { shape });
  }
  const lagged = (source: PoseNode, up: number): PoseNode =>
    modifyCurves(graph, source, {
      PivotLagSpeed_X: s.cameraActionLag,
      PivotLagSpeed_Y: s.cameraActionLag,
      PivotLagSpeed_Z: up,
    });
  const toggle = (name: string, source: PoseNode, isOn: () => boolean, blendSeconds: number, shape?: BlendShape) =>
    stage(
      name,
      source,
      isOn,
      (same) => [
        { node: same(), blendSeconds },
        { key: true, node: modifyCurves(graph, same(), { [name]: 1 }), blendSeconds },
      ],
      shape,
    );

  const sided = stage(
    'Shoulder',
    inertialization(graph, modeMachine(parts)),
    () => character.shoulder,
    (same) => [
      { node: same(), blendSeconds: s.cameraShoulderBlend },
      {
        key: 'Left',
        node: modifyCurves(graph, same(), { CameraOffset_Y: -1 }, { mode: 'scale' }),
        blendSeconds: s.cameraShoulderBlend,
      },
    ],
  );
  const acting = stage(
    'Action',
    sided,
    () => character.action,
    (same) => [
      { node: same(), blendSeconds: s.cameraActionBlendOut },
      { key: 'Rolling', node: lagged(same(), s.cameraActionLag), blendSeconds: s.cameraActionBlendIn },
      { key: 'LowMantle', node: lagged(same(), s.cameraActionLag), blendSeconds: s.cameraActionBlendIn },
      { key: 'HighMantle', node: lagged(same(), s.cameraHighMantleLag), blendSeconds: s.cameraActionBlendIn },
    ],
  );
  const isFirstPerson = (): boolean => character.viewMode === 'FirstPerson';
  const viewed = toggle('Weight_FirstPerson', acting, isFirstPerson, s.cameraFirstPersonBlend);
  const fallen = select(graph, () => character.movementState, [
    { node: viewed, blendSeconds: s.cameraRagdollBlendOut },
    { key: 'Ragdoll', ...framingCase(parts, 'ragdoll') },
  ]);
  return toggle('Override_Debug', fallen, isDebugView, s.cameraDebugBlend, 'cubic');
}

/** A state for each rotation mode. Each picks its framing by stance, then by gait. */
function modeMachine(parts: Parts): PoseNode {
  const { graph, settings: s, character } = parts;
  const byGait = (usual: FramingId, others: Partial<Record<CameraSubject['gait'], FramingId>> = {}): PoseNode =>
    select<string>(graph, () => character.gait, [
      framingCase(parts, usual),
      ...Object.entries(others).map(([key, id]) => ({ key, ...framingCase(parts, id) })),
    ]);
  const byStance = (blendSeconds: number, standing: PoseNode, crouching: PoseNode): PoseNode =>
    select(graph, () => character.stance, [
      { key: 'Standing', node: standing, blendSeconds },
      { key: 'Crouching', node: crouching, blendSeconds },
    ]);
  const into = (to: CameraSubject['rotationMode'], duration: number, shape: BlendShape) => ({
    from: 'Any',
    to,
    duration,
    shape,
    why: `the rotation mode is ${to}`,
    when: () => character.rotationMode === to,
  });

  return stateMachine(graph, {
    name: 'camera',
    entry: 'LookingDirection',
    states: {
      LookingDirection: byStance(
        s.cameraLookingStanceBlend,
        byGait('looking.stand.walk', { Running: 'looking.stand.run', Sprinting: 'looking.stand.sprint' }),
        byGait('looking.crouch', { Sprinting: 'looking.crouch.sprint' }),
      ),
      VelocityDirection: byStance(s.cameraVelocityStanceBlend, byGait('velocity.stand'), byGait('velocity.crouch')),
      Aiming: byStance(
        s.cameraAimingStanceBlend,
        byGait('aiming.stand', { Sprinting: 'aiming.stand.sprint' }),
        byGait('aiming.crouch'),
      ),
    },
    aliases: { Any: ['LookingDirection', 'VelocityDirection', 'Aiming'] },
    transitions: [
      into('VelocityDirection', 2, 'Camera1'),
      into('LookingDirection', 1.5, 'Camera1'),
      into('Aiming', 0.35, 'Camera2'),
    ],
  });
}

function framingCase({ graph, settings }: Parts, id: FramingId): SelectCase<never> {
  const { offset, pivot, lag, blend } = resolveFraming(id, settings.size, settings.cameraFramings);
  const values = [...offset, ...pivot, ...lag, settings.cameraRotationLag];
  const curves = Object.fromEntries(values.map((value, slot) => [CAMERA_CURVES[slot], value]));
  return { node: modifyCurves(graph, restPose(graph), curves), blendSeconds: blend };
}
