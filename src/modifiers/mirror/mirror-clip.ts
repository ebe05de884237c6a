import type { Motion } from '../../analysis/motion.js';
import type { Clip } from '../../clip/clip.js';
import { ROUNDING } from '../../clip/keys.js';
import { tracksByBone } from '../../clip/sampling.js';
import { isConstant } from '../../clip/track.js';
import { NotApplicableError, quote } from '../../errors.js';
import { round } from '../../math/scalar.js';
import { readNames } from '../../rig/names.js';
import { lineageOf } from '../../rig/skeleton.js';
import { mirrorItems } from './items.js';
import { findSymmetry } from './symmetry.js';
import { mirrorTracks } from './tracks.js';
import { findTwins, type Twins } from './twins.js';

export interface MirrorSettings {
  /** Roles or labels of bones that are each other's partners, whatever would be detected. */
  readonly pairs?: readonly (readonly string[])[];
  /** Whether these swap sides. By default they do. */
  readonly markers?: boolean;
  readonly events?: boolean;
  readonly warn?: (message: string) => void;
}

const NOTICEABLE_ASYMMETRY_METERS = 0.01;

/** The clip with left and right exchanged, under its own name. */
export function mirrorClip(motion: Motion, { pairs, markers = true, events = true, warn }: MirrorSettings = {}): Clip {
  const { rig, clip } = motion;
  const { bones, labels, order } = rig.skeleton;
  if (clip.data.additive) {
    throw new NotApplicableError('it is additive. Mirror the clip that it was made from, then make that additive');
  }
  const body = [...order.filter((bone) => bones[bone].isJoint), ...Object.values(rig.roles)];
  const posed = [...body, ...tracksByBone(clip).keys()];
  const twins = findTwins(rig, posed, pairs);
  checkLoneBones(motion, twins, warn);

  const symmetry = findSymmetry(rig, twins, [...new Set(body)]);
  const { bone, meters } = symmetry.asymmetry;
  if (meters > NOTICEABLE_ASYMMETRY_METERS) {
    warn?.(
      `the rest pose is asymmetric by ${round(meters * 100, 1)} cm at ${quote(labels[bone])}, so the two sides exchange their proportions too`,
    );
  }
  const chains = posed.flatMap((each) => lineageOf(rig.skeleton, each));
  const moved = new Set(chains.flatMap((each) => [each, twins.get(each) ?? each]));
  return { ...mirrorTracks(motion, symmetry, moved), data: mirrorItems(clip.data, rig, twins, { markers, events }) };
}

/** A bone without a partner rides on its parent, which is right for a prop that holds still. */
function checkLoneBones({ rig, clip }: Motion, twins: Twins, warn: MirrorSettings['warn']): void {
  const { skeleton } = rig;
  const lone = [...tracksByBone(clip)]
    .filter(
      ([bone, tracks]) => !twins.has(bone) && !Object.values(tracks).every((track) => isConstant(track, ROUNDING)),
    )
    .map(([bone]) => bone);
  if (lone.length === 0) return;
  const names = readNames(skeleton);
  const sided = lone.find((bone) => names[bone].side);
  const label = skeleton.labels[sided ?? lone[0]];
  const remedy = `Give it one in "pairs", or pair it with itself: ${quote(`${label}=${label}`)}`;
  if (sided !== undefined)
    throw new NotApplicableError(`${quote(label)} moves and has no partner on the other side. ${remedy}`);
  const others = lone.length > 1 ? `, as do ${lone.length - 1} more` : '';
  warn?.(`${quote(label)} has no partner on the other side, so it keeps its own motion${others}. ${remedy}`);
}
