import type { ClipKind } from '../../clip/clip.js';

/** Read top to bottom: `Jump_Land` is a landing, and `Run_Stop` a stop. */
const KIND_WORDS: readonly (readonly [ClipKind, RegExp])[] = [
  [
    'other',
    /\b(attack|melee|punch|kick|shoot|reload|throw|hit|death|die|dodge|roll|swim|fly|levitat|sit|dance|climb|mantle|spell|block|emote|victory)/,
  ],
  ['land', /\bland/],
  ['fall', /\b(fall|in air|(jump|air) (\w+ )?(loop|idle))/],
  ['jump', /\b(jump|hop|leap)/],
  ['pivot', /\bpivot/],
  ['stop', /\bstop/],
  ['start', /\bstart/],
  ['turn', /\b(turn|rotate)/],
  ['idle', /\b(idle|stand|breath|sway)/],
  ['cycle', /\b(walk|run|jog|sprint|strafe|sneak|side step|cycle)/],
];

/** The name in lower case, with a space between its words however they were joined. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .replace(/[^a-z]+/gi, ' ')
    .toLowerCase();
}

/** The kind that a clip's name suggests. */
export function kindByName(name: string): ClipKind | undefined {
  const words = wordsOf(name);
  return KIND_WORDS.find(([, pattern]) => pattern.test(words))?.[0];
}
