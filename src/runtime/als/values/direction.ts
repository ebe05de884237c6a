import { keyedCurve } from '../../../math/keyed-curve.js';
import { wrapDegrees } from '../../../math/scalar.js';
import type { Side } from '../../../rig/rig.js';
import type { AlsContext, Refresh } from '../context.js';
import type { Heading } from '../roles.js';
import type { AlsSettings } from '../settings.js';
import type { Direction } from './values.js';

/** The side cycles that suit each way of holding the hips. */
export const SIDE_CYCLES: Readonly<Record<Heading, Readonly<Record<Side, Heading>>>> = {
  F: { left: 'LF', right: 'RF' },
  B: { left: 'LB', right: 'RB' },
  LF: { left: 'LF', right: 'RB' },
  LB: { left: 'LB', right: 'RF' },
  RF: { left: 'LB', right: 'RF' },
  RB: { left: 'LF', right: 'RB' },
};

const MOST_CROSSING = 0.01;

type Sectors = Pick<AlsSettings, 'forwardSector' | 'backwardSector' | 'directionBuffer'>;

/** The direction of travel at `degrees` to the right of the view. Only the current sector is widened. */
export function directionOf(degrees: number, current: Direction, sectors: Sectors): Direction {
  if (isInSector(current, degrees, sectors, sectors.directionBuffer)) return current;
  if (isInSector('Forward', degrees, sectors, 0)) return 'Forward';
  if (isInSector('Right', degrees, sectors, 0)) return 'Right';
  return isInSector('Left', degrees, sectors, 0) ? 'Left' : 'Backward';
}

function isInSector(direction: Direction, degrees: number, sectors: Sectors, buffer: number): boolean {
  if (direction === 'Forward') return Math.abs(degrees) <= sectors.forwardSector + buffer;
  if (direction === 'Backward') return Math.abs(degrees) >= sectors.backwardSector - buffer;
  const toItsSide = direction === 'Right' ? degrees : -degrees;
  return toItsSide >= sectors.forwardSector - buffer && toItsSide <= sectors.backwardSector + buffer;
}

/** Direction, and the yaw offsets that turn the capsule until one cycle alone matches the travel. */
export function directionRefresher({ graph, character, values, settings }: AlsContext): Refresh {
  const forwardYaw = keyedCurve(settings.forwardYawCurve);
  const sideYaw = keyedCurve(settings.sideYawCurve);
  const crossing = graph.curve('Feet_Crossing');
  return (dt) => {
    values.uncrossedSeconds = crossing() > MOST_CROSSING ? -dt : values.uncrossedSeconds + dt;
    const travelDegrees = wrapDegrees(character.velocityYawDegrees - character.aimYawDegrees);
    const facesTravel = character.gait === 'Sprinting' || character.rotationMode === 'VelocityDirection';
    const direction = facesTravel ? 'Forward' : directionOf(travelDegrees, values.direction, settings);
    values.directionSeconds = direction === values.direction ? values.directionSeconds + dt : 0;
    values.direction = direction;

    const offsets = values.yawOffsetDegrees;
    offsets.forward = offsets.backward = forwardYaw(travelDegrees);
    offsets.left = 0 - sideYaw(-travelDegrees);
    offsets.right = sideYaw(travelDegrees);
  };
}
