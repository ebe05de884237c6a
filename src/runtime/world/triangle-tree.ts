import type { Mesh } from './geometry.js';

const LEAF_TRIANGLES = 4;
/** Below this depth a node is halved by count, so that no mesh makes the tree much deeper. */
const DEEPEST_SPATIAL_SPLIT = 40;
export const MOST_TREE_DEPTH = 80;

/** Nested bounding boxes over a solid's triangles. Node 0 is the root. */
export interface TriangleTree {
  /** Three corners for each triangle. */
  readonly corners: Float64Array;
  /** Triangles in the order of the leaves. */
  readonly order: Uint32Array;
  /** The low and the high corner of each node. */
  readonly bounds: Float64Array;
  /** For a leaf, where it starts in `order` and its count. Otherwise the first of its two children, and 0. */
  readonly links: Uint32Array;
}

export function buildTree(meshes: readonly Mesh[]): TriangleTree {
  const corners = cornersOf(meshes);
  const count = corners.length / 9;
  const order = new Uint32Array(count);
  const middles = new Float64Array(3 * count);
  for (let i = 0; i < count; i++) {
    order[i] = i;
    for (let k = 0; k < 3; k++)
      middles[3 * i + k] = corners[9 * i + k] + corners[9 * i + 3 + k] + corners[9 * i + 6 + k];
  }
  const links = new Uint32Array(4 * count);
  let nodes = 1;

  function split(node: number, first: number, end: number, depth: number): void {
    if (end - first <= LEAF_TRIANGLES) {
      links[2 * node] = first;
      links[2 * node + 1] = end - first;
      return;
    }
    const cut = depth < DEEPEST_SPATIAL_SPLIT ? partition(order, middles, first, end) : first;
    const middle = cut > first && cut < end ? cut : (first + end) >> 1;
    const child = nodes;
    nodes += 2;
    links[2 * node] = child;
    split(child, first, middle, depth + 1);
    split(child + 1, middle, end, depth + 1);
  }

  split(0, 0, count, 0);
  const tree = { corners, order, bounds: new Float64Array(6 * nodes), links: links.slice(0, 2 * nodes) };
  for (let node = nodes - 1; node >= 0; node--) fitBounds(tree, node);
  return tree;
}

function cornersOf(meshes: readonly Mesh[]): Float64Array {
  const corners = new Float64Array(meshes.reduce((sum, { indices }) => sum + 3 * indices.length, 0));
  let at = 0;
  for (const { positions, indices } of meshes)
    for (let i = 0; i < indices.length; i++) for (let k = 0; k < 3; k++) corners[at++] = positions[3 * indices[i] + k];
  return corners;
}

/** Sorts a range into the two halves of its longest side, and returns where the second starts. */
function partition(order: Uint32Array, middles: Float64Array, first: number, end: number): number {
  let axis = 0;
  let widest = -1;
  let cut = 0;
  for (let k = 0; k < 3; k++) {
    let low = Number.POSITIVE_INFINITY;
    let high = Number.NEGATIVE_INFINITY;
    for (let i = first; i < end; i++) {
      const value = middles[3 * order[i] + k];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low <= widest) continue;
    axis = k;
    widest = high - low;
    cut = (low + high) / 2;
  }
  let second = first;
  for (let i = first; i < end; i++) {
    const triangle = order[i];
    if (middles[3 * triangle + axis] >= cut) continue;
    order[i] = order[second];
    order[second++] = triangle;
  }
  return second;
}

/** Its children, which come after it, must have theirs. */
function fitBounds({ corners, order, bounds, links }: TriangleTree, node: number): void {
  const first = links[2 * node];
  const count = links[2 * node + 1];
  for (let k = 0; k < 3; k++) {
    let low = count > 0 ? Number.POSITIVE_INFINITY : Math.min(bounds[6 * first + k], bounds[6 * first + 6 + k]);
    let high = count > 0 ? Number.NEGATIVE_INFINITY : Math.max(bounds[6 * first + 3 + k], bounds[6 * first + 9 + k]);
    for (let i = first; i < first + count; i++) {
      const at = 9 * order[i] + k;
      low = Math.min(low, corners[at], corners[at + 3], corners[at + 6]);
      high = Math.max(high, corners[at], corners[at + 3], corners[at + 6]);
    }
    bounds[6 * node + k] = low;
    bounds[6 * node + 3 + k] = high;
  }
}
