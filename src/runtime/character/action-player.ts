import type { RootMotion } from '../pose/trajectory.js';
import type { AnimationFeedback } from './state.js';

export type MantleKind = 'Low' | 'High' | 'FallingCatch';

/** A mantle clip, and the way that it takes the capsule. Times are clip seconds. */
export interface MantleMove {
  readonly isLow: boolean;
  /** Clip seconds in a second. */
  readonly rate: number;
  /** When the capsule is handed back. */
  readonly endSeconds: number;
  /** A ledge that is lower than the clip's skips the start of the climb. */
  startSecondsFor(heightMeters: number): number;
  /** Where the clip has the character, seen from where it ends. */
  offsetAt(out: RootMotion, seconds: number): RootMotion;
  /** How much remains, from 1 to 0, of the gap between where the character began and where the clip begins. */
  levelGapAt(seconds: number): number;
  heightGapAt(seconds: number): number;
  play(startSeconds: number): void;
}

/** The animation's side of actions. One that has no clip is not played. */
export interface ActionPlayer {
  readonly canMantle: boolean;
  mantleFor(kind: MantleKind): MantleMove | undefined;
  /** False without a clip. */
  roll(rate: number): boolean;
  getUp(isFaceUp: boolean): void;
  /** Fades out a roll or a get-up. */
  stopGroundActions(): void;
  stopMontages(): void;
  /** Writes the root motion of the tick that is about to be played, so that the capsule does not trail the pose. */
  fillRootMotion(feedback: AnimationFeedback, dt: number): void;
  report(event: string, data?: unknown): void;
}
