import type { Rig } from '../../rig/rig.js';
export function hasFeet({ roles }: Rig): boolean {
  return roles.foot_l !== undefined && roles.foot_r !== undefined;
}
