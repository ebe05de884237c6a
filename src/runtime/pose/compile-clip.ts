import type { Contacts } from '../../analysis/contacts/contact.js';
import type { Motion } from '../../analysis/motion.js';
import { directionOf } from '../../analysis/travel.js';
import { assertSoundKeys } from '../../clip/soundness.js';
import type { Curve } from '../../math/curve.js';
import { sum } from '../../math/series.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES } from '../../rig/rig.js';
import { type BaseOptions, compileAdditive, type Poses } from './compile-additive.js';
import { CONTACT_CURVES, type CompiledClip } from './compiled-clip.js';
import { contactCurve, contactsOf } from './contact-curves.js';
import { withAliasesRead } from './curve-aliases.js';
import { onItsFloor } from './floor-level.js';
import { frameTimesOf } from './frame-times.js';
import { alignRotations, sampleJoints } from './joint-frames.js';
import { findModelPath } from './on-the-spot.js';
import { type RootPath, stepsOf, toModelAt, trajectoryOf } from './root-path.js';
import type { RuntimeSkeleton } from './skeleton.js';
import { strayNotices } from './stray-goals.js';

export interface CompileOptions extends BaseOptions {
  /** Whether it is played as a loop. Without it, that is as declared or measured. */
  readonly loop?: boolean;
}

/** In m/s. Slower travel has no direction to speak of. */
const LEAST_SPEED = 0.01;
const NOWHERE: RootPath = { times: [0], positions: [vec3.ZERO], yawDegrees: [0] };
const NO_CONTACTS: Contacts = { left: [], right: [] };

/** A clip as the runtime plays it: on the spot and facing +Z, with its travel and turn kept beside it. */
export function compileClip(skeleton: RuntimeSkeleton, given: Motion, options: CompileOptions = {}): CompiledClip {
  const { rig, clip, declared, duration } = given;
  const { additive, markers, events, detectedLoop } = clip.data;
  assertSoundKeys(rig.skeleton, clip);
  const loop = options.loop ?? (additive ? (declared.loop ?? detectedLoop ?? false) : given.loop);
  const motion =
    loop && duration > 0 && !additive && !given.loop ? given.updated(rig, clip, { ...declared, loop }) : given;

  const keyed = additive ? NOWHERE : onItsFloor(motion, findModelPath(skeleton, motion));
  const contacts = additive ? NO_CONTACTS : contactsOf(motion);
  const poses = additive ? compileAdditive(skeleton, motion, options) : compilePoses(skeleton, motion, keyed, contacts);
  const path = additive ? keyed : withTravelOfFeet(motion, keyed);
  const steps = stepsOf(path);
  const speed = duration > 0 ? sum(steps.map(vec3.length)) / duration : 0;
  return {
    name: clip.name,
    duration,
    fps: motion.fps,
    loop,
    rateScale: declared.rateScale ?? 1,
    ...(additive && { additive: additive.space }),
    times: Float32Array.from(poses.times),
    frames: alignRotations(poses.frames, skeleton.rest.length),
    curves: curvesOf(clip.data.curves, poses),
    markers,
    events,
    contacts,
    trajectory: trajectoryOf(path),
    speed: declared.speed ?? speed,
    directionDegrees: declared.direction ?? (speed > LEAST_SPEED ? directionOf(steps.reduce(vec3.add)) + 0 : 0),
    turnDegrees: declared.turn ?? path.yawDegrees[path.yawDegrees.length - 1] - path.yawDegrees[0],
    notices: poses.notices,
  };
}

function compilePoses(skeleton: RuntimeSkeleton, motion: Motion, path: RootPath, contacts: Contacts): Poses {
  const { clip, fps, duration } = motion;
  const { times, reads } = frameTimesOf(clip, fps, skeleton);
  const toModel = times.map((time) => toModelAt(path, time));
  const { local, model } = sampleJoints(skeleton, clip, reads, toModel);
  const contactCurves = bySide((side) => contactCurve(contacts[side], duration));
  return { times, frames: local, contactCurves, notices: strayNotices(skeleton, clip.name, times, model) };
}

/** A clip that plays in place goes where its feet take it. */
function withTravelOfFeet(motion: Motion, path: RootPath): RootPath {
  if (motion.duration === 0 || motion.travelSource !== 'feet') return path;
  const travel = motion.footing.travelAt(path.times);
  return { ...path, positions: path.positions.map((position, i) => vec3.add(position, travel[i])) };
}

function curvesOf(stored: ReadonlyMap<string, Curve>, { contactCurves }: Poses): Map<string, Curve> {
  const curves = withAliasesRead(stored);
  for (const side of SIDES) curves.set(CONTACT_CURVES[side], contactCurves[side]);
  return curves;
}
