import { Motion } from '../../analysis/motion.js';
import { type Clip, createClip } from '../../clip/clip.js';
import { cutClip } from '../../clip/cut.js';
import { timeOfFrame } from '../../clip/frames.js';
import { quote } from '../../errors.js';
import { subtractClip } from '../../modifiers/additive/subtract.js';
import { mirrorClip } from '../../modifiers/mirror/mirror-clip.js';
import { restoreAdditive } from '../../runtime/pose/restore-additive.js';

export interface Twin {
  readonly clip: Clip;
  /** Of an additive: the mirrored base that it names. */
  readonly base?: Clip;
}

/**
 * The clip for the other side. Differences cannot be mirrored, so an additive is put back on `base`, or on the rest
 * pose, and the two are mirrored and subtracted again.
 */
export function mirrorTwin(motion: Motion, base: Clip = createClip('', [])): Twin {
  const { rig, clip, declared, duration } = motion;
  const name = `${clip.name} (mirrored)`;
  const { additive } = clip.data;
  if (!additive) return { clip: { ...mirrorClip(motion), name } };

  const under = partOf(new Motion(rig, base), base.name === additive.base.clip ? additive.base.frame : 0);
  const stretch = duration > 0 ? under.duration / duration : 0;
  const { times } = motion.frames;
  const restored = restoreAdditive(rig, clip, under, times, stretch > 0 ? times.map((time) => time * stretch) : [0]);
  const poses = mirrorClip(new Motion(rig, { ...restored, data: { ...clip.data, additive: undefined } }, declared));
  const otherBase = { ...mirrorClip(new Motion(rig, under)), name: `base of ${name}` };
  // Its curves are differences already.
  const { tracks } = subtractClip(new Motion(rig, poses), otherBase, additive);
  const data = { ...poses.data, additive: { ...additive, base: { clip: otherBase.name } } };
  return { clip: { ...poses, name, tracks, data }, base: otherBase };
}

/** One frame of a clip, or without a frame all of it. */
function partOf({ clip, frames }: Motion, frame: number | undefined): Clip {
  if (frame === undefined) return clip;
  const time = timeOfFrame(frames.times, frame, `the base ${quote(clip.name)}`);
  return cutClip(clip, time, time);
}
