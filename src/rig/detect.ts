import { quote } from '../errors.js';
import * as affine from '../math/affine.js';
import { maximum, mean } from '../math/series.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { armRoles, findArms } from './arms.js';
import {
  ancestorAxes,
  axisNamed,
  basisToRig,
  givenForward,
  measureForward,
  measureUp,
  nameOfAxis,
  usualForward,
} from './axes.js';
import {
  createFigure,
  distanceBetween,
  type Figure,
  lineageOf,
  pointOf,
  type RigEvidence,
  subtreeOf,
  type WorldPose,
} from './figure.js';
import { type GivenRoles, givenRoles, withGivenNames } from './given-roles.js';
import { LEG_JOINTS } from './leg-joints.js';
import { findLegs, type LegCandidate, type LegSearch } from './legs.js';
import { leglessRoot, withNamedRoles } from './named-roles.js';
import { LEG_PARTS, NO_NAME, readName } from './names.js';
import { type Rig, type RigOverrides, ROLES, type Roles, SIDES, sidedRole } from './rig.js';
import { sideLegs } from './sided-legs.js';
import type { Skeleton } from './skeleton.js';
import { type Body, hipsOf, legLengthOf, riseOf } from './stance.js';
import { findStanding, transformPose } from './standing.js';
import { findPelvis, findRoot, spineRoles } from './trunk.js';
import { guessUnits } from './units.js';

export type { RigEvidence } from './figure.js';

/** A rig in the scene's units. */
interface Reading {
  readonly roles: Roles;
  readonly up: Vec3;
  readonly forward: Vec3;
  /** Turned into rig space. */
  readonly standing: WorldPose;
  /** Undefined without legs, and then nothing tells the file's units. */
  readonly legLength?: number;
  readonly notices: readonly string[];
}

/** Finds the roles, axes, size and standing pose of a skeleton, from its names and its shape. */
export function detectRig(skeleton: Skeleton, evidence: RigEvidence, overrides: RigOverrides = {}): Rig {
  const given = givenRoles(skeleton, evidence.humanoid, overrides);
  const [figure, search] = searchLegs(skeleton, evidence, given);
  const reading = readLegged(figure, search, given, overrides) ?? readLegless(figure, search, given, overrides);
  const { roles, up, forward, legLength } = reading;
  const guess = overrides.metersPerUnit === undefined && legLength ? guessUnits(legLength) : undefined;
  const metersPerUnit = overrides.metersPerUnit ?? guess?.metersPerUnit ?? 1;
  return {
    skeleton,
    roles,
    sceneToRig: basisToRig(up, forward, metersPerUnit),
    metersPerUnit,
    legLengthMeters: (legLength || ownSize(figure, roles)) * metersPerUnit || 1,
    standing: transformPose(basisToRig(vec3.Y_AXIS, vec3.Z_AXIS, metersPerUnit), reading.standing),
    notices: [...searchNotices(figure, search), ...reading.notices, ...(guess?.notice ? [guess.notice] : [])],
  };
}

/** Names of leg bones that do not line up as legs are wrong, and then no name is believed. */
function searchLegs(skeleton: Skeleton, evidence: RigEvidence, given: GivenRoles): [Figure, LegSearch] {
  const names = skeleton.bones.map(({ name }) => readName(name));
  const figure = createFigure(skeleton, withGivenNames(names, given), evidence);
  const search = findLegs(figure);
  const promised = names.filter(
    ({ part, side, isHelper, isEnd }) => side && LEG_PARTS.has(part) && !isHelper && !isEnd,
  );
  if (promised.length === 0 || (search.best?.namedJoints ?? 0) > (promised.length > 4 ? 1 : 0)) return [figure, search];
  const nameless = {
    ...figure,
    names: withGivenNames(
      names.map(() => NO_NAME),
      given,
    ),
  };
  const byShape = findLegs(nameless);
  const isBetter = byShape.best && byShape.best.shape > 2 * (search.best?.namedJoints ? search.best.shape : 0);
  return isBetter ? [nameless, byShape] : [figure, search];
}

function readLegged(
  figure: Figure,
  { best, limbs }: LegSearch,
  given: GivenRoles,
  overrides: RigOverrides,
): Reading | undefined {
  const sided = best && sideLegs(figure, best, given, overrides);
  if (!best || !sided) return undefined;
  const { body } = sided;
  const { hub } = best.pair;
  const own = ancestorAxes(figure, findPelvis(figure, figure.rest, body, hub) ?? body.legs[0].thigh);
  const up = overrides.up ? axisNamed(overrides.up) : measureUp(figure, body, own);
  const forward = givenForward(overrides, up) ?? measureForward(figure, body, own, up);
  const turn = basisToRig(up, forward);
  const { pose, stands } = findStanding(figure, body, turn);

  const arms = findArms(figure, limbs, pose, best);
  const pelvis = given.get('pelvis') ?? findPelvis(figure, pose, body, hub, arms?.hub);
  const above = lineageOf(figure.skeleton, pelvis ?? hub).slice(pelvis === undefined ? 0 : 1);
  const found: Roles = {
    root: findRoot(figure, pose, above, body),
    pelvis,
    ...spineRoles(figure, limbs, pose, pelvis ?? hub, arms),
    ...(arms && armRoles(figure, limbs, pose, arms)),
    ...legRoles(body.legs),
  };
  const roles = settle(withNamedRoles(figure, ownBones(figure, best, above), found), given);
  const notices = [...sided.notices];
  if (up !== vec3.Y_AXIS && !overrides.up) notices.push(upNotice(up));
  if (!stands) notices.push(NO_STANDING_POSE);
  const hipHeight = hipsOf(pose, body)[1] - pointOf(pose, hub)[1];
  const legLength =
    legLengthOf(pose, body) || Math.max(hipHeight, distanceBetween(pose, body.legs[0].thigh, body.legs[1].thigh));
  const standing = withRestingRoot(
    figure,
    body,
    pose,
    turn,
    up,
    above.slice(Math.max(0, above.indexOf(roles.root ?? -1))),
    roles,
  );
  return { roles, up, forward, standing, legLength, notices: [...notices, ...feetNotices(roles, given)] };
}

