import { maximum } from '../math/series.js';
import * as vec3 from '../math/vec3.js';
import { centerOf, distanceBetween, type Figure, pathLength, pointOf, type WorldPose } from './figure.js';
import { bendDegrees, hipToAnkle, type Leg } from './leg-joints.js';
import { type Chain, isNamedPairAt, type LimbPair, type Limbs } from './limb-pairs.js';
import { ARM_PARTS, LEG_PARTS } from './names.js';
import { lineageOf } from './skeleton.js';

/** Scores of shape, where a plain standing leg has about 0.9. */
export const SURE = 0.5;
export const CREDIBLE = 0.12;

export function namedJointsOf(figure: Figure, pair: LimbPair): number {
  const isLegAt = (i: number): boolean =>
    pair.chains.some((chain) => LEG_PARTS.has(figure.names[chain[i]].part) && !figure.names[chain[i]].isHelper);
  return pair.chains[0].filter((_, i) => isNamedPairAt(figure, pair, i) && isLegAt(i)).length;
}

/** Below 1 for a pair that is named as something else. */
export function namePenalty(figure: Figure, pair: LimbPair): number {
  const names = pair.chains[0].filter((_, i) => isNamedPairAt(figure, pair, i)).map((bone) => figure.names[bone]);
  if (names.some(({ part }) => ARM_PARTS.has(part))) return 0.02;
  if (pair.chains.every((chain) => chain.some((bone) => figure.names[bone].part === 'accessory'))) return 0.1;
  return names.length > 0 && names.every(({ isHelper }) => isHelper) ? 0.3 : 1;
}

/** All that speaks for a pair, apart from its shape. */
export function weightOf(figure: Figure, pair: LimbPair): number {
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
export function shapeScore(pose: WorldPose, body: Chain, pair: LimbPair, legs: readonly [Leg, Leg]): number {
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
  const ankleBend = ball === undefined ? 0 : bendDegrees(pose, calf, foot, ball);
  const hasToes = ankleBend > 25;
  // The controls that roll a foot run back and forth along the sole.
  const isFolded = bendDegrees(pose, thigh, calf, foot) > 150 || ankleBend > 130;
  // A strand of hair or cloth has many joints and no foot.
  const isStrand = !hasToes && chain.indexOf(foot) - chain.indexOf(thigh) > 2;
  return evenness * (isFolded ? 0.2 : 1) * (hasToes ? 1 : isStrand ? 0.4 : 0.65);
}

/** Legs of one bone have no shape. They are believed when a third branch of their hub carries a pair of arms. */
export function stumpScore(
  { skeleton: { bones }, children }: Figure,
  { pairs }: Limbs,
  { hub, chains }: LimbPair,
): number {
  const isStump = ([bone]: Chain): boolean => !!bones[bone].isJoint && children[bone].length === 0;
  if (!chains.every(isStump) || children[hub].length !== 3) return 0;
  return pairs.some((arms) => bones[arms.hub].parent === hub && arms.chains.every(isStump)) ? 1.1 * CREDIBLE : 0;
}
