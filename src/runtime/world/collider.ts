import { mat3, vec3 } from 'gl-matrix';
import type { Mesh, Solid } from './geometry.js';
import { buildTree, type TriangleTree } from './triangle-tree.js';
import { type Body, fixedBody } from './world.js';

/** Runs on one geometry share its trees. */
const trees = new WeakMap<readonly Mesh[], TriangleTree>();

/** A solid at its place in one run. */
export class Collider {
  readonly body: Body;
  readonly tree: TriangleTree;
  readonly halfSize: Float64Array | undefined;
  /** The body's X, Y and Z axes in the world. */
  readonly axes = new Float64Array(9);
  /** Its low and high corner in the world. */
  readonly bounds = new Float64Array(6);

  constructor(private readonly solid: Solid) {
    this.body = { ...fixedBody(), canMove: solid.canMove };
    this.tree = trees.get(solid.meshes) ?? buildTree(solid.meshes);
    trees.set(solid.meshes, this.tree);
    this.halfSize = solid.halfSize && Float64Array.from(solid.halfSize);
    this.moveTo(0, 0);
  }

  /** `dt` is the time since the last move. */
  moveTo(seconds: number, dt: number): void {
    const { axes, bounds } = this;
    const { position, rotation, velocity } = this.body;
    const local = this.tree.bounds;
    vec3.copy(velocity, position);
    this.solid.place(seconds, position, rotation);
    for (let k = 0; k < 3; k++) velocity[k] = dt > 0 ? (position[k] - velocity[k]) / dt : 0;
    mat3.fromQuat(axes, rotation);
    for (let k = 0; k < 3; k++) {
      bounds[k] = bounds[3 + k] = position[k];
      for (let axis = 0; axis < 3; axis++) {
        const one = axes[3 * axis + k] * local[axis];
        const other = axes[3 * axis + k] * local[3 + axis];
        bounds[k] += Math.min(one, other);
        bounds[3 + k] += Math.max(one, other);
      }
    }
  }

  /** Writes the corner that starts at `corners[at]`, in the world but counted from `origin`. */
  readCorner(out: Float64Array, at: number, origin: Float64Array): void {
    const { axes } = this;
    const { corners } = this.tree;
    const { position } = this.body;
    for (let k = 0; k < 3; k++)
      out[k] =
        position[k] - origin[k] + axes[k] * corners[at] + axes[3 + k] * corners[at + 1] + axes[6 + k] * corners[at + 2];
  }
}
