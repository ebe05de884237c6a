import type { Vec3 } from '../../math/vec3.js';
import type { Motion } from '../motion.js';
import type { Contacts } from './contact.js';
export interface Footing {
  readonly contacts: Contacts;
  travelAt(times: readonly number[]): Vec3[];
}
export function detectFooting(_motion: Motion): Footing {
  return { contacts: { left: [], right: [] }, travelAt: (t) => t.map(() => [0, 0, 0]) };
}
