import { cheapest, maximum, mean } from '../math/series.js';
import * as vec3 from '../math/vec3.js';
import {
  armatureOf,
  centerOf,
  distanceBetween,
  type Figure,
  lineageOf,
  pathLength,
  pointOf,
  type WorldPose,
} from './figure.js';
import { bendDegrees, hipToAnkle, type Leg, splitLegs, withLooseFoot } from './leg-joints.js';
import { type Chain, findLimbs, isNamedPairAt, type LimbPair, type Limbs } from './limb-pairs.js';
import { ARM_PARTS, LEG_PARTS } from './names.js';

const MOST_CANDIDATES = 16;
const MOST_FRAMES = 12;
/** Scores of shape, where a plain standing leg has about 0.9. */
const SURE = 0.5;
const CREDIBLE = 0.12;
/** Of two pairs along the trunk the nearer to the root are the legs, if they score this share of the other. */
const HIND_SHARE = 0.3;

/** A pair of limbs, read as legs and scored. */
export interface LegCandidate {
  readonly pair: LimbPair;
  /** In the order of the pair's chains. */
  readonly legs: readonly [Leg, Leg];
  readonly armature: Chain;
  /** How many of its joints have twin names of leg parts. */
  readonly namedJoints: number;
  readonly shape: number;
  readonly score: number;
}

export interface LegSearch {
  readonly limbs: Limbs;
  readonly best?: LegCandidate;
  /** The legs of another character in the file. */
  readonly neighbor?: LegCandidate;
  readonly isUnsure: boolean;
}

export function findLegs(figure: Figure): LegSearch {
  const first = search(figure, [figure.rest]);
  const { best } = first;
  const isSure = best && (best.namedJoints > 0 || (best.shape > SURE && !first.isUnsure));
  if (isSure || first.limbs.pairs.length === 0) return first;
  const frames = figure.frames();
  const bind = figure.bind();
  const others = frames.filter((_, i) => i % Math.ceil(frames.length / MOST_FRAMES) === 0).concat(bind ? [bind] : []);
  return others.length > 0 ? search(figure, [...others, figure.rest]) : first;
}

function search(figure: Figure, poses: readonly WorldPose[]): LegSearch {
  const limbs = findLimbs(figure, poses[0]);
  const candidates = limbs.pairs
    .map((pair) => ({ pair, promise: weightOf(figure, pair) * (pair.length + 1e-9) }))
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MOST_CANDIDATES)
    .map(({ pair }) => judge(figure, limbs, poses, pair))
    .filter(({ pair, shape, namedJoints }) => namedJoints > 0 || shape * namePenalty(figure, pair) > CREDIBLE)
    .sort((a, b) => b.score - a.score);
  if (candidates.length === 0) return { limbs, isUnsure: false };
  const top = candidates[0];
  const best = candidates.find((other) => other.score > HIND_SHARE * top.score && isBehind(figure, other, top)) ?? top;
  const others = candidates.filter((other) => other !== best && !isBehind(figure, best, other));
  const neighbor = others.find((other) => isNeighbor(figure, best, other));
  const hasRival = others.some(
    (other) => other.score > 0.8 * best.score && !isNeighbor(figure, best, other) && !isCopy(poses[0], best, other),
  );
  return { limbs, best, neighbor, isUnsure: best.namedJoints === 0 && (hasRival || best.shape < 2 * CREDIBLE) };
}

function judge(figure: Figure, limbs: Limbs, poses: readonly WorldPose[], pair: LimbPair): LegCandidate {
  const armature = armatureOf(figure, pair.hub);
  const above = new Set(lineageOf(figure.skeleton, pair.hub));
  const body = armature.filter((bone) => !above.has(bone));
  const readings = poses.map((pose) => {
    const [a, b] = splitLegs(figure, pose, pair).map((leg) => withLooseFoot(figure, limbs, pose, body, leg));
    return { legs: [a, b] as const, shape: shapeScore(pose, body, pair, [a, b]) || 0 };
  });
  const { legs } = cheapest(readings, ({ shape }) => -shape) ?? readings[0];
  const shape = Math.max(mean(readings.map((reading) => reading.shape)), stumpScore(figure, limbs, pair));
  const namedJoints = namedJointsOf(figure, pair);
  return {
    pair,
    legs,
    armature,
    namedJoints,
    shape,
    score: (shape + (namedJoints > 0 ? 0.1 : 0)) * weightOf(figure, pair),
  };
}

function namedJointsOf(figure: Figure, pair: LimbPair): number {
  const isLegAt = (i: number): boolean =>
    pair.chains.some((chain) => LEG_PARTS.has(figure.names[chain[i]].part) && !figure.names[chain[i]].isHelper);
  return pair.chains[0].filter((_, i) => isNamedPairAt(figure, pair, i) && isLegAt(i)).length;
}

/** Below 1 for a pair that is named as something else. */
function namePenalty(figure: Figure, pair: LimbPair): number {
  const names = pair.chains[0].filter((_, i) => isNamedPairAt(figure, pair, i)).map((bone) => figure.names[bone]);
  if (names.some(({ part }) => ARM_PARTS.has(part))) return 0.02;
  if (pair.chains.every((chain) => chain.some((bone) => figure.names[bone].part === 'accessory'))) return 0.1;
  return names.length > 0 && names.every(({ isHelper }) => isHelper) ? 0.3 : 1;
}

