import type { Affine } from '../../src/math/affine.js';
import * as affine from '../../src/math/affine.js';
import type { Quat } from '../../src/math/quat.js';
import * as quat from '../../src/math/quat.js';
import type { Vec3 } from '../../src/math/vec3.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Canvas, Color, ScreenPoint } from './canvas.js';

/** A way of looking at the world. View space is in meters: right, up, and toward the eye. */
export interface Lens {
  seen(point: Vec3): Vec3;
  toScreen(seen: Vec3): ScreenPoint;
  /** What has a greater z in view space is cut away. */
  readonly nearest: number;
}

type Pixel = readonly [x: number, y: number];

export function parallelLens([x, y]: Pixel, target: Vec3, turn: Quat, pixelsPerMeter: number, nearest: number): Lens {
  return {
    seen: (point) => quat.rotate(turn, vec3.subtract(point, target)),
    toScreen: ([right, up, near]) => [x + right * pixelsPerMeter, y - up * pixelsPerMeter, near],
    nearest,
  };
}

/** Its depth is 1 over the distance, which is linear across the picture. */
export function perspectiveLens([x, y]: Pixel, camera: Affine, focalPixels: number, nearMeters: number): Lens {
  const toView = affine.invert(camera);
  return {
    seen: (point) => affine.transformPoint(toView, point),
    toScreen: ([right, up, near]) => [x - (right * focalPixels) / near, y + (up * focalPixels) / near, -1 / near],
    nearest: -nearMeters,
  };
}

/** The part of a polygon in view space that is not cut away, on the screen. */
function clipped({ nearest, toScreen }: Lens, corners: readonly Vec3[]): ScreenPoint[] {
  const kept = corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length];
    const isKept = from[2] <= nearest;
    const crossing = isKept === to[2] <= nearest ? [] : [vec3.mix(from, to, (nearest - from[2]) / (to[2] - from[2]))];
    return isKept ? [from, ...crossing] : crossing;
  });
  return kept.map(toScreen);
}

/** `corners` are in view space. */
export function drawFace(canvas: Canvas, lens: Lens, corners: readonly Vec3[], color: Color, shade: number): void {
  const [first, ...rest] = clipped(lens, corners);
  for (let i = 1; i < rest.length; i++) canvas.triangle([first, rest[i - 1], rest[i]], color, [shade, shade, shade]);
}

/** `ends` are in the world. */
export function drawLine(canvas: Canvas, lens: Lens, ends: readonly Vec3[], thickness: number, color: Color): void {
  const [from, to] = clipped(lens, ends.map(lens.seen));
  if (to) canvas.line(from, to, thickness, color);
}
