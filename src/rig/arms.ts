import { cheapest } from '../math/series.js';
import * as vec3 from '../math/vec3.js';
import {
  centerOf,
  distanceBetween,
  type Figure,
  isEndMarker,
  isNamed,
  lineageOf,
  pathLength,
  pointOf,
  subtreeOf,
  type WorldPose,
} from './figure.js';
import { namedIndex } from './leg-joints.js';
import type { LegCandidate } from './legs.js';
import { type Chain, isFirstNamedLeft, type LimbPair, type Limbs } from './limb-pairs.js';
import { ARM_PARTS, type NamedPart } from './names.js';
import { FINGERS, type Roles, SIDES, type Side, sidedRole } from './rig.js';

const ARM_JOINTS = ['clavicle', 'upperarm', 'lowerarm', 'hand'] as const;

/** The pair that is named as arms, or else the longest that starts from the trunk well away from the hips. */
export function findArms(figure: Figure, limbs: Limbs, pose: WorldPose, legs: LegCandidate): LimbPair | undefined {
  const own = new Set(legs.armature);
  for (const [first] of legs.pair.chains) for (const bone of subtreeOf(figure.skeleton, first)) own.delete(bone);
  const startOf = ({ chains }: LimbPair): vec3.Vec3 => centerOf(pose, [chains[0][0], chains[1][0]]);
  const legLength = pathLength(pose, legs.pair.chains[0]);
  const trunk = new Set(lineageOf(figure.skeleton, legs.pair.hub, 3));
  const scoreOf = (pair: LimbPair): number => {
    const [chain, twin] = pair.chains;
    if (!own.has(chain[0]) || !own.has(twin[0])) return 0;
    const isOnTrunk = lineageOf(figure.skeleton, pair.hub, 16).find((bone) => trunk.has(bone));
    if (isOnTrunk === undefined) return 0;
    const nearness = 1 / (1 + [...trunk].indexOf(isOnTrunk));
    const named = chain.filter((bone) => ARM_PARTS.has(figure.names[bone].part) && !figure.names[bone].isHelper);
    if (named.length > 0 && isFirstNamedLeft(figure, pair.chains) !== undefined) return 100 * named.length + nearness;
    const isTooLow = vec3.distance(startOf(pair), startOf(legs.pair)) < 0.3 * legLength;
    const isOther = chain.some((bone) => figure.names[bone].part === 'accessory');
    const length = pathLength(pose, chain);
    if (isTooLow || isOther || trunk.has(pair.hub) || length < 0.25 * legLength) return 0;
    const hasFingers = chain.some((bone) => figure.children[bone].length > 2);
    const isAnimated = figure.animated.has(chain[0]) || figure.animated.has(chain[1]);
    // Hair hangs from the head, which is farther along the trunk than the shoulders.
    const depth = lineageOf(figure.skeleton, pair.hub, 32).length;
    return (
      nearness * Math.min(0.5, length / legLength || 0.5) * (hasFingers ? 2 : 1) * (isAnimated ? 2 : 1) * 0.8 ** depth
    );
  };
  return cheapest(limbs.pairs, (pair) => -scoreOf(pair) || Number.POSITIVE_INFINITY);
}

/** `pose` faces +Z. */
export function armRoles(figure: Figure, limbs: Limbs, pose: WorldPose, pair: LimbPair): Roles {
  const indexes = splitArms(figure, pose, pair);
  const [a, b] = pair.chains.map((chain) => chain[indexes[1] ?? 0]);
  const isFirstLeft = isFirstNamedLeft(figure, pair.chains) ?? pointOf(pose, a)[0] > pointOf(pose, b)[0];
  const roles: Roles = {};
  (isFirstLeft ? pair.chains : pair.chains.toReversed()).forEach((chain, i) => {
    ARM_JOINTS.forEach((part, joint) => {
      roles[sidedRole(part, SIDES[i])] = chain[indexes[joint] ?? -1];
    });
    const hand = roles[sidedRole('hand', SIDES[i])];
    if (hand !== undefined) Object.assign(roles, fingerRoles(figure, limbs, pose, hand, SIDES[i]));
  });
  return roles;
}

