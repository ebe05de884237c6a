import type { Blend, MachineTable, Transition } from '../../graph/index.js';
import type { LyraContext } from '../context.js';
import type { StateLayers } from '../layers/item-layers.js';
import type { Linker } from '../layers/linker.js';

export const JUNCTIONS: Pick<MachineTable, 'aliases' | 'conduits'> = {
  aliases: {
    PivotSources: ['Start', 'Cycle'],
    JumpSources: ['Idle', 'Start', 'Cycle', 'Stop', 'Pivot'],
    JumpFallInterruptSources: ['JumpStart', 'JumpStartLoop', 'JumpApex', 'FallLoop', 'FallLand'],
    CycleAlias: ['Cycle'],
    IdleAlias: ['Idle'],
  },
  conduits: { JumpSelector: {}, EndInAir: {} },
};

type Row = readonly [
  from: Transition['from'],
  to: string,
  priority: number,
  blend: number | Blend | undefined,
  why: string,
  when?: Transition['when'],
];

/** The blend into the idle where there is no stop clip. It covers the last of the braking. */
const SETTLING_SECONDS = 0.25;

/** The blend into a jump that is pieced together from other clips, whose legs may be far from where they were. */
const TAKE_OFF_SECONDS = 0.25;

const INERTIAL: Blend = { style: 'inertial', duration: 0.2 };
/** From standing into mid-stride a knee has far to go, and would jerk at the start of a linear blend. */
const EASED: Blend = { duration: 0.25, shape: 'cubic' };

/** For a transition that waits for its clip to end. A short clip is not to be swallowed by the blend. */
function atEnd(duration: number): Blend {
  return { duration, maxClipShare: 1 / 3 };
}

