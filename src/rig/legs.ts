import { cheapest, mean, sum } from '../math/series.js';
import * as vec3 from '../math/vec3.js';
import { armatureOf, centerOf, type Figure, isEndMarker, pointOf, type WorldPose } from './figure.js';
import { hipToAnkle, type Leg, splitLegs, withLooseFoot } from './leg-joints.js';
import { CREDIBLE, namedJointsOf, namePenalty, SURE, shapeScore, stumpScore, weightOf } from './leg-scores.js';
import { type Chain, findLimbs, type LimbPair, type Limbs } from './limb-pairs.js';
import { lineageOf } from './skeleton.js';
import { hasHip, riseOf, STANDING_FAULT, stanceFault } from './stance.js';

const MOST_CANDIDATES = 16;
const MOST_FRAMES = 12;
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
  const isSure = best && (best.namedJoints > 0 || (best.shape > SURE && !first.isUnsure && standsAtRest(figure, best)));
  if (isSure || first.limbs.pairs.length === 0) return first;
  const frames = figure.frames();
  const bind = figure.bind();
  const others = frames.filter((_, i) => i % Math.ceil(frames.length / MOST_FRAMES) === 0).concat(bind ? [bind] : []);
  return others.length > 0 ? search(figure, [...others, figure.rest]) : first;
}

function endsInMarker(figure: Figure, legs: readonly Leg[]): boolean {
  return legs.some(({ foot }) => foot !== undefined && isEndMarker(figure, foot));
}

function standsAtRest(figure: Figure, { legs: [a, b], armature }: LegCandidate): boolean {
  if (!hasHip(a) || !hasHip(b) || endsInMarker(figure, [a, b])) return false;
  const body = { legs: [a, b] as const, bones: armature };
  return stanceFault(figure.rest, body, riseOf(figure.rest, body)) < STANDING_FAULT;
}

function search(figure: Figure, poses: readonly WorldPose[]): LegSearch {
  const limbs = findLimbs(figure, poses[0]);
  const candidates = limbs.pairs
    .map((pair) => ({ pair, promise: weightOf(figure, pair) * (pair.length + 1e-9) }))
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MOST_CANDIDATES)
    .filter(({ promise }, _, [first]) => promise >= first.promise / 30 || namedJointsOf(figure, first.pair) < 3)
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
  // A pointed foot hides its ankle, so the poses vote. A loose foot counts even if it meets its leg only in some.
  const support = (legs: readonly Leg[]): number =>
    (endsInMarker(figure, legs) ? 0.01 : 1) *
    sum(readings.map((other) => (JSON.stringify(other.legs) === JSON.stringify(legs) ? other.shape : 0)));
  const { legs } = cheapest(readings, (reading) => -support(reading.legs)) ?? readings[0];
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
