import { quote } from '../errors.js';
import type { Vec3 } from '../math/vec3.js';
import { nameOfAxis } from './axes.js';
import type { Figure } from './figure.js';
import type { GivenRoles } from './given-roles.js';
import type { LegSearch } from './legs.js';
import type { Roles } from './rig.js';

export const NO_STANDING_POSE =
  'No pose in the file stands on both feet, so foot heights are a guess. Export the rig with a standing rest pose, or check "up" and the leg roles with --rig FILE.';

export function upNotice(up: Vec3): string {
  const axis = nameOfAxis(up) ?? 'a tilted axis of its parent node';
  return `The character stands along ${axis}, not glTF's +y, so that is taken as up. If that is wrong, set "up" with --rig FILE.`;
}

export function feetNotices(roles: Roles, given: GivenRoles): string[] {
  const missing = (['foot_l', 'foot_r'] as const).filter((role) => roles[role] === undefined && !given.has(role));
  if (missing.length === 0) return [];
  return [
    `The rig has legs but no feet, so nothing that needs foot contacts can be baked. If it has foot bones, name ${missing.join(' and ')} with --rig FILE.`,
  ];
}

export function searchNotices(
  { skeleton: { labels }, names }: Figure,
  { best, neighbor, isUnsure }: LegSearch,
): string[] {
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