/** The index of each of `ARM_JOINTS` along the pair. */
function splitArms(figure: Figure, pose: WorldPose, pair: LimbPair): (number | undefined)[] {
  const named = (...parts: NamedPart[]): number | undefined => namedIndex(figure, pair, ...parts);
  const [chain] = pair.chains;
  const elbow = named('lowerarm', 'elbow');
  // Schemes that name joints and not bones have their "hand" at the knuckles.
  const wrist = named('elbow') === undefined ? (named('hand') ?? named('wrist')) : (named('wrist') ?? named('hand'));
  const afterShoulder = named('shoulder') === 0 && named('arm') === 1 ? 1 : undefined;
  const measured = (elbow ?? 2) > 1 && hasClavicle(pose, pair) ? 1 : 0;
  const upper = named('upperarm') ?? afterShoulder ?? (named('clavicle') === 0 ? 1 : measured);
  const [lower, hand] = elbowAndWrist(figure, pose, chain, upper, wrist);
  return [named('clavicle') ?? (upper > 0 ? 0 : undefined), upper, elbow ?? lower, wrist ?? hand];
}

/** A clavicle is short or starts near the spine, and two long bones follow it. */
function hasClavicle(pose: WorldPose, { chains: [chain, twin] }: LimbPair): boolean {
  if (chain.length < 4) return false;
  const [first, second, third] = [0, 1, 2].map((i) => distanceBetween(pose, chain[i], chain[i + 1]));
  return (first < 0.5 * second || distanceBetween(pose, chain[0], twin[0]) < 1.2 * first) && third > 0.55 * second;
}

/** The two bones after the shoulder that are longest and most nearly equal, twist bones and all. */
function elbowAndWrist(figure: Figure, pose: WorldPose, chain: Chain, shoulder: number, known?: number): number[] {
  const palm = chain.findIndex((bone, i) => i > shoulder + 1 && figure.children[bone].length > 3);
  const choices: number[][] = [];
  for (let wrist = known ?? shoulder + 2; wrist <= (known ?? (palm < 0 ? chain.length - 1 : palm)); wrist++) {
    for (let elbow = shoulder + 1; elbow < wrist; elbow++) choices.push([elbow, wrist]);
  }
  const cost = ([elbow, wrist]: number[]): number => {
    const upper = pathLength(pose, chain.slice(shoulder, elbow + 1));
    const lower = pathLength(pose, chain.slice(elbow, wrist + 1));
    return Math.abs(Math.log(upper / lower)) - Math.log(upper + lower);
  };
  return cheapest(choices, cost) ?? [];
}

function fingerRoles(figure: Figure, limbs: Limbs, pose: WorldPose, hand: number, side: Side): Roles {
  const bones = subtreeOf(figure.skeleton, hand);
  const named = FINGERS.map((finger) =>
    bones.filter((bone) => isNamed(figure, bone, finger) && !isEndMarker(figure, bone)),
  );
  const fingers = named.some((joints) => joints.length > 0) ? named : fingersByShape(figure, limbs, pose, hand);
  const roles: Roles = {};
  fingers.forEach((joints, i) => {
    for (const joint of [1, 2, 3] as const) roles[sidedRole(`${FINGERS[i]}_0${joint}`, side)] = joints[joint - 1];
  });
  return roles;
}

/** Only a hand of five can be read without names: the thumb starts nearest the wrist, and the rest follow in a row. */
function fingersByShape(figure: Figure, limbs: Limbs, pose: WorldPose, hand: number): Chain[] {
  const chains = figure.children[hand].map(limbs.chainFrom).filter((chain) => chain.length > 2);
  if (chains.length !== 5) return [];
  const hasMetacarpal = (chain: Chain): boolean =>
    chain.length > 3 && distanceBetween(pose, chain[0], chain[1]) > 1.25 * distanceBetween(pose, hand, chain[0]);
  const knuckle = (chain: Chain): number => chain[hasMetacarpal(chain) ? 1 : 0];
  const thumb = cheapest(
    chains,
    (chain) => distanceBetween(pose, hand, chain[1]) + distanceBetween(pose, hand, chain[2]),
  );
  if (!thumb) return [];
  const fromThumb = (chain: Chain): number => distanceBetween(pose, thumb[1], knuckle(chain));
  const others = chains.filter((chain) => chain !== thumb);
  const pinky = cheapest(others, (chain) => -fromThumb(chain)) as Chain;
  const fromPinky = (chain: Chain): number => distanceBetween(pose, knuckle(pinky), knuckle(chain));
  others.sort((a, b) => fromPinky(b) - fromPinky(a));
  return [thumb, ...others.map((chain) => chain.slice(Number(hasMetacarpal(chain))))];
}
