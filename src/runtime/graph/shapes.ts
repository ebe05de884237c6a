import { InputError, quote, unknownName } from '../../errors.js';
import { keyedCurve } from '../../math/keyed-curve.js';
import { saturate } from '../../math/scalar.js';

/** Turns a blend's progress, from 0 to 1, into a weight from 0 to 1. */
export type Shape = (progress: number) => number;

/** One of `SHAPE_NAMES`, or a keyed curve such as `cub 0:0, 0.3:0.25/2.2, 1:1`. */
export type BlendShape = string;

function mirrored(easeIn: Shape): Shape {
  return (u) => 1 - easeIn(1 - u);
}

function stretched(text: string): Shape {
  const curve = keyedCurve(text);
  const { firstX, lastX } = curve;
  if (lastX === firstX) {
    throw new InputError(`shape ${quote(text)} has one key. Give it a start and an end, as in "lin 0:0, 1:1".`);
  }
  return (u) => saturate(curve(firstX + (lastX - firstX) * u));
}

function powerShapes(power: number): [string, Shape][] {
  const suffix = power === 2 ? '' : power;
  const easeIn: Shape = (u) => u ** power;
  return [
    [`easeIn${suffix}`, easeIn],
    [`easeOut${suffix}`, mirrored(easeIn)],
    [power === 2 ? 'quad' : `inOut${power}`, (u) => (u <= 0.5 ? easeIn(2 * u) / 2 : 1 - easeIn(2 - 2 * u) / 2)],
  ];
}

const exponentialIn: Shape = (u) => (u <= 0 ? 0 : 2 ** (10 * (u - 1)));

const SHAPES = new Map<string, Shape>([
  ['linear', (u) => u],
  ['cubic', (u) => u * u * (3 - 2 * u)],
  ['sine', (u) => (1 - Math.cos(Math.PI * u)) / 2],
  ...[2, 3, 4, 5].flatMap(powerShapes),
  ['expIn', exponentialIn],
  ['expOut', mirrored(exponentialIn)],
  ['ChangeStance', stretched('cub 0:0, 0.4:0.4/2.73, 1:1')],
  ['AimIn', stretched('cub 0:0, 0.198:0.247/2.52, 1:1')],
  ['AimOut', stretched('cub 0:0, 0.5:0.5/3.12, 1:1')],
  ['SwitchIn', stretched('cub 0:0, 0.2:0, 0.5:0.5/3.03, 1:1')],
  ['SwitchOut', stretched('cub 0:0, 0.2:0.2/2.72, 0.5:1/2.72/0, 1:1')],
  ['Camera1', stretched('cub 0:0, 0.3:0.25/2.2, 1:1')],
  ['Camera2', stretched('cub 0:0, 0.3:0.2/1.72, 1.75:1')],
]);

export const SHAPE_NAMES: readonly string[] = [...SHAPES.keys()];

/** For load time. A keyed curve is stretched so that its keys span the blend. */
export function blendShape(shape: BlendShape = 'linear'): Shape {
  if (shape.includes(':')) return stretched(shape);
  const named = SHAPES.get(shape);
  if (named) return named;
  throw unknownName('shape', shape, SHAPE_NAMES);
}
