import { cheapest } from '../../math/series.js';
import { createSkeleton, type Skeleton } from '../../rig/skeleton.js';
import { spellingOf } from '../../text.js';

/** A prefix that more than this share of the bones have names the character. One side's bones are at most half. */
const PREFIX_SHARE = 0.6;

/** The skeleton with the body's names for its bones, where an exporter has changed their prefix or punctuation. */
export function withNamesOf(body: Skeleton, skeleton: Skeleton): Skeleton {
  const readings = [({ labels }: Skeleton) => labels, plainNames, unprefixedNames].map((read) => {
    const theirs = read(body);
    return read(skeleton).map((name) => (name === '' ? -1 : theirs.indexOf(name)));
  });
  const matches = cheapest(readings, (reading) => -new Set(reading.filter((bone) => bone >= 0)).size);
  if (!matches || matches === readings[0]) return skeleton;
  return createSkeleton(skeleton.bones.map((bone, i) => ({ ...bone, name: body.labels[matches[i]] ?? bone.name })));
}

function plainNames({ labels }: Skeleton): string[] {
  return labels.map(spellingOf);
}

function unprefixedNames({ labels, bones }: Skeleton): string[] {
  const names = labels.map((label) => spellingOf(label.replace(/^.*[:|]/, '')));
  const voters = names.filter((_, bone) => !bones[bone].hasMesh);
  let prefix = '';
  for (const name of voters) {
    while (name.startsWith(prefix) && name.length > prefix.length) {
      const longer = name.slice(0, prefix.length + 1);
      if (voters.filter((other) => other.startsWith(longer)).length <= PREFIX_SHARE * voters.length) break;
      prefix = longer;
    }
  }
  return names.map((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : name));
}
