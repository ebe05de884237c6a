import { quat, vec3 } from 'gl-matrix';
import { FINGERS, ROLES } from '../../rig/rig.js';
import { createRotation, positionOf, rotationOf, yawRotation } from '../../runtime/pose/mesh-space.js';
import { FLOATS_PER_JOINT, ROTATION } from '../../runtime/pose/pose.js';
import { ROOT_JOINT, type RuntimeSkeleton } from '../../runtime/pose/skeleton.js';
import type { Runtime } from '../../runtime/runtime.js';
import { type Gauge, isLimp } from './gauge.js';
import { CHANNEL_WIDTH, JumpFinder, STEPS_LATE } from './jumps.js';
import type { Moment, RecentMoments } from './moment.js';
import { Episode, type Tallies } from './tally.js';

/** Besides each tick, steps of this length are judged: a jump between two keys of a clip spans several short ticks. */
const FRAME_SECONDS = 1 / 30;
/** Jumps that are found this close together are one pop. */
const ONE_POP_SECONDS = 0.11;
/** A shift of the pelvis counts as the turn that moves a point this many leg lengths from a joint as far. */
const LEVER = 0.25;
/** The pelvis in the world comes first: its position, then its rotation. */
const PELVIS_CHANNELS = 2;

function ticksPerFrame(dt: number): number {
  return Math.max(1, Math.round(FRAME_SECONDS / dt));
}

/** How many moments `PopGauge` needs to have at hand. */
export function hindsightTicks(dt: number): number {
  return STEPS_LATE * ticksPerFrame(dt) + 1;
}

/** The trunk and limbs beyond the pelvis. Fingers snap by design, and helper bones are not seen. */
function bodyJoints({ joints, parents }: RuntimeSkeleton, pelvis: number): number[] {
  const found = new Set<number>();
  for (const role of ROLES.filter((each) => !FINGERS.some((finger) => each.startsWith(finger)))) {
    if (role === 'pelvis') continue;
    for (let joint = joints[role] ?? pelvis; joint !== pelvis && joint > ROOT_JOINT; joint = parents[joint]) {
      found.add(joint);
    }
  }
  return [...found].sort((a, b) => a - b);
}

/** Pose pops: each joint against its parent, so that the one at fault is named, and the pelvis against the world. */
export class PopGauge implements Gauge {
  readonly #moments: RecentMoments;
  readonly #pop: Episode;
  readonly #pelvis: number;
  readonly #joints: Int32Array;
  readonly #channelNames: readonly string[];
  readonly #chordsPerMeter: number;
  readonly #ticksPerFrame: number;
  readonly #sample: Float32Array;
  readonly #byTick: JumpFinder;
  readonly #byFrame: JumpFinder;
  readonly #yaw = createRotation();
  readonly #turned = createRotation();
  #tick = 0;
  #limpTicks = 0;
  /** The latest run of ticks that both began and ended in a ragdoll. */
  #firstLimpTick = 0;
  #lastLimpTick = -1;
  #lastFoundSeconds = 0;

  constructor(tallies: Tallies, skeleton: RuntimeSkeleton, moments: RecentMoments, dt: number) {
    this.#moments = moments;
    this.#pop = new Episode(tallies.posePop);
    this.#pelvis = skeleton.joints.pelvis ?? ROOT_JOINT;
    this.#joints = Int32Array.from(bodyJoints(skeleton, this.#pelvis));
    this.#channelNames = [this.#pelvis, this.#pelvis, ...this.#joints].map((joint) => skeleton.names[joint]);
    this.#chordsPerMeter = 1 / (2 * LEVER * skeleton.rig.legLengthMeters);
    this.#ticksPerFrame = ticksPerFrame(dt);
    this.#sample = new Float32Array(this.#channelNames.length * CHANNEL_WIDTH);
    this.#byTick = new JumpFinder(this.#channelNames.length);
    this.#byFrame = new JumpFinder(this.#channelNames.length);
  }

  measure(runtime: Runtime, now: Moment): void {
    this.#limpTicks = isLimp(runtime) ? this.#limpTicks + 1 : 0;
    if (this.#limpTicks > 1) this.#lastLimpTick = this.#tick;
    if (this.#limpTicks === 2) this.#firstLimpTick = this.#tick;
    this.#samplePelvis(runtime);
    const locals = runtime.graph.pose.joints;
    for (let i = 0; i < this.#joints.length; i++) {
      this.#sampleRotation(PELVIS_CHANNELS + i, locals, this.#joints[i] * FLOATS_PER_JOINT + ROTATION);
    }
    if (now.timeSeconds - this.#lastFoundSeconds > ONE_POP_SECONDS) this.#pop.close();
    this.#search(this.#byTick, 1, now);
    if (this.#ticksPerFrame > 1 && this.#tick % this.#ticksPerFrame === 0) {
      this.#search(this.#byFrame, this.#ticksPerFrame, now);
    }
    this.#tick++;
  }

  finish(): void {
    this.#pop.close();
  }

  #search(finder: JumpFinder, ticksPerStep: number, now: Moment): void {
    if (!finder.push(this.#sample)) return;
    // A ragdoll's impacts are real. The steps into it and out of it are judged.
    const end = this.#tick - STEPS_LATE * ticksPerStep;
    if (end - ticksPerStep + 1 >= this.#firstLimpTick && end <= this.#lastLimpTick) return;
    const moment = this.#moments.ticksAgo(STEPS_LATE * ticksPerStep);
    this.#pop.raise(finder.degrees, this.#channelNames[finder.channel], moment);
    this.#lastFoundSeconds = now.timeSeconds;
  }

  #samplePelvis({ model, placement }: Runtime): void {
    const yaw = yawRotation(this.#yaw, placement.yawDegrees);
    const turned = this.#turned;
    vec3.transformQuat(turned, positionOf(turned, model, this.#pelvis), yaw);
    for (let i = 0; i < 3; i++) this.#sample[i] = (placement.origin[i] + turned[i]) * this.#chordsPerMeter;
    quat.multiply(turned, yaw, rotationOf(turned, model, this.#pelvis));
    this.#sampleRotation(1, turned, 0);
  }

  /** Keeps to the hemisphere of the sample before, since q and −q are the same rotation. */
  #sampleRotation(channel: number, from: Float32Array | Float64Array, at: number): void {
    const sample = this.#sample;
    const to = channel * CHANNEL_WIDTH;
    let dot = 0;
    for (let i = 0; i < 4; i++) dot += sample[to + i] * from[at + i];
    for (let i = 0; i < 4; i++) sample[to + i] = dot < 0 ? -from[at + i] : from[at + i];
  }
}
