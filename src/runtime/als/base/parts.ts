import {
  applyAdditive,
  blendSpace,
  type MachineTable,
  multiBlend,
  type PoseNode,
  type State,
  type StateMachine,
  stateMachine,
} from '../../graph/index.js';
import { additiveSet } from '../clips/stand-ins.js';
import type { AlsContext } from '../context.js';
import { WAYS } from '../roles.js';

/** A table in which a state whose clips the character lacks is undefined. */
export interface PartialTable extends Omit<MachineTable, 'states'> {
  readonly states: Readonly<Record<string, PoseNode | State | undefined>>;
}

/** A machine without its missing states, and without the rows that lead to or from them. */
export function machineOf({ graph }: AlsContext, table: PartialTable): StateMachine {
  const isThere = (name: string): boolean => !(name in table.states) || table.states[name] !== undefined;
  const states = Object.entries(table.states).flatMap(([name, state]) => (state ? [[name, state] as const] : []));
  const transitions = table.transitions.flatMap((row) => {
    const from = [row.from].flat().filter(isThere);
    return from.length > 0 && isThere(row.to) ? [{ ...row, from }] : [];
  });
  return stateMachine(graph, { ...table, states: Object.fromEntries(states), transitions });
}

/** Mixes a forward, a backward, a left and a right pose by VelocityBlend. */
export function byVelocity({ graph, values }: AlsContext, nodes: readonly PoseNode[]): PoseNode {
  const blend = values.velocityBlend;
  return multiBlend(graph, [
    [nodes[0], () => blend.forward],
    [nodes[1], () => blend.backward],
    [nodes[2], () => blend.left],
    [nodes[3], () => blend.right],
  ]);
}

// biome-ignore format: a table
const LEAN_POINTS = [[0, 0], [0, 1], [0, -1], [-1, 0], [1, 0]] as const;

/** Adds the lean poses of `prefix` at Lean, if the character has any. */
export function withLean(
  { graph, clips, values }: AlsContext,
  source: PoseNode,
  prefix: 'stand' | 'air',
  alpha: Parameters<typeof applyAdditive>[3],
): PoseNode {
  const poses = additiveSet(['center', ...WAYS].map((way) => clips.get(`${prefix}.lean.${way}`)));
  if (!poses) return source;
  const { lean } = values;
  const samples = poses.map((clip, index) => ({ clip, at: LEAN_POINTS[index] }));
  return applyAdditive(
    graph,
    source,
    blendSpace(graph, samples, { x: () => lean.right, y: () => lean.forward }),
    alpha,
  );
}
