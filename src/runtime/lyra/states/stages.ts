import {
  applyAdditive,
  type BlendSample,
  blendSpace,
  modifyPose,
  type PoseNode,
  type SyncOptions,
} from '../../graph/index.js';
import type { Warp } from '../../warp/warp.js';
import { type LayerContext, LOCOMOTION_GROUP } from '../context.js';
import { LEAN_ROLES } from '../roles.js';

const FULL_LEAN_DEGREES = 20;

export const LEADS_LOCOMOTION: SyncOptions = { group: LOCOMOTION_GROUP, role: 'alwaysLeader', markersOnly: true };

/** Leans a moving clip into turns, and warps it. */
export function leanAndWarp(layer: LayerContext, source: PoseNode, warp: Warp): PoseNode {
  return modifyPose(layer.graph, lean(layer, source), warp);
}

function lean({ graph, clips, values }: LayerContext, source: PoseNode): PoseNode {
  const [left, center, right] = [LEAN_ROLES.left, LEAN_ROLES.center, LEAN_ROLES.right].map((role) => clips.get(role));
  if (!left || !right) return source;
  const samples: BlendSample[] = [
    { clip: left, at: [-FULL_LEAN_DEGREES] },
    ...(center ? [{ clip: center, at: [0] as const }] : []),
    { clip: right, at: [FULL_LEAN_DEGREES] },
  ];
  // A mouse turns the view in jerks, which the body must not copy.
  return applyAdditive(graph, source, blendSpace(graph, samples, { x: () => values.leanDegrees, smoothing: [0.2] }), 1);
}
