import type { RoleSpec } from './runtime.js';

/** Gives a role with `left` or `right` in its id the other side's as its twin. */
export function withTwin(role: RoleSpec): RoleSpec {
  const twin = role.id.replace(/left|right/, (side) => (side === 'left' ? 'right' : 'left'));
  return twin === role.id ? role : { ...role, twin };
}