/** The lowest priority number wins, and then the first row. */
export function baseTransitions(
  { values: v, settings, character }: LyraContext,
  linker: Linker<StateLayers>,
): Transition[] {
  const has = (state: keyof StateLayers): boolean => linker.linked[state].hasClip?.() ?? true;
  const isSpent = (state: keyof StateLayers): boolean => linker.linked[state].isSpent?.() ?? false;
  const isMoving = (): boolean => v.hasAcceleration || (v.isMelee && v.hasVelocity);
  const hasStanceChanged = (): boolean => v.hasCrouchChanged || v.hasAdsChanged;
  const isRelinked = (): boolean => v.hasLayerChanged;
  const isStalled = (): boolean => v.displacementSpeed < settings.stallSpeed;
  // Braking that is gentle, as it is for captured stops, takes several more steps.
  const isCoasting = (): boolean => 2 * character.stopDistanceMeters > SETTLING_SECONDS * character.speed;
  const isTurningBack = (): boolean => v.hasReversed || (v.isReversing && !v.isRunningIntoWall);
  const isTwisted = (): boolean => Math.abs(v.rootYawOffsetDegrees) > settings.startYawLimit;

  // biome-ignore format: a row to a line reads as a table
  const rows: Row[] = [
    ['JumpSources', 'JumpSelector', 0, undefined, 'left the ground', () => !v.isOnGround],
    ['JumpSelector', 'JumpStart', 1, 0.1, 'rising', () => v.isJumping && has('JumpStart') && has('JumpApex')],
    ['JumpSelector', 'JumpStart', 1, TAKE_OFF_SECONDS, 'rising, with no take-off or no apex clip', () => v.isJumping],
    ['JumpSelector', 'JumpApex', 1, 0.4, 'falling', () => v.isFalling],
    ['JumpFallInterruptSources', 'EndInAir', 0, undefined, 'landed', () => v.isOnGround],
    ['EndInAir', 'CycleAlias', 1, 0.2, 'with input', () => v.hasAcceleration],
    ['EndInAir', 'CycleAlias', 1, 0.2, 'with a way still to go', isCoasting],
    ['EndInAir', 'IdleAlias', 2, 0.15, 'with no input'],

    ['Idle', 'Start', 1, 0.15, 'began to move', () => isMoving() && has('Start')],
    ['PivotSources', 'Pivot', 1, 0.25, 'the input is against the travel', () => isTurningBack() && has('Pivot')],
    ['Start', 'Stop', 1, 0.15, 'input ended', () => !isMoving() && has('Stop')],
    ['Start', 'Cycle', 1, 0.5, 'the root is turned far from the view', () => isTwisted() && linker.linked.Start.isBetweenMarkers()],
    ['Start', 'Cycle', 1, INERTIAL, 'the layer set changed', isRelinked],
    ['Start', 'Cycle', 2, atEnd(1), 'the clip is ending', (m) => m.auto || isSpent('Start')],
    ['Start', 'Cycle', 3, 0.2, 'the direction changed', () => v.velocityDirection !== v.startDirection],
    ['Start', 'Cycle', 3, 0.2, 'the stance changed', hasStanceChanged],
    ['Start', 'Cycle', 3, 0.2, 'it is getting nowhere', (m) => m.elapsed > settings.stallTime && isStalled()],
    ['Cycle', 'Stop', 1, 0.25, 'input ended', () => !isMoving() && has('Stop')],
    ['Stop', 'Cycle', 1, 0.2, 'input began, with a way still to go', () => v.hasAcceleration && isCoasting()],
    ['Stop', 'Start', 1, 0.1, 'input began', () => v.hasAcceleration && has('Start')],
    ['Stop', 'Cycle', 1, INERTIAL, 'its clip no longer applies, with a way still to go', () => (isRelinked() || hasStanceChanged()) && isCoasting()],
    ['Stop', 'Idle', 1, INERTIAL, 'the layer set changed', isRelinked],
    ['Stop', 'Idle', 2, INERTIAL, 'the stance changed', hasStanceChanged],
    ['Stop', 'Idle', 3, atEnd(0.75), 'the clip is ending', (m) => (m.auto || isSpent('Stop')) && !isCoasting()],
    ['Pivot', 'Cycle', 1, INERTIAL, 'the layer set changed', isRelinked],
    ['Pivot', 'Cycle', 2, 0.5, 'the clip is ready to join the cycle', () => linker.linked.Pivot.mayLeave()],
    ['Pivot', 'Stop', 2, 0.2, 'input ended', () => !v.hasAcceleration && has('Stop')],
    ['Pivot', 'Cycle', 3, 0.2, 'the stance changed', hasStanceChanged],
    ['Pivot', 'Cycle', 3, 0.2, 'the travel turned across the pivot', () => v.isPerpendicularToPivot && v.lastPivotSeconds <= 0],
    // A pivot moves on by distance, so against a wall it would hold one frame for ever.
    ['Pivot', 'Cycle', 3, 0.2, 'it is getting nowhere', () => v.secondsStalled > settings.stallTime],

    ['JumpStart', 'JumpStartLoop', 1, 0, 'the clip ended', (m) => (has('JumpStart') ? m.auto : m.elapsed >= TAKE_OFF_SECONDS)],
    ['JumpStartLoop', 'JumpApex', 1, 0.1, 'the top is near', () => v.secondsToApex < settings.apexLeadTime],
    ['JumpApex', 'FallLoop', 1, atEnd(0.133), 'the clip is ending', (m) => (has('JumpApex') ? m.auto : v.isFalling)],
    ['FallLoop', 'FallLand', 1, 0.3, 'the ground is near', () => v.groundDistanceMeters < settings.landDistance && has('FallLand')],

    [['Idle', 'Stop'], 'Cycle', 1, EASED, 'began to move, with no start clip', () => v.hasAcceleration && !has('Start')],
    [['Start', 'Cycle', 'Pivot'], 'Idle', 1, SETTLING_SECONDS, 'input ended, with no stop clip', () => !isMoving() && !has('Stop') && !isCoasting()],
    [['Start', 'Pivot'], 'Cycle', 3, 0.2, 'input ended, with a way still to go', () => !isMoving() && !has('Stop')],
  ];
  return rows.map(([from, to, priority, blend, why, when]) => ({
    ...{ from, to, priority, why, when },
    ...(typeof blend === 'number' ? { duration: blend } : blend),
  }));
}
