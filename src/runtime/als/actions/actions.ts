import type { ActionPlayer, MantleKind, MantleMove } from '../../character/action-player.js';
import type { AlsCharacter } from '../../character/character.js';
import type { AnimationFeedback } from '../../character/state.js';
import type { Montage } from '../../graph/index.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import { createRootMotion } from '../../pose/trajectory.js';
import { BASE_SLOT } from '../base/base.js';
import type { AlsContext } from '../context.js';
import { mantleMove } from './mantle-move.js';
import { listenForActionNotifies } from './notifies.js';
import { completed, GET_UP, ROLL } from './templates.js';
import { travelingRoll } from './travel.js';
import { BUSY_HANDS, type BusyHands, byBusyHands, steadyArmCurves } from './variants.js';

export const ACTION_EVENTS = [
  'Roll',
  'Breakfall',
  'RollToIdle',
  'Mantle',
  'MantleRejected',
  'RagdollStart',
  'RagdollEnd',
  'MovementAction',
  'OverlayOverride',
  'EarlyBlendOut',
  'GroundedEntryState',
  'ResetGroundedEntryState',
  'CameraShake',
] as const;

const LOW_MANTLE_ROLES = {
  none: 'action.mantle.low',
  left: 'action.mantle.low.rightHand',
  right: 'action.mantle.low.leftHand',
  both: 'action.mantle.low',
} as const;
const BLEND_OUT_SECONDS = 0.3;
const ROLL_BLEND_IN_SECONDS = 0.1;
const INTERRUPT_SECONDS = 0.2;

/** Has the character's rolls, mantles and get-ups play in the graph, and their notifies act on it. */
export function createActions(context: AlsContext, character: AlsCharacter): void {
  character.player = new ActionMontages(context);
  listenForActionNotifies(context.graph, character);
}

type Variants = Readonly<Record<BusyHands, Montage>>;

class ActionMontages implements ActionPlayer {
  readonly canMantle: boolean;
  private readonly rolls: Variants | undefined;
  private readonly frontGetUps: Variants | undefined;
  private readonly backGetUps: Variants | undefined;
  private readonly lowMantles: Readonly<Record<BusyHands, MantleMove | undefined>>;
  private readonly highMantle: MantleMove | undefined;
  /** The roll or get-up that began last. */
  private onGround: Montage | undefined = undefined;
  private readonly motion = createRootMotion();

  constructor(private readonly context: AlsContext) {
    const { graph, clips } = context;
    const variantsOf = (name: string, clip: CompiledClip, blendIn: number): Variants => {
      const options = { name, clip, slot: BASE_SLOT, blendIn, blendOut: BLEND_OUT_SECONDS, rootMotion: true };
      return byBusyHands((curves) => graph.montages.define({ ...options, curves }));
    };
    const roll = clips.get('action.roll');
    this.rolls =
      roll && variantsOf('Rolling', travelingRoll(context, completed(context, roll, ROLL)), ROLL_BLEND_IN_SECONDS);
    // The ragdoll's last pose fades over a get-up, which therefore needs no blend of its own.
    [this.frontGetUps, this.backGetUps] = ['front', 'back'].map((side) => {
      const clip = clips.get(`action.getUp.${side}`);
      return clip && variantsOf('GettingUp', completed(context, clip, GET_UP), 0);
    });

    const anyLow = Object.values(LOW_MANTLE_ROLES).find((role) => clips.has(role));
    this.lowMantles = byBusyHands((curves, hands) => {
      const clip = anyLow && (clips.get(LOW_MANTLE_ROLES[hands]) ?? clips.get(anyLow));
      return clip && mantleMove(context, 'low', clip, { ...curves, ...steadyArmCurves(hands) });
    });
    const high = clips.get('action.mantle.high');
    this.highMantle = high && mantleMove(context, 'high', high);
    this.canMantle = high !== undefined || anyLow !== undefined;
  }

  private get busyHands(): BusyHands {
    return BUSY_HANDS[this.context.character.overlay];
  }

  mantleFor(kind: MantleKind): MantleMove | undefined {
    const low = this.lowMantles[this.busyHands];
    if (kind === 'Low') return low ?? this.highMantle;
    // The end of a high climb makes a low one, but a low clip would float up a high wall.
    return kind === 'High' ? this.highMantle : (this.highMantle ?? low);
  }

  roll(rate: number): boolean {
    return this.play(this.rolls, rate);
  }

  getUp(isFaceUp: boolean): void {
    this.play(isFaceUp ? this.backGetUps : this.frontGetUps, this.context.settings.getUpRate);
  }

  stopGroundActions(): void {
    if (this.onGround) this.context.graph.montages.stop(this.onGround, INTERRUPT_SECONDS);
    this.onGround = undefined;
  }

  stopMontages(): void {
    this.context.graph.montages.stopAll(INTERRUPT_SECONDS);
  }

  fillRootMotion(feedback: AnimationFeedback, dt: number): void {
    const { motion } = this;
    feedback.hasRootMotion = this.context.graph.montages.rootMotionAhead(motion, dt);
    if (!feedback.hasRootMotion) return;
    feedback.rootVelocity[0] = motion.x / dt;
    feedback.rootVelocity[2] = motion.z / dt;
    feedback.rootYawDegreesPerSecond = motion.yawDegrees / dt;
  }

  report(event: string, data?: unknown): void {
    this.context.graph.events.raise(event, data);
  }

  private play(variants: Variants | undefined, rate: number): boolean {
    if (!variants) return false;
    this.onGround = variants[this.busyHands];
    this.context.graph.montages.play(this.onGround, rate);
    return true;
  }
}
