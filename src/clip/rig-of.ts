import { tabulate } from '../math/series.js';
import { detectRig } from '../rig/detect.js';
import type { Rig, RigOverrides } from '../rig/rig.js';
import type { Asset } from './asset.js';
import { samplePose } from './sampling.js';
import { hasSoundKeys } from './soundness.js';

const EVIDENCE_POSES = 48;

/** Understands the asset's skeleton, with its clips as evidence. */
export function rigOf({ skeleton, clips, humanoid }: Asset, overrides?: RigOverrides): Rig {
  const animated = new Set<number>();
  for (const clip of clips) for (const track of clip.tracks) if (track.path !== 'other') animated.add(track.bone);
  const poses = (): ReturnType<typeof samplePose>[] => {
    const sound = clips.filter((clip) => !clip.data.additive && hasSoundKeys(clip));
    return tabulate(sound.length > 0 ? EVIDENCE_POSES : 0, (i) => {
      const position = ((i + 0.5) * sound.length) / EVIDENCE_POSES;
      const clip = sound[Math.floor(position)];
      return samplePose(skeleton, clip, (position % 1) * clip.duration);
    });
  };
  return detectRig(skeleton, { poses, animated, humanoid }, overrides);
}
