/** Braking is dv/dt = −(friction · v + deceleration). Speeds are in m/s, and distances in metres. */
export interface Braking {
  /** In 1/s. */
  readonly friction: number;
  /** In m/s², above 0. */
  readonly deceleration: number;
}

/** Below this the closed forms lose their digits, and friction makes no difference. */
const LEAST_FRICTION = 1e-4;

export function exactSpeedAfter(speed: number, { friction, deceleration }: Braking, dt: number): number {
  if (friction < LEAST_FRICTION) return Math.max(0, speed - deceleration * dt);
  return Math.max(0, speed + (speed + deceleration / friction) * Math.expm1(-friction * dt));
}

export function exactStopDistance(speed: number, { friction, deceleration }: Braking): number {
  if (friction < LEAST_FRICTION) return (speed * speed) / (2 * deceleration);
  return (speed - (deceleration / friction) * Math.log1p((friction * speed) / deceleration)) / friction;
}

export function unrealSpeedAfter(speed: number, { friction, deceleration }: Braking, dt: number): number {
  return Math.max(0, speed - (friction * speed + deceleration) * dt);
}

/** It takes the present deceleration to last, although friction fades with the speed. */
export function unrealStopDistance(speed: number, { friction, deceleration }: Braking): number {
  const divisor = 2 * (friction * speed + deceleration);
  return divisor > 0 ? (speed * speed) / divisor : 0;
}
