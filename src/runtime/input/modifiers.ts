import { clamp } from '../../math/scalar.js';

/** A step between a key and an action's (x, y) value. A button or one axis starts as x. */
export type InputModifier =
  | 'negate'
  | 'swizzle'
  | 'deadZone'
  | { readonly scale: number | readonly [number, number] }
  | { readonly deadZone: readonly [lower: number, upper: number] };

/** Changes an (x, y) in place. */
export type Modify = (value: Float64Array) => void;

const DEAD_ZONE = [0.2, 1] as const;

function scale(x: number, y: number): Modify {
  return (value) => {
    value[0] *= x;
    value[1] *= y;
  };
}

function swizzle(value: Float64Array): void {
  const x = value[0];
  value[0] = value[1];
  value[1] = x;
}

/** It is round, so that a stick keeps its direction. */
function deadZone(lower: number, upper: number): Modify {
  return (value) => {
    const length = Math.sqrt(value[0] * value[0] + value[1] * value[1]);
    const factor = length > lower ? clamp((length - lower) / (upper - lower), 0, 1) / length : 0;
    value[0] *= factor;
    value[1] *= factor;
  };
}

export function compileModifier(modifier: InputModifier): Modify {
  if (modifier === 'negate') return scale(-1, -1);
  if (modifier === 'swizzle') return swizzle;
  if (modifier === 'deadZone') return deadZone(...DEAD_ZONE);
  if ('deadZone' in modifier) return deadZone(...modifier.deadZone);
  return typeof modifier.scale === 'number' ? scale(modifier.scale, modifier.scale) : scale(...modifier.scale);
}
