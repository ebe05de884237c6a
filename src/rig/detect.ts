import * as vec3 from '../math/vec3.js';
import { basisToRig } from './axes.js';
import { createFigure, type Figure, type RigEvidence } from './figure.js';
import { type GivenRoles, givenRoles, withGivenNames } from './given-roles.js';
import { readLegged } from './legged.js';
import { ownSize, readLegless } from './legless.js';
import { findLegs, type LegSearch } from './legs.js';
import { LEG_PARTS, NO_NAME, readNames } from './names.js';
import { searchNotices } from './notices.js';
import type { Rig, RigOverrides } from './rig.js';
import type { Skeleton } from './skeleton.js';
import { transformPose } from './standing.js';
import { guessUnits } from './units.js';

export type { RigEvidence } from './figure.js';

/** Finds the roles, axes, size and standing pose of a skeleton, from its names and its shape. */
export function detectRig(skeleton: Skeleton, evidence: RigEvidence, overrides: RigOverrides = {}): Rig {
  const given = givenRoles(skeleton, evidence.humanoid, overrides);
  const [figure, search] = searchLegs(skeleton, evidence, given);
  const reading =
    readLegged(figure, search, given, overrides) ??
    readLegless(figure, search.best?.armature ?? skeleton.order, given, overrides);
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
  const names = readNames(skeleton);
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
