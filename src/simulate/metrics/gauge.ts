import type { RuntimeSkeleton } from '../../runtime/pose/skeleton.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Moment } from './moment.js';

/** Watches for one kind of fault, and adds its samples to the tallies that it was made with. */
export interface Gauge {
  measure(runtime: Runtime, now: Moment): void;
  /** Counts what is still going on when the run ends. */
  finish?(): void;
}

const HUMAN_LEG_METERS = 0.85;

/** What a distance that suits a human is multiplied by. */
export function sizeOf({ rig }: RuntimeSkeleton): number {
  return rig.legLengthMeters / HUMAN_LEG_METERS;
}

/** In a ragdoll no foot is planted and no leg has a goal, whatever the clips under it say. */
export function isLimp({ placement }: Runtime): boolean {
  return placement.movementState === 'Ragdoll';
}
