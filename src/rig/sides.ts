import type { Side } from './rig.js';

/** Words end at separators, digits and changes of case: `LHipJoint2` is L, Hip, Joint, 2. */
const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[左右]/g;

/** A lone letter counts as a side in front of these only, since `root` and `leg` start with one too. */
const LIMB =
  '(?:hip|femur|tibia|thigh|upleg|leg|knee|shin|calf|ankle|foot|toe|clav|collar|shoulder|humerus|radius|arm|elbow|wrist|hand|finger|thumb)';
const GLUED_SIDE = new RegExp(
  `^(?:left|right)|(?:left|right)(?=${LIMB})|(?<!^c)left$|(?<!^(?:up|b|f|copy|w))right$|^[lr](?=${LIMB})`,
  'i',
);

const TWINS: readonly (readonly [left: string, right: string])[] = [
  ['left', 'right'],
  ['l', 'r'],
  ['lf', 'rt'],
  ['lft', 'rgt'],
  ['左', '右'],
];
const MARKS = new Map<string, { side: Side; twin: string }>(
  TWINS.flatMap(([left, right]) => [
    [left, { side: 'left', twin: right }],
    [right, { side: 'right', twin: left }],
  ]),
);

interface SideMark {
  readonly start: number;
  readonly text: string;
  readonly side: Side;
  readonly twin: string;
}

/** Of several marks a whole word counts, and else the last, because a prefix such as `R_Knight:` belongs to the character. */
function findSideMark(name: string): SideMark | undefined {
  let found: SideMark | undefined;
  for (const word of name.matchAll(WORD)) {
    const glued = MARKS.has(word[0].toLowerCase()) ? null : GLUED_SIDE.exec(word[0]);
    const text = (glued ?? word)[0];
    const mark = MARKS.get(text.toLowerCase());
    const isWeaker = found !== undefined && found.text.length > 3 && text.length <= 3;
    if (mark && !isWeaker) found = { start: word.index + (glued?.index ?? 0), text, ...mark };
  }
  return found;
}

/** The side that a name states, in any spelling: `foot_l`, `Foot.L`, `LeftFoot`, `leg-left`, `LHip`, `lfemur`. */
export function sideOfName(name: string): Side | undefined {
  return findSideMark(name)?.side;
}

/** The name of the twin on the other side, in the same spelling. A name without a side is its own twin. */
export function swapSide(name: string): string {
  const mark = findSideMark(name);
  if (!mark) return name;
  return name.slice(0, mark.start) + inCaseOf(mark.text, mark.twin) + name.slice(mark.start + mark.text.length);
}

function inCaseOf(model: string, word: string): string {
  if (model === model.toLowerCase()) return word;
  return model === model.toUpperCase() ? word.toUpperCase() : word[0].toUpperCase() + word.slice(1);
}

/** The lower-case words of a name, less the one that states its side. */
export function sidelessWords(name: string): string[] {
  const mark = findSideMark(name);
  const rest = mark ? `${name.slice(0, mark.start)} ${name.slice(mark.start + mark.text.length)}` : name;
  return (rest.match(WORD) ?? []).map((word) => word.toLowerCase());
}
