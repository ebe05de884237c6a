import type { Collider } from './collider.js';
import { Triangle } from './triangle.js';
import { MOST_TREE_DEPTH } from './triangle-tree.js';

const MARGIN_METERS = 1e-7;
/** Stands in for no travel along an axis, so that dividing by it gives no NaN. */
const NO_TRAVEL = 1e-30;

/** Goes through the triangles of a collider that an upright capsule may touch along its way, nearer ones first. */
export class Search {
  readonly from = new Float64Array(3);
  readonly travel = new Float64Array(3);
  radius = 0.5;
  /** Triangles beyond this share of the travel are passed over. It may shrink during a search. */
  limit = 0.5;
  /** The one that `next` found, counted from `from`. Its `halfLength` is the capsule's, less the caps. */
  readonly triangle = new Triangle();
  /** `from` and the capsule's axis in the collider's space. */
  readonly localFrom = new Float64Array(3);
  readonly localAxis = new Float64Array(3);
  private readonly inverseTravel = new Float64Array(3);
  private readonly extent = new Float64Array(3);
  /** The low and high corner of all that the capsule passes through, in the world and in the collider's space. */
  private readonly swept = new Float64Array(6);
  private readonly localSwept = new Float64Array(6);
  private readonly stack = new Uint32Array(MOST_TREE_DEPTH + 1);
  private readonly entries = new Float64Array(MOST_TREE_DEPTH + 1);
  private size = 0;
  private at = 0;
  private end = 0;

  /** Call after setting the shape and its way. */
  prepare(): void {
    const { from, travel, swept } = this;
    for (let k = 0; k < 3; k++) {
      const reach = this.radius + MARGIN_METERS + (k === 1 ? this.triangle.halfLength : 0);
      swept[k] = from[k] + Math.min(0, travel[k]) - reach;
      swept[3 + k] = from[k] + Math.max(0, travel[k]) + reach;
    }
  }

  /** False if the collider is out of the way. */
  enter(collider: Collider): boolean {
    const { from, travel, swept } = this;
    if (!overlaps(collider.bounds, swept)) return false;
    const { axes, body } = collider;
    for (let axis = 0; axis < 3; axis++) {
      let place = 0;
      let way = 0;
      for (let k = 0; k < 3; k++) {
        place += axes[3 * axis + k] * (from[k] - body.position[k]);
        way += axes[3 * axis + k] * travel[k];
      }
      this.localFrom[axis] = place;
      this.localAxis[axis] = axes[3 * axis + 1];
      this.inverseTravel[axis] = 1 / (Math.abs(way) < NO_TRAVEL ? NO_TRAVEL : way);
      this.extent[axis] = this.radius + MARGIN_METERS + Math.abs(axes[3 * axis + 1]) * this.triangle.halfLength;
      this.localSwept[axis] = place + Math.min(0, way) - this.extent[axis];
      this.localSwept[3 + axis] = place + Math.max(0, way) + this.extent[axis];
    }
    this.size = this.at = this.end = 0;
    this.push(collider.tree.bounds, 0);
    return this.size > 0;
  }

  next(collider: Collider): boolean {
    const { a, b, c } = this.triangle;
    const { corners, order } = collider.tree;
    while (this.at < this.end || this.nextLeaf(collider)) {
      const at = 9 * order[this.at++];
      if (this.isAside(corners, at, 0) || this.isAside(corners, at, 1) || this.isAside(corners, at, 2)) continue;
      collider.readCorner(a, at, this.from);
      collider.readCorner(b, at + 3, this.from);
      collider.readCorner(c, at + 6, this.from);
      this.triangle.findFace();
      return true;
    }
    return false;
  }

  private isAside(corners: Float64Array, at: number, axis: number): boolean {
    const low = this.localSwept[axis];
    const high = this.localSwept[3 + axis];
    const a = corners[at + axis];
    const b = corners[at + 3 + axis];
    const c = corners[at + 6 + axis];
    return (a < low && b < low && c < low) || (a > high && b > high && c > high);
  }

  private nextLeaf({ tree }: Collider): boolean {
    const { stack, entries } = this;
    while (this.size > 0) {
      const top = --this.size;
      if (entries[top] > this.limit) continue;
      const first = tree.links[2 * stack[top]];
      const count = tree.links[2 * stack[top] + 1];
      if (count > 0) {
        this.at = first;
        this.end = first + count;
        return true;
      }
      this.push(tree.bounds, first);
      this.push(tree.bounds, first + 1);
      if (this.size < top + 2 || entries[top + 1] <= entries[top]) continue;
      const farther = entries[top + 1];
      entries[top + 1] = entries[top];
      entries[top] = farther;
      stack[top] = first + 1;
      stack[top + 1] = first;
    }
    return false;
  }

  /** Stacks a node if the capsule's box meets it, with the share of the travel at which it does. */
  private push(bounds: Float64Array, node: number): void {
    const { localFrom, localSwept, inverseTravel, extent } = this;
    for (let k = 0; k < 3; k++)
      if (bounds[6 * node + k] > localSwept[3 + k] || bounds[6 * node + 3 + k] < localSwept[k]) return;
    let entry = 0;
    let exit = this.limit;
    for (let k = 0; k < 3; k++) {
      const low = (bounds[6 * node + k] - extent[k] - localFrom[k]) * inverseTravel[k];
      const high = (bounds[6 * node + 3 + k] + extent[k] - localFrom[k]) * inverseTravel[k];
      const isForward = inverseTravel[k] > 0;
      const near = isForward ? low : high;
      const far = isForward ? high : low;
      if (near > entry) entry = near;
      if (far < exit) exit = far;
      if (entry > exit) return;
    }
    this.entries[this.size] = entry;
    this.stack[this.size++] = node;
  }
}

function overlaps(a: Float64Array, b: Float64Array): boolean {
  return a[0] <= b[3] && a[3] >= b[0] && a[2] <= b[5] && a[5] >= b[2] && a[1] <= b[4] && a[4] >= b[1];
}
