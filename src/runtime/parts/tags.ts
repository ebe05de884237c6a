/** Tags are dotted, from general to specific, and `A.B.C` satisfies `A.B`. */

const DOT = '.'.charCodeAt(0);

export function hasTag(tags: readonly string[], wanted: string): boolean {
  for (let i = 0; i < tags.length; i++) {
    const tag = tags[i];
    if (tag.startsWith(wanted) && (tag.length === wanted.length || tag.charCodeAt(wanted.length) === DOT)) return true;
  }
  return false;
}

export function hasAllTags(tags: readonly string[], wanted: readonly string[]): boolean {
  for (let i = 0; i < wanted.length; i++) if (!hasTag(tags, wanted[i])) return false;
  return true;
}

/** Every tag that these satisfy. */
export function withParents(tags: readonly string[]): string[] {
  const lineage = (words: string[]): string[] => words.map((_, i) => words.slice(0, words.length - i).join('.'));
  return [...new Set(tags.flatMap((tag) => lineage(tag.split('.'))))];
}