/** All that speaks for a pair, apart from its shape. */
function weightOf(figure: Figure, pair: LimbPair): number {
  const { names, animated, skeleton } = figure;
  const bones = pair.chains.flat();
  const isGiven =
    bones.some((bone) => names[bone].isGiven && LEG_PARTS.has(names[bone].part)) ||
    lineageOf(skeleton, pair.hub, 8).some((bone) => names[bone].isGiven && !names[bone].side);
  const namedJoints = Math.min(namedJointsOf(figure, pair), 3);
  return (
    (namedJoints > 0 ? 4 ** namedJoints : namePenalty(figure, pair)) *
    (isGiven ? 1000 : 1) *
    (bones.some((bone) => animated.has(bone)) ? 3 : 1) *
    (bones.some((bone) => skeleton.bones[bone].isJoint) ? 1.5 : 1)
  );
}

/** 1 at 0, a half at `half`, and falling. */
function falloff(value: number, half: number): number {
  return 1 / (1 + (Math.max(0, value) / half) ** 2);
}

/** Legs are long, run side by side from their hub, bend near the middle, and end in feet with nothing beyond. */
function shapeScore(pose: WorldPose, body: Chain, pair: LimbPair, legs: readonly [Leg, Leg]): number {
  const [a, b] = legs.map(hipToAnkle);
  if (a.length < 2 || b.length < 2) return 0;
  const length = (pathLength(pose, a) + pathLength(pose, b)) / 2;
  const hips = centerOf(pose, [a[0], b[0]]);
  const drop = vec3.subtract(centerOf(pose, [a[a.length - 1], b[b.length - 1]]), hips);
  const down = vec3.normalize(drop);
  const depthOf = (bone: number): number => {
    const offset = vec3.subtract(pointOf(pose, bone), hips);
    return vec3.length(vec3.reject(offset, down)) < length ? vec3.dot(offset, down) : 0;
  };
  const sole = maximum([...pair.chains.flat(), ...a, ...b].map(depthOf));
  const radius = maximum(body.map((bone) => vec3.distance(pointOf(pose, bone), hips)));
  const width = distanceBetween(pose, a[0], b[0]) / length;
  return (
    (vec3.length(drop) / length) *
    Math.min(1, (2.5 * length) / radius) *
    falloff((maximum(body.map(depthOf)) - sole) / length, 0.25) *
    falloff(vec3.distance(hips, pointOf(pose, pair.hub)) / length - 0.3, 0.8) *
    falloff(width - 1, 0.5) *
    Math.min(1, width / 0.05) *
    jointScore(pose, pair.chains[0], legs[0])
  );
}

function jointScore(pose: WorldPose, chain: Chain, { thigh, calf, foot, ball }: Leg): number {
  if (thigh === undefined || calf === undefined || foot === undefined) return 0.5;
  const [upper, lower] = [distanceBetween(pose, thigh, calf), distanceBetween(pose, calf, foot)];
  const evenness = Math.min(1, (1.5 * Math.min(upper, lower)) / Math.max(upper, lower));
  const isFolded = bendDegrees(pose, thigh, calf, foot) > 160;
  const hasToes = ball !== undefined && bendDegrees(pose, calf, foot, ball) > 25;
  // A strand of hair or cloth has many joints and no foot.
  const isStrand = !hasToes && chain.indexOf(foot) - chain.indexOf(thigh) > 2;
  return evenness * (isFolded ? 0.1 : 1) * (hasToes ? 1 : isStrand ? 0.4 : 0.65);
}

/** Legs of one bone have no shape. They are believed when a third branch of their hub carries a pair of arms. */
function stumpScore({ skeleton: { bones }, children }: Figure, { pairs }: Limbs, { hub, chains }: LimbPair): number {
  const isStump = ([bone]: Chain): boolean => !!bones[bone].isJoint && children[bone].length === 0;
  if (!chains.every(isStump) || children[hub].length !== 3) return 0;
  return pairs.some((arms) => bones[arms.hub].parent === hub && arms.chains.every(isStump)) ? 1.1 * CREDIBLE : 0;
}

/** Whether `front` branches off farther along the same trunk, as arms and forelegs do. */
function isBehind(figure: Figure, hind: LegCandidate, front: LegCandidate): boolean {
  const [hindLine, frontLine] = [hind, front].map(({ pair }) => lineageOf(figure.skeleton, pair.hub));
  // The legs' hub may be a side branch of the trunk, as in Daz and Character Creator.
  const fork = frontLine.findIndex((bone) => bone === hindLine[0] || bone === hindLine[1]);
  if (fork < 1 || frontLine.length <= hindLine.length) return false;
  const [hindStart, frontStart] = [hind, front].map(({ pair }) =>
    centerOf(figure.rest, [pair.chains[0][0], pair.chains[1][0]]),
  );
  const isNearHub = vec3.distance(hindStart, pointOf(figure.rest, frontLine[fork])) < 0.6 * hind.pair.length;
  return isNearHub && vec3.distance(hindStart, frontStart) > 0.3 * hind.pair.length;
}

function isNeighbor({ skeleton, topJoint }: Figure, best: LegCandidate, other: LegCandidate): boolean {
  const [hub, otherHub] = [best.pair.hub, other.pair.hub];
  const isLegs = other.namedJoints > 1 || (best.namedJoints === 0 && other.shape > SURE);
  if (!isLegs || lineageOf(skeleton, hub).includes(otherHub) || lineageOf(skeleton, otherHub).includes(hub))
    return false;
  return topJoint[hub] === undefined || topJoint[hub] !== topJoint[otherHub];
}

/** Control rigs hold several chains in one place, and any of them will do. */
function isCopy(pose: WorldPose, best: LegCandidate, other: LegCandidate): boolean {
  const [here, there] = [best, other].map(({ legs }) => centerOf(pose, legs.flatMap(hipToAnkle)));
  return vec3.distance(here, there) < 0.01 * best.pair.length;
}
