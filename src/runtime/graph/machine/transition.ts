import * as z from 'zod';
import type { JointWeights } from '../../pose/pose.js';
import type { PoseNode } from '../node.js';
import type { BlendShape } from '../shapes.js';

/**
 * `pop` cuts. `smooth` cross-fades while both states play, and `frozen` while the source stands still. `inertial` cuts
 * and has the inertialization node above it fade the jump away.
 */
export const TRANSITION_STYLES = ['pop', 'smooth', 'frozen', 'inertial'] as const;
export type TransitionStyle = (typeof TRANSITION_STYLES)[number];

export const DEFAULT_BLEND_SECONDS = 0.2;

/** How a transition looks. To share one between rows, spread it into each. */
export interface Blend {
  /** `smooth` unless given. */
  readonly style?: TransitionStyle;
  /** Seconds, 0.2 unless given. At 0 every style is a pop. */
  readonly duration?: number;
  readonly shape?: BlendShape;
  /** A name among the machine's `profiles`. */
  readonly profile?: string;
  /** Caps the duration at this share of the length of the source's clip. */
  readonly maxClipShare?: number;
}

/** What a rule may ask about the state that it would leave. */
export interface MachineQuery {
  /** Within its machine, as of the last tick. */
  readonly weight: number;
  readonly hasFullWeight: boolean;
  /** The product of the blend weights above the machine. */
  readonly machineWeight: number;
  readonly machineHasFullWeight: boolean;
  /** Seconds since the state was entered. */
  readonly elapsed: number;
  /**
   * Clip seconds left to the heaviest player in the state, leaving out those behind cached poses. It is infinite when
   * that player loops, when there is none, and until the state has had its first update.
   */
  readonly remaining: number;
  /** Nothing remains. */
  readonly done: boolean;
  /** No more remains than this transition's duration, so that the blend and the clip end together. */
  readonly auto: boolean;
}

/** Rules only read: one may be asked several times in a tick. */
export type Rule = (machine: MachineQuery) => boolean;

/** A row of a machine's table. On a path through conduits, the last row gives the blend. */
export interface Transition<Name extends string = string> extends Blend {
  /** States, conduits or aliases. A list or an alias leaves out `to`; a state named alone may re-enter itself. */
  readonly from: Name | readonly Name[];
  /** A state, a conduit, or an alias of one state. */
  readonly to: Name;
  /** The lowest goes first, and ties go in table order. 1 unless given. */
  readonly priority?: number;
  /** The rule in words, for the trace. */
  readonly why: string;
  /** Without it the row always holds. */
  readonly when?: Rule;
  /** Events for when it starts, when its blend ends, and when a newer transition cuts in before that. */
  readonly raises?: string;
  readonly raisesOnEnd?: string;
  readonly raisesOnInterrupt?: string;
}

/** Callbacks run at once, during the update. Raised events wait for the end of the tick. */
export interface State {
  readonly pose: PoseNode;
  /** Each time that it becomes the current state. */
  onEnter?(): void;
  /** After `onEnter`, when its pose has been started over, which is not so if it was still fading out. */
  onSetup?(): void;
  /** Before its pose is updated, on the tick of entry too. `isCurrent` is false while it fades out. */
  onUpdate?(dt: number, isCurrent: boolean): void;
  onLeave?(): void;
  /** Events for when it is entered, left, and fully blended in. */
  readonly raises?: string;
  readonly raisesOnLeave?: string;
  readonly raisesOnBlended?: string;
}

/** A junction with no pose. A path through it is taken only if a way in, `when` and a way out all hold at once. */
export interface Conduit {
  readonly when?: Rule;
}

export interface MachineTable {
  /** Unique in its graph. It begins the keys of overrides. */
  readonly name: string;
  /** A state, or a conduit with a way out that has no rule. */
  readonly entry: string;
  /** A list holds instances of one state: each entry starts one afresh, while the one before fades out. */
  readonly states: Readonly<Record<string, PoseNode | State | readonly State[]>>;
  readonly conduits?: Readonly<Record<string, Conduit>>;
  readonly aliases?: Readonly<Record<string, readonly string[]>>;
  readonly transitions: readonly Transition[];
  /** Blend profiles by name, besides those of the graph. */
  readonly profiles?: Readonly<Record<string, JointWeights>>;
  /** 3 unless given. */
  readonly maxTransitionsPerTick?: number;
  /** Keeps the blends and events of transitions on the first update, which otherwise complete at once. */
  readonly blendsOnFirstUpdate?: boolean;
}

/** One row of a table for one source, after lists and aliases are spelled out. */
export interface TransitionRow {
  /** `machine/From>To`, with `#2` and so on for the later ones of parallel rows. */
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly why: string;
  readonly timesTaken: number;
}

export const transitionOverrideSchema = z.strictObject({
  style: z.enum(TRANSITION_STYLES).optional().describe('How one state gives way to the next.'),
  duration: z.number().min(0).max(60).optional().describe('Seconds. 0 is a pop.'),
  shape: z.string().optional().describe('The name of a blend shape, or a keyed curve such as "cub 0:0, 1:1".'),
  profile: z.string().nullable().optional().describe('The name of a blend profile, or null for none.'),
});

export type TransitionOverride = z.infer<typeof transitionOverrideSchema>;

/** By `machine/From>To`. `From` may also be an alias or a conduit on the way. */
export type TransitionOverrides = Readonly<Record<string, TransitionOverride>>;
