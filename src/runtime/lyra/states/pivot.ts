import { DEGREES_PER_RADIAN, wrapDegrees } from '../../../math/scalar.js';
import {
  type ClockNode,
  evaluator,
  IRRELEVANT_WEIGHT,
  type PoseNode,
  type State,
  stateMachine,
} from '../../graph/index.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import { Warp } from '../../warp/warp.js';
import type { LayerContext, PivotLayer } from '../context.js';
import { LocalVector } from '../values.js';
import type { MoveClips } from './clips.js';
import { Departure, type Tracks, tracksOf } from './departure.js';
import { LEADS_LOCOMOTION, leanAndWarp } from './stages.js';

const WINDOW = 'TransitionToLocomotion';
/** A clip with no window leaves with this much to go, which the blend into the cycle takes. */
const LAST_SECONDS = 0.5;

/** One playing of a pivot. There are two, so that one can fade out under the next. */
class Pivot implements State {
  readonly pose: PoseNode;
  readonly warp: Warp;
  readonly startingAcceleration = new LocalVector();
  secondsAtStop = 0;
  /** Set by the base machine's state. */
  isShown = true;
  private readonly clock: ClockNode;
  private readonly departure: Departure;
  private readonly windowed: ReadonlySet<CompiledClip>;
  private clip: CompiledClip;
  private isApproaching = true;
  private isFresh = true;

  constructor(
    private readonly layer: LayerContext,
    private readonly clips: MoveClips,
    private readonly tracks: Tracks,
    readonly onEnter: () => void,
  ) {
    const { graph, skeleton, settings } = layer;
    this.clip = clips.all[0];
    this.windowed = new Set(clips.all.filter((clip) => clip.events.some(({ name }) => name === WINDOW)));
    this.departure = new Departure(layer);
    this.clock = evaluator(
      graph,
      { clips: clips.all, pick: () => this.clip, swapSeconds: settings.clipSwapTime },
      (node, dt) => this.scrub(node.seconds, dt),
      { sync: LEADS_LOCOMOTION, notifies: true, pace: () => this.departure.rate },
    );
    this.warp = new Warp(skeleton, this.clock, settings);
    this.warp.strideAlpha = 0;
    this.pose = leanAndWarp(layer, this.clock, this.warp);
  }

  get mayLeave(): boolean {
    const { clock, clip } = this;
    const isEnding = !this.isApproaching && clock.remainingSeconds <= Math.min(LAST_SECONDS, clip.duration / 3);
    if (!this.windowed.has(clip)) return isEnding;
    // A hard reversal reaches the window while the old cycle still shows, and that cycle is needed for the new way.
    if (clock.isInWindow(WINDOW)) return isEnding || clock.weight >= 1 - IRRELEVANT_WEIGHT;
    return clock.remainingSeconds <= 0;
  }

  onSetup(): void {
    const { values, settings } = this.layer;
    this.choose();
    this.departure.reset();
    this.secondsAtStop = this.warp.strideAlpha = 0;
    this.isApproaching = this.isFresh = true;
    values.lastPivotSeconds = settings.pivotChoiceTime;
  }

  onUpdate(dt: number, isNewest: boolean): void {
    const { values } = this.layer;
    const isCurrent = isNewest && this.isShown;
    this.isApproaching &&= isCurrent && values.isReversing;
    this.warp.speed = values.displacementSpeed;
    if (!isCurrent) return;
    if (values.lastPivotSeconds > 0) {
      values.lastPivotSeconds -= dt;
      if (this.wantedClip() !== this.clip) this.choose();
    }
    // The travel swings right round in a pivot. The line that it ends up on is that of the input.
    const { right, forward } = values.localAcceleration;
    if (!values.hasAcceleration) return;
    this.warp.travelDegrees = wrapDegrees(
      Math.atan2(right, forward) * DEGREES_PER_RADIAN - values.rootYawOffsetDegrees,
    );
  }

  private wantedClip(): CompiledClip {
    const { values } = this.layer;
    return this.clips.pick(values.stance, values.directionFromAcceleration);
  }

  private choose(): void {
    const { localAcceleration, isReversing } = this.layer.values;
    this.clip = this.wantedClip();
    this.isApproaching = isReversing;
    this.startingAcceleration.right = localAcceleration.right;
    this.startingAcceleration.forward = localAcceleration.forward;
  }

  private scrub(seconds: number, dt: number): number {
    const track = this.tracks.get(this.clip);
    // A reversal that was over within its first tick has no way to go, and so begins at the clip's turning point.
    if (this.isApproaching || this.isFresh) {
      this.isFresh = false;
      this.secondsAtStop = track ? track.matchTo(this.layer.character.pivotDistanceMeters) : seconds + dt;
      return this.secondsAtStop;
    }
    const next = this.departure.advance(track, seconds, this.secondsAtStop, dt);
    this.warp.strideAlpha = this.departure.alpha;
    return next;
  }
}

export interface PivotState extends PivotLayer {
  newest(): Pick<Pivot, 'warp' | 'secondsAtStop'>;
}

export function pivotState(layer: LayerContext, clips: MoveClips): PivotState {
  const { graph, values } = layer;
  const tracks = tracksOf(layer, clips);
  let newest = 0;
  const pivots = [0, 1].map(
    (index) =>
      new Pivot(layer, clips, tracks, () => {
        newest = index;
      }),
  );
  const isReversedAgain = (): boolean => {
    const { startingAcceleration: before, isShown } = pivots[newest];
    const now = values.localAcceleration;
    const isOpposite = before.right * now.right + before.forward * now.forward < 0;
    return isShown && isOpposite && (values.isReversing || values.hasReversed) && !values.isPerpendicularToPivot;
  };
  const machine = stateMachine(graph, {
    name: 'pivot',
    entry: 'Pivot',
    maxTransitionsPerTick: 1,
    states: { Pivot: pivots },
    transitions: [
      {
        from: 'Pivot',
        to: 'Pivot',
        duration: 0.4,
        why: 'the input reversed again',
        when: (m) => m.elapsed > 0 && isReversedAgain(),
      },
    ],
  });
  return {
    pose: machine,
    newest: () => pivots[newest],
    hasClip: () => clips.has(values.stance, values.directionFromAcceleration),
    // A new reversal is not handed to the cycle, which would only pass it back.
    mayLeave: () => pivots[newest].mayLeave && !isReversedAgain(),
    onUpdate(_dt, isCurrent) {
      pivots[0].isShown = pivots[1].isShown = isCurrent;
    },
  };
}
