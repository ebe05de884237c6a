import { cheapest } from '../math/series.js';
import { distanceBetween, type Figure, isNamed, pathLength, type WorldPose } from './figure.js';
import { areTwinNames } from './names.js';
import { NO_PARENT } from './skeleton.js';

/** Bounds that keep the search linear in the number of nodes. */
const LONGEST_CHAIN = 14;
const MOST_BRANCHES = 24;
/** Mocap actors' two sides differ by up to a tenth. */
const LENGTH_TOLERANCE = 0.15;

export type Chain = readonly number[];

/** Two branches of one bone that are alike joint by joint: legs, arms, but also pigtails or foot controls. */
export interface LimbPair {
  readonly hub: number;
  /** Of equal length, in no order of sides. */
  readonly chains: readonly [Chain, Chain];
  readonly length: number;
}

export interface Limbs {
  readonly pairs: readonly LimbPair[];
  /** The main line from a bone down: toward a named foot or hand, and else the longest way. */
  readonly chainFrom: (bone: number) => Chain;
}

/** Bone lengths decide, and these are the same in any pose. */
export function findLimbs(figure: Figure, pose: WorldPose): Limbs {
  const { bones, order } = figure.skeleton;
  const next = new Int32Array(bones.length).fill(NO_PARENT);
  const reach = new Float64Array(bones.length);
  const pull = new Uint8Array(bones.length);
  const longestPairBelow = new Float64Array(bones.length);
  const chainFrom = (bone: number): number[] => {
    const chain: number[] = [];
    for (let i = bone; i !== NO_PARENT && chain.length < LONGEST_CHAIN; i = next[i]) chain.push(i);
    return chain;
  };
  const pairs: LimbPair[] = [];
  for (const hub of order.toReversed()) {
    const reachVia = (child: number): number => reach[child] + distanceBetween(pose, hub, child);
    const branches = figure.children[hub].toSorted((a, b) => pull[b] - pull[a] || reachVia(b) - reachVia(a));
    pull[hub] = Math.max(pullOf(figure, hub), pull[branches[0]] ?? 0);
    if (branches.length === 0) continue;
    [next[hub], reach[hub]] = [branches[0], reachVia(branches[0])];
    for (const child of branches) longestPairBelow[hub] = Math.max(longestPairBelow[hub], longestPairBelow[child]);
    if (branches.length === 1) continue;
    for (const pair of pairUp(figure, pose, hub, branches.slice(0, MOST_BRANCHES).map(chainFrom))) {
      const [[a], [b]] = pair.chains;
      // Two like characters side by side are alike too, but each has limbs of its own.
      const areBodies = Math.min(longestPairBelow[a], longestPairBelow[b]) > 0.4 * pair.length;
      if (areBodies && !areTwinNames(figure.names[a], figure.names[b])) continue;
      pairs.push(pair);
      if (pair.chains[0].length > 2) longestPairBelow[hub] = Math.max(longestPairBelow[hub], pair.length);
    }
  }
  return { pairs, chainFrom };
}

function pullOf(figure: Figure, bone: number): number {
  const isTip = isNamed(figure, bone, 'ball', 'foot', 'ankle', 'hand', 'wrist', 'head');
  if (figure.names[bone].isGiven) return isTip ? 4 : 3;
  return isTip ? 2 : Number(isNamed(figure, bone, 'thigh', 'calf', 'upperarm', 'lowerarm'));
}

/** Each chain with the one that is most like it. */
function pairUp(figure: Figure, pose: WorldPose, hub: number, chains: readonly Chain[]): LimbPair[] {
  const lengths = chains.map((chain) => chain.map((bone, i) => distanceBetween(pose, chain[i - 1] ?? hub, bone)));
  const compare = (a: number, b: number): { b: number; joints: number; cost: number } => {
    const slack = 0.01 * pathLength(pose, chains[a]);
    let [joints, cost] = [0, 0];
    for (; joints < Math.min(chains[a].length, chains[b].length); joints++) {
      const [nameA, nameB] = [figure.names[chains[a][joints]], figure.names[chains[b][joints]]];
      const [lengthA, lengthB] = [lengths[a][joints], lengths[b][joints]];
      const tolerance = (joints === 0 ? 2 : 1) * LENGTH_TOLERANCE * Math.max(lengthA, lengthB) + slack;
      if (areTwinNames(nameA, nameB)) cost -= 3;
      else if (Math.abs(lengthA - lengthB) <= tolerance) cost += Math.abs(lengthA - lengthB) / (tolerance || 1) - 1;
      else break;
    }
    return { b, joints, cost };
  };
  const pairs = new Map<number, LimbPair>();
  chains.forEach((_, a) => {
    const matches = chains.flatMap((_, b) => (a === b ? [] : [compare(a, b)]));
    const match = cheapest(matches, ({ cost }) => cost);
    if (!match || match.joints === 0) return;
    const [first, second] = [Math.min(a, match.b), Math.max(a, match.b)];
    const twins = [chains[first].slice(0, match.joints), chains[second].slice(0, match.joints)] as const;
    pairs.set(first * MOST_BRANCHES + second, { hub, chains: twins, length: pathLength(pose, twins[0]) });
  });
  return [...pairs.values()];
}

/** Whether the two chains' joints at `index` are named as each other's twins, or one of them is given. */
export function isNamedPairAt({ names }: Figure, { chains: [a, b] }: LimbPair, index: number): boolean {
  const [first, second] = [names[a[index]], names[b[index]]];
  return areTwinNames(first, second) || !!first.isGiven || !!second.isGiven;
}

/** Whether the names put the first chain on the left; undefined when they do not say. */
export function isFirstNamedLeft({ names }: Figure, [a, b]: readonly [Chain, Chain]): boolean | undefined {
  const leftness = (bone: number): number => {
    const { side, isGiven } = names[bone];
    return side === undefined ? 0 : (side === 'left' ? 1 : -1) * (isGiven ? 100 : 1);
  };
  let votes = 0;
  a.forEach((bone, i) => {
    const vote = leftness(bone) - leftness(b[i]);
    // A side on one bone alone may be a chance letter in a name that means nothing.
    if (Math.abs(vote) > 2 || areTwinNames(names[bone], names[b[i]])) votes += vote;
  });
  return votes === 0 ? undefined : votes > 0;
}
