import type { Vec3 } from '../../math/vec3.js';

/** Triangles in the space of their solid. They face outward when their corners run counter-clockwise. */
export interface Mesh {
  readonly name: string;
  /** x, y and z of each vertex, in metres. */
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
  /** Linear RGB, where the level gives one. */
  readonly color?: Vec3;
}

/** Meshes that move as one. */
export interface Solid {
  readonly name: string;
  readonly meshes: readonly Mesh[];
  /** For a box about the solid's origin, which is filled and not only a surface. */
  readonly halfSize?: Vec3;
  readonly canMove: boolean;
  /** Writes where it is at a time. It does not allocate. */
  place(seconds: number, position: Float64Array, rotation: Float64Array): void;
}

/** The shape of a world. It never changes, so any number of runs can share it. */
export interface Geometry {
  /** An endless floor at y = 0, solid below. */
  readonly hasFloor: boolean;
  readonly solids: readonly Solid[];
}

export const BARE_FLOOR: Geometry = { hasFloor: true, solids: [] };
