import type { ClipKind } from '../../clip/clip.js';

const WAY = '\\.(walk|run|sprint)\\.(forward|backward|left|right)';
const KINDS: readonly (readonly [ClipKind, RegExp])[] = [
  ['idle', /^(stand|crouch)\.idle(\.aiming)?$/],
  ['cycle', new RegExp(`^(stand|crouch)${WAY}(\\.hipsBack|\\.impulse)?$`)],
  ['start', new RegExp(`${WAY}\\.start$`)],
  ['stop', new RegExp(`${WAY}\\.stop$`)],
  ['pivot', new RegExp(`${WAY}\\.pivot$`)],
  ['turn', /^(stand|crouch)\.(turn|rotate)\./],
  ['jump', /^air\.jump\.(start|walk|run)/],
  ['land', /^(air\.fall\.land|land\.(light|heavy))$/],
];

/** What a clip is by being cast in the role. Undefined where the role takes no locomotion. */
export function kindOfRole(id: string): ClipKind | undefined {
  return KINDS.find(([, pattern]) => pattern.test(id))?.[0];
}

const DIRECTIONS: Readonly<Record<string, number>> = { forward: 0, right: 90, backward: 180, left: -90 };

/** Of a cycle's role: travel against facing, in degrees to the right. */
export function directionOfRole(id: string): number {
  return DIRECTIONS[id.split('.')[2]];
}
