import type { Cardinal } from '../roles.js';

export const OPPOSITE: Readonly<Record<Cardinal, Cardinal>> = {
  Forward: 'Backward',
  Backward: 'Forward',
  Left: 'Right',
  Right: 'Left',
};

/** Forward and Backward reach past the diagonals by the dead zone, and by twice that when they are the one `held`. */
export function cardinalOf(degrees: number, deadZoneDegrees: number, held?: Cardinal): Cardinal {
  const size = Math.abs(degrees);
  if (size <= 45 + deadZoneDegrees * (held === 'Forward' ? 2 : 1)) return 'Forward';
  if (size >= 135 - deadZoneDegrees * (held === 'Backward' ? 2 : 1)) return 'Backward';
  return degrees > 0 ? 'Right' : 'Left';
}
