import type { Side } from './rig.js';
import { sidelessWords, sideOfName } from './sides.js';
import type { Skeleton } from './skeleton.js';

/**
 * The first match counts. `ankle`, `wrist`, `hip`, `leg` and `shoulder` mean different joints in different
 * schemes, so they are kept apart from the plain parts and the skeleton's shape settles them.
 */
const PARTS = [
  ['accessory', 'skirt|dress|hair|cape|cloak|cloth|coat|tail|wing|ear|eye|breast|bust|ribbon|footsteps'],
  ['thumb', 'thumb|finger 0\\d?'],
  ['index', 'index|pointer|finger 1\\d?'],
  ['middle', 'middle|mid|finger 2\\d?'],
  ['ring', 'ring|finger 3\\d?'],
  ['pinky', 'pinky|pinkie|little|finger 4\\d?'],
  ['ball', 'ball|toes?|toebase'],
  ['ankle', 'ankle'],
  ['foot', 'foot|feet'],
  ['thigh', 'thigh|femur|up(?:per)? ?leg|leg up(?:per)?'],
  ['calf', 'calf|shin|shank|knee|tibia|low(?:er)? ?leg|leg low(?:er)?'],
  ['hand', 'hand'],
  ['wrist', 'wrist'],
  ['elbow', 'elbow'],
  ['lowerarm', 'fore ?arm|radius|low(?:er)? ?arm|arm low(?:er)?'],
  ['upperarm', 'humerus|shldr|up(?:per)? ?arm|arm up(?:per)?'],
  ['clavicle', 'clavicle|collar|collarbone|scapula'],
  ['shoulder', 'shoulder'],
  ['pelvis', 'pelvis|hips?'],
  ['leg', 'leg'],
  ['arm', 'arm'],
  ['head', 'head'],
  ['neck', 'neck|upperneck|lowerneck'],
  ['spine', 'spine|chest|upperchest|torso|abdomen|waist|thorax|lower ?back|upper ?back'],
  ['root', 'root(?! node)|rootjoint|reference|trajectory|master|motion|origin'],
] as const;
export type NamedPart = (typeof PARTS)[number][0];

const anyWord = (words: string): RegExp => new RegExp(`\\b(?:${words})\\b`);
const PATTERNS = PARTS.map(([part, words]) => [part, anyWord(words)] as const);
const HELPER = anyWord(
  'ik|fk|mch|org|vis|vb|ctrl|ctl|control|pole|target|tweak|twist|roll|share|helper|corrective|socket|slot|attach|weapon|top|metacarpal|palm',
);
const END = anyWord('end|endsite|nub|leaf|tip');
const FRONT = anyWord('front|fore|foreleg|forefoot|frontleg');

export const LEG_PARTS: ReadonlySet<NamedPart | undefined> = new Set(['thigh', 'calf', 'ankle', 'foot', 'ball', 'leg']);
export const ARM_PARTS: ReadonlySet<NamedPart | undefined> = new Set([
  'clavicle',
  'shoulder',
  'upperarm',
  'arm',
  'elbow',
  'lowerarm',
  'wrist',
  'hand',
]);

const DOWN_THE_LEG: readonly (NamedPart | undefined)[] = ['thigh', 'calf', 'foot', 'ball'];
const TRUNK_PARTS: ReadonlySet<NamedPart | undefined> = new Set(['root', 'pelvis', 'spine', 'neck', 'head']);

/** What a bone's name says of it. */
export interface BoneName {
  readonly part?: NamedPart;
  readonly side?: Side;
  /** The words without side and numbers, which twins share. */
  readonly stem: string;
  /** A control, twist or mechanism bone, which may be named after the limb that it serves. */
  readonly isHelper?: boolean;
  /** Only marks where its parent ends. */
  readonly isEnd?: boolean;
  /** Stated by the user or by the file's humanoid map, and so beyond doubt. */
  readonly isGiven?: boolean;
}

export const NO_NAME: BoneName = { stem: '' };

export function readName(name: string): BoneName {
  // A namespace names the character, and may hold any word.
  const own = name.slice(Math.max(name.lastIndexOf(':'), name.lastIndexOf('|')) + 1);
  const words = sidelessWords(own).join(' ');
  if (words === '') return NO_NAME;
  const part = PATTERNS.find(([, pattern]) => pattern.test(words))?.[0];
  return {
    part: LEG_PARTS.has(part) && FRONT.test(words) ? 'arm' : part,
    side: sideOfName(own),
    stem: words.replace(/[\d ]/g, ''),
    isHelper: HELPER.test(part === 'thumb' ? words.replace('metacarpal', '') : words),
    isEnd: END.test(words),
  };
}

export function areTwinNames(a: BoneName, b: BoneName): boolean {
  return a.side !== undefined && b.side !== undefined && a.side !== b.side && a.stem === b.stem;
}

/** Names that contradict the hierarchy all over, with left under right or a spine under a limb, mean nothing. */
export function readNames({ bones }: Skeleton): BoneName[] {
  const names = bones.map(({ name }) => readName(name));
  let [links, clashes] = [0, 0];
  names.forEach(({ side, part }, bone) => {
    const above = names[bones[bone].parent];
    if (!above?.side) return;
    links++;
    const changesLimb = LEG_PARTS.has(part)
      ? ARM_PARTS.has(above.part)
      : ARM_PARTS.has(part) && LEG_PARTS.has(above.part);
    const climbsLeg = DOWN_THE_LEG.indexOf(part) >= 0 && DOWN_THE_LEG.indexOf(part) < DOWN_THE_LEG.indexOf(above.part);
    const isBody = !names[bone].isHelper && !above.isHelper;
    if ((isBody && (changesLimb || climbsLeg)) || (side ? side !== above.side : TRUNK_PARTS.has(part))) clashes++;
  });
  return clashes > Math.max(1, 0.2 * links) ? names.map(() => NO_NAME) : names;
}
