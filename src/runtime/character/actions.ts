import { vec3 } from 'gl-matrix';
import type { Controls } from '../input/controls.js';
import type { World } from '../world/world.js';
import type { ActionPlayer } from './action-player.js';
import { Mantle } from './mantle/mantle.js';
import type { Mover } from './mover/mover.js';
import type { RagdollBody } from './ragdoll-body.js';
import type { Rotation } from './rotation.js';
import type { CharacterSettings } from './settings.js';
import type { CharacterState } from './state.js';

/** What a character's actions are played and simulated by. Without one, what needs it does not happen. */
export interface ActionMeans {
  readonly player: ActionPlayer | undefined;
  readonly ragdoll: RagdollBody | undefined;
}

/** Rolls, mantles and ragdolls: when each begins, and where the last two put the character while they hold it. */
export class Actions {
  /** What moves the character in place of its mover. */
  holder: 'Mantling' | 'Ragdoll' | undefined = undefined;
  /** While there is a holder. */
  readonly origin = new Float64Array(3);
  private readonly mantle: Mantle;
  private wasRollOn = false;
  private wasRagdollOn = false;

  constructor(
    private readonly settings: CharacterSettings,
    world: World,
    private readonly state: CharacterState,
    private readonly mover: Mover,
    private readonly rotation: Rotation,
    private readonly means: ActionMeans,
  ) {
    this.mantle = new Mantle(settings, world, mover, state);
  }

  /** Starts and ends what the controls ask for. True if the mover has nothing to do on this tick. */
  beforeMove({ roll, ragdoll }: Controls, isJumpPressed: boolean, dt: number): boolean {
    const { state, mover } = this;
    const { player } = this.means;
    const isRollPressed = roll && !this.wasRollOn;
    const hasRagdollChanged = ragdoll !== this.wasRagdollOn;
    this.wasRollOn = roll;
    this.wasRagdollOn = ragdoll;

    if (this.holder === 'Ragdoll') {
      if (isJumpPressed || (hasRagdollChanged && !ragdoll)) this.endRagdoll();
      else this.followRagdoll(dt);
      return true;
    }
    if (hasRagdollChanged && ragdoll && this.startRagdoll('input', dt)) return true;
    if (!this.holder && player && this.mantle.tryStart(player, isJumpPressed)) this.holder = 'Mantling';
    if (this.holder) {
      this.followClimb(dt);
      return true;
    }
    const canRoll = mover.isGrounded && state.action === 'None' && !isJumpPressed;
    if (isRollPressed && canRoll && player?.roll(this.settings.rollRate)) player.report('Roll');
    return false;
  }

  /** Answers a landing, or the loss of the floor. The state still has the place that the last pose was shown at. */
  afterMove(dt: number): void {
    const { state, settings, mover } = this;
    const { player } = this.means;
    if (state.hasLanded) {
      if (settings.ragdollOnLand && state.landingSpeed > settings.ragdollOnLandSpeed) {
        mover.velocity[1] = -state.landingSpeed;
        if (this.startRagdoll('landing', dt)) return;
        mover.velocity[1] = 0;
      }
      const isHard = settings.breakfall && state.hasInput && state.landingSpeed >= settings.breakfallSpeed;
      if (isHard && player?.roll(settings.breakfallRate)) player.report('Breakfall');
    }
    if (mover.isGrounded) return;
    state.groundedEntryState = 'None';
    if (state.action !== 'Rolling' || !this.startRagdoll('rolledOff', dt)) player?.stopGroundActions();
  }

  private followClimb(dt: number): void {
    const { mover } = this;
    const { climb } = this.mantle;
    climb.step(dt);
    vec3.copy(this.origin, climb.origin);
    vec3.zero(mover.velocity);
    this.rotation.set(climb.yawDegrees);
    if (climb.isOver) this.release(this.settings.stepHeight);
  }

  private startRagdoll(cause: string, dt: number): boolean {
    const { player, ragdoll } = this.means;
    if (!ragdoll) return false;
    const { velocity, floorBody } = this.mover;
    // On the ground the mover's velocity leaves out the floor's.
    if (!this.holder && floorBody) vec3.add(velocity, velocity, floorBody.velocity);
    ragdoll.start(velocity);
    player?.stopMontages();
    player?.report('RagdollStart', { cause });
    this.holder = 'Ragdoll';
    this.state.isPropHidden = true;
    this.followRagdoll(dt);
    return true;
  }

  private followRagdoll(dt: number): void {
    const ragdoll = this.means.ragdoll as RagdollBody;
    ragdoll.step(dt);
    vec3.copy(this.origin, ragdoll.origin);
    vec3.copy(this.mover.velocity, ragdoll.velocity);
    this.rotation.set(ragdoll.yawDegrees);
  }

  private endRagdoll(): void {
    const { mover } = this;
    const ragdoll = this.means.ragdoll as RagdollBody;
    const { isOnGround, isFaceUp } = ragdoll;
    ragdoll.stop();
    // A get-up ends crouched, and the body may lie where there is no room to stand.
    mover.setCrouching(true);
    this.release(isOnGround ? this.settings.stepHeight : 0);
    if (mover.isGrounded) {
      vec3.zero(mover.velocity);
      this.means.player?.getUp(isFaceUp);
    } else mover.setCrouching(false);
    this.means.player?.report('RagdollEnd', { onGround: mover.isGrounded, faceUp: isFaceUp });
  }

  /** Hands the character back to the mover, on a floor if there is one within `reachMeters`. */
  private release(reachMeters: number): void {
    this.mover.place(this.origin, reachMeters);
    this.holder = undefined;
    this.state.isPropHidden = false;
  }
}
