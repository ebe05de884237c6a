import { round } from '../../../math/scalar.js';
import type { Body, World } from '../../world/world.js';
import type { ActionPlayer, MantleKind } from '../action-player.js';
import type { Mover } from '../mover/mover.js';
import type { CharacterSettings } from '../settings.js';
import type { CharacterState } from '../state.js';
import { Climb } from './climb.js';
import { LedgeFinder, type LedgeProbe, ledgeProbe } from './ledge.js';

/** Decides when to look for a ledge, reports what came of it, and starts the climb. */
export class Mantle {
  readonly climb: Climb;
  private readonly ledge: LedgeFinder;
  private readonly probes: Readonly<Record<LedgeProbe['name'], LedgeProbe>>;
  private lastFloor: Body | undefined = undefined;
  /** Checks that run on every tick report only a reason that differs from this. */
  private lastReason: string | undefined = undefined;

  constructor(
    private readonly settings: CharacterSettings,
    world: World,
    private readonly mover: Mover,
    private readonly state: CharacterState,
  ) {
    this.climb = new Climb(settings.mantleBlendTime);
    this.ledge = new LedgeFinder(settings, world, mover, state);
    this.probes = {
      grounded: ledgeProbe('grounded', 'mantle', settings),
      falling: ledgeProbe('falling', 'catch', settings),
      automatic: ledgeProbe('automatic', 'autoMantle', settings),
    };
  }

  /** Call it once a tick, before the capsule moves. True if a climb has begun. */
  tryStart(player: ActionPlayer, isJumpPressed: boolean): boolean {
    const { state, mover } = this;
    if (mover.isGrounded) this.lastFloor = mover.floorBody;
    const probe = player.canMantle && state.action === 'None' ? this.probeFor(isJumpPressed) : undefined;
    if (!probe) {
      if (mover.isGrounded) this.lastReason = undefined;
      return false;
    }
    const reason = this.ledge.check(probe, this.lastFloor) ?? this.start(player);
    if (reason && (isJumpPressed || reason !== this.lastReason))
      player.report('MantleRejected', { reason, probe: probe.name });
    this.lastReason = reason;
    return reason === undefined;
  }

  private probeFor(isJumpPressed: boolean): LedgeProbe | undefined {
    const { probes } = this;
    const { hasInput } = this.state;
    if (!this.mover.isGrounded) return hasInput || isJumpPressed ? probes.falling : undefined;
    if (!hasInput) return undefined;
    if (isJumpPressed) return probes.grounded;
    return this.settings.autoMantle ? probes.automatic : undefined;
  }

  private start(player: ActionPlayer): 'noClip' | undefined {
    const { mover, state, ledge } = this;
    const height = ledge.target[1] - mover.origin[1];
    let type: MantleKind = 'FallingCatch';
    if (mover.isGrounded) type = height > this.settings.highMantleHeight ? 'High' : 'Low';
    const move = player.mantleFor(type);
    if (!move) return 'noClip';
    this.climb.start(move, ledge, mover.origin, state.yawDegrees);
    state.isPropHidden = !move.isLow;
    player.report('Mantle', { type, height: round(height, 3) });
    return undefined;
  }
}
