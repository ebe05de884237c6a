import { player, type State } from '../../graph/index.js';
import type { LayerContext } from '../context.js';
import { BREAK_ROLES } from '../roles.js';

/** The wait depends on the place, so that a crowd does not fidget in step and a run can still be repeated. */
export function breakDelaySeconds(origin: ArrayLike<number>, least: number, spread: number): number {
  return least + (Math.floor(Math.abs(100 * origin[2] - 100 * origin[0])) % Math.floor(spread));
}

/** The fidgets of a character that has stood for a while. They play in order. */
export class IdleBreaks {
  /** Undefined for a set with no breaks. */
  readonly state: State | undefined;
  secondsLeft = 0;
  private delaySeconds = 0;
  private index = -1;

  constructor(private readonly layer: LayerContext) {
    const clips = BREAK_ROLES.flatMap((role) => layer.clips.get(role) ?? []);
    if (clips.length === 0) return;
    this.state = {
      pose: player(layer.graph, { clips, pick: () => clips[this.index] }, { loop: false }),
      onSetup: () => {
        this.index = (this.index + 1) % clips.length;
      },
    };
  }

  get areAllowed(): boolean {
    const { values, graph } = this.layer;
    const isBusy = values.isCrouching || values.isAds || values.isFiring || values.isMelee || values.isDashing;
    return this.state !== undefined && !isBusy && values.isOnGround && !values.hasVelocity && !graph.montages.count;
  }

  get isDue(): boolean {
    return this.areAllowed && this.secondsLeft <= 1e-9;
  }

  startWaiting(): void {
    const { character, settings } = this.layer;
    this.delaySeconds = breakDelaySeconds(character.origin, settings.idleBreakDelay, settings.idleBreakSpread);
    this.secondsLeft = this.delaySeconds;
  }

  wait(dt: number): void {
    this.secondsLeft = this.areAllowed ? Math.max(0, this.secondsLeft - dt) : this.delaySeconds;
  }
}