/** The armature, less any other character that shares it. */
function ownBones(figure: Figure, best: LegCandidate, above: readonly number[]): readonly number[] {
  const isCrowded =
    best.armature.filter((bone) => figure.names[bone].part === 'head' && !figure.names[bone].isEnd).length > 1;
  return isCrowded && above.length > 0 ? subtreeOf(figure.skeleton, best.pair.hub) : best.armature;
}

/** A frame was turned to face +Z by its hips, which says nothing of where the nodes that carry it face. */
function withRestingRoot(
  figure: Figure,
  body: Body,
  pose: WorldPose,
  turn: affine.Affine,
  up: Vec3,
  carriers: readonly number[],
  roles: Roles,
): WorldPose {
  const isUpright = vec3.dot(riseOf(figure.rest, body), up) > 0.5;
  const standing = [...pose];
  for (const bone of carriers) {
    const moves = figure.animated.has(bone);
    if (!moves || (isUpright && roles.root !== undefined)) standing[bone] = affine.multiply(turn, figure.rest[bone]);
  }
  return standing;
}

function readLegless(figure: Figure, { best }: LegSearch, given: GivenRoles, overrides: RigOverrides): Reading {
  const found = settle(withNamedRoles(figure, best?.armature ?? figure.skeleton.order, {}), given);
  const roles = settle({ ...found, root: leglessRoot(figure, found) }, given);
  const up = axisNamed(overrides.up ?? '+y');
  const forward = givenForward(overrides, up) ?? usualForward(up);
  const { pelvis, foot_l, foot_r } = roles;
  const feet = [foot_l, foot_r].filter((foot) => foot !== undefined);
  const legLength = pelvis === undefined ? 0 : mean(feet.map((foot) => distanceBetween(figure.rest, pelvis, foot)));
  return { roles, up, forward, standing: transformPose(basisToRig(up, forward), figure.rest), legLength, notices: [] };
}

function legRoles(legs: Body['legs']): Roles {
  return Object.fromEntries(
    SIDES.flatMap((side, i) => LEG_JOINTS.map((part) => [sidedRole(part, side), legs[i][part]])),
  );
}

/** The given roles over the found ones, in their usual order. A given bone has no second role. */
function settle(found: Roles, given: GivenRoles): Roles {
  const reserved = new Set<number | null | undefined>(given.values());
  const roles: Roles = {};
  for (const role of ROLES) {
    const bone = given.has(role) ? given.get(role) : reserved.has(found[role]) ? undefined : found[role];
    if (bone !== undefined && bone !== null) roles[role] = bone;
  }
  return roles;
}

/** How far the skeleton reaches from its root; 0 for a single node. */
function ownSize({ skeleton, rest }: Figure, { root, pelvis }: Roles): number {
  const top = root ?? pelvis;
  if (top === undefined) return 0;
  const toPelvis = pelvis === undefined ? 0 : distanceBetween(rest, top, pelvis);
  const size = toPelvis || maximum(subtreeOf(skeleton, top).map((bone) => distanceBetween(rest, top, bone)));
  return Number.isFinite(size) ? size : 0;
}

const NO_STANDING_POSE =
  'No pose in the file stands on both feet, so foot heights are a guess. Export the rig with a standing rest pose, or check "up" and the leg roles with --rig FILE.';

function upNotice(up: Vec3): string {
  const axis = nameOfAxis(up) ?? 'a tilted axis of its parent node';
  return `The character stands along ${axis}, not glTF's +y, so that is taken as up. If that is wrong, set "up" with --rig FILE.`;
}

function feetNotices(roles: Roles, given: GivenRoles): string[] {
  const missing = (['foot_l', 'foot_r'] as const).filter((role) => roles[role] === undefined && !given.has(role));
  if (missing.length === 0) return [];
  return [
    `The rig has legs but no feet, so nothing that needs foot contacts can be baked. If it has foot bones, name ${missing.join(' and ')} with --rig FILE.`,
  ];
}

function searchNotices({ skeleton: { labels }, names }: Figure, { best, neighbor, isUnsure }: LegSearch): string[] {
  if (!best) return [];
  const notices: string[] = [];
  const { hub, chains } = best.pair;
  if (neighbor && !names[hub].isGiven) {
    notices.push(
      `The file holds more than one character, and the one at ${quote(labels[hub])} is used. For another, such as ${quote(labels[neighbor.pair.hub])}, name its pelvis with --rig FILE.`,
    );
  }
  if (isUnsure) {
    const [first, second] = chains.map(([bone]) => quote(labels[bone]));
    notices.push(
      `The legs are a guess from the skeleton's shape: they start at ${first} and ${second}. If that is wrong, name foot_l and foot_r with --rig FILE.`,
    );
  }
  return notices;
}
