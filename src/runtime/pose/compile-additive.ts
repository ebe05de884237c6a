import { Motion } from '../../analysis/motion.js';
import { type Additive, type Clip, createClip } from '../../clip/clip.js';
import { timeOfFrame } from '../../clip/frames.js';
import { assertSoundKeys } from '../../clip/soundness.js';
import { located, quote } from '../../errors.js';
import { type Curve, stepCurve } from '../../math/curve.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, type Side } from '../../rig/rig.js';
import { contactCurve, contactsOf, stepDifference } from './contact-curves.js';
import { frameTimesOf } from './frame-times.js';
import { type JointFrames, sampleJoints, subtractFrames } from './joint-frames.js';
import { readJoint } from './joint-math.js';
import { findModelPath, hipsTravel } from './on-the-spot.js';
import { FLOATS_PER_JOINT } from './pose.js';
import { restoreAdditive } from './restore-additive.js';
import { type RootPath, toModelAt } from './root-path.js';
import type { RuntimeSkeleton } from './skeleton.js';

/** What a clip's keys come to, whether it holds poses or differences. */
export interface Poses {
  readonly times: readonly number[];
  readonly frames: Float32Array;
  readonly contactCurves: Readonly<Record<Side, Curve>>;
  readonly notices: readonly string[];
}

export interface BaseOptions {
  /** Finds an additive's base. */
  readonly findClip?: (name: string) => Clip | undefined;
  /** The pose that an additive will be played over, for when its own base is lost. */
  readonly standIn?: { readonly clip: Clip; readonly frame: number };
}

/** In leg lengths: an additive that moves a foot less than this leaves its contacts to the clips beneath. */
const FOOT_UNMOVED = 0.015;
const NO_CHANGE = stepCurve([0], [0]);
const baseMotions = new WeakMap<Clip, Motion>();

/** Virtual joints and contacts are not in the file, so they are found on the whole poses and then subtracted. */
export function compileAdditive(skeleton: RuntimeSkeleton, motion: Motion, options: BaseOptions): Poses {
  const { rig, clip, duration } = motion;
  const { space } = clip.data.additive as Additive;
  const { base, frame, notices } = findBase(motion, options);
  const offset = frame === undefined ? 0 : timeOfFrame(base.frames.times, frame, `its base ${quote(base.clip.name)}`);
  const stretch = frame === undefined && duration > 0 ? base.duration / duration : 0;
  const baseTimeAt = (seconds: number): number => offset + seconds * stretch;

  const { times, reads } = frameTimesOf(clip, motion.fps, skeleton, stretch > 0);
  const baseTimes = stretch > 0 ? reads.map(baseTimeAt) : [offset];
  const restored = restoreAdditive(rig, clip, base.clip, reads, baseTimes);
  const whole = new Motion(rig, restored, { ...motion.declared, fps: motion.fps });

  const basePath = findModelPath(skeleton, base);
  const toModel = reads.map((time) => toModelAt(basePath, baseTimeAt(time)));
  // Travel that the base does not share is root motion. Any other sway or twist is what the additive is for.
  const ownPath: RootPath | undefined =
    stretch === 0 && (whole.carrier.travel === 'root' || (whole.carrier.travel && hipsTravel(whole)))
      ? findModelPath(skeleton, whole)
      : undefined;
  const source = sampleJoints(skeleton, restored, reads, ownPath ? times.map((t) => toModelAt(ownPath, t)) : toModel);
  const reference = sampleJoints(skeleton, base.clip, baseTimes, toModel);

  const contactCurves = bySide((side) => {
    if (!movesFoot(skeleton, source, reference, side)) return NO_CHANGE;
    const [own, other] = [whole, base].map((each) => contactCurve(contactsOf(each)[side], each.duration));
    return stepDifference(own, other, baseTimeAt, stretch > 0 ? other.times.map((time) => time / stretch) : []);
  });
  return { times, frames: subtractFrames(source, reference, space), contactCurves, notices };
}

/** Without its base an additive still moves each bone as it should, and only the IK goals come out a little off. */
function findBase(
  { rig, clip }: Motion,
  { findClip, standIn }: BaseOptions,
): { base: Motion; frame?: number; notices: string[] } {
  const { clip: name, frame } = (clip.data.additive as Additive).base;
  const found = name === undefined ? undefined : findClip?.(name);
  if (found && !found.data.additive) {
    located(`its base ${quote(found.name)}`, () => assertSoundKeys(rig.skeleton, found));
    const known = baseMotions.get(found);
    const base = known?.rig === rig ? known : new Motion(rig, found);
    baseMotions.set(found, base);
    return { base, frame, notices: [] };
  }
  if (name !== undefined && standIn) return { base: new Motion(rig, standIn.clip), frame: standIn.frame, notices: [] };
  const base = new Motion(rig, createClip('', []));
  if (name === undefined) return { base, notices: [] };
  const [cause, remedy] = found
    ? ['holds differences too', 'Make it additive on a clip that keeps its poses']
    : ['is not at hand', 'Add the file that holds it to the assets'];
  const notice = `The base of ${quote(clip.name)}, ${quote(name)}, ${cause}, so the rest pose stands in and its hands and feet may be a little off. ${remedy}.`;
  return { base, notices: [notice] };
}

function movesFoot(
  { rig, soles, parents }: RuntimeSkeleton,
  source: JointFrames,
  base: JointFrames,
  side: Side,
): boolean {
  const jointsIn = ({ model }: JointFrames): number => model.length / FLOATS_PER_JOINT;
  for (let joint = soles[side].ball.joint; joint < jointsIn(source); joint += parents.length) {
    const [own, other] = [readJoint(source.model, joint), readJoint(base.model, joint % jointsIn(base))];
    if (vec3.distance(own.translation, other.translation) > FOOT_UNMOVED * rig.legLengthMeters) return true;
  }
  return false;
}
