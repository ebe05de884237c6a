import { ease } from '../../math/ease.js';
import { lengthOf } from '../../math/heading.js';
import { clamp, lerp, saturate } from '../../math/scalar.js';
import { SIDES } from '../../rig/rig.js';
import type { Graph } from '../graph/index.js';
import { CONTACT_CURVES } from '../pose/compiled-clip.js';
import { createRotation, createVector, moveJoint, yawRotation } from '../pose/mesh-space.js';
import type { Pose } from '../pose/pose.js';
import type { RuntimeSkeleton } from '../pose/skeleton.js';
import type { World } from '../world/world.js';
import { FootGround } from './foot-ground.js';
import { GroundProbe } from './ground-probe.js';
import { Leg } from './leg-ik.js';
import type { LegSettings } from './settings.js';
import type { Walker } from './walker.js';

/** One leg. Its holder sets `weight` and `isLocked` before each `apply`. */
export interface GroundedLeg {
  /** Of its IK, from 0 to 1. */
  weight: number;
  isLocked: boolean;
  readonly ground: FootGround;
  readonly ik: Leg;
  readonly contactSlot: number;
}

const LEAST_OFFSET_METERS = 1e-5;
/** In leg lengths a second: from this speed the character is walking, and no longer standing. */
const WALKING = 0.5;
/** Against `pelvisUpRate`. A walking pelvis that came up between steps would bob on every stair. */
const WALKING_UP_RATE = 0.15;
/** In leg lengths: a capsule that goes this much further in a tick than its velocity takes it was put there. */
const TELEPORT = 1.5;

const facing = createRotation();
const offset = createVector();

/** Fits a pose that was made for a level floor to the ground: it sets the feet on it, moves the pelvis and bends the legs. */
export class Legs {
  /** Left, then right. */
  readonly sides: readonly GroundedLeg[];
  /** How far the pelvis was raised on the last tick. */
  pelvisOffsetMeters = 0;
  /** The furthest that a foot fell short of its goal, and that foot. */
  shortfallMeters = 0;
  shortfallJoint: number;
  #isStarted = false;
  /** The pelvis rides between the feet's grounds, less this. */
  #dropMeters = 0;
  /** What the body has yet to follow of the capsule's steps, while the feet do not carry it. */
  #lagMeters = 0;
  #wasGrounded = false;
  readonly #lastOrigin = createVector();

  constructor(
    private readonly graph: Graph,
    private readonly skeleton: RuntimeSkeleton,
    private readonly walker: Walker,
    world: World,
    private readonly settings: LegSettings,
  ) {
    const probe = new GroundProbe(world, settings);
    this.sides = SIDES.map((side) => ({
      weight: 1,
      isLocked: false,
      ground: new FootGround(skeleton, side, walker, probe),
      ik: new Leg(skeleton, side),
      contactSlot: graph.arena.curveSlot(CONTACT_CURVES[side]),
    }));
    this.shortfallJoint = skeleton.soles.left.ankle.joint;
  }

  /** The next `apply` finds the ground at once. */
  reset(): void {
    this.#isStarted = false;
  }

  /** Begins a tick. After it each `ground.floor` tells how that foot's floor has moved. True after a teleport. */
  followFloors(dt: number): boolean {
    const { origin, velocity } = this.walker;
    let unexplained = 0;
    for (let i = 0; i < 3; i++) unexplained += (origin[i] - this.#lastOrigin[i] - velocity[i] * dt) ** 2;
    const isTeleport = this.#isStarted && unexplained > (TELEPORT * this.skeleton.rig.legLengthMeters) ** 2;
    if (isTeleport) this.reset();
    for (let i = 0; i < this.sides.length; i++) this.sides[i].ground.floor.refresh();
    return isTeleport;
  }

  /** The goals are the pose's `ik_foot` joints. `model` is the pose in mesh space. */
  apply(pose: Pose, model: Pose, dt: number): void {
    const { sides, walker, skeleton, graph } = this;
    const isGrounded = walker.movementState === 'Grounded';
    yawRotation(facing, walker.yawDegrees);
    for (let i = 0; i < sides.length; i++) {
      const { ik, ground, weight, isLocked, contactSlot } = sides[i];
      ik.aim(pose, model, this.settings.kneePoleDistance);
      if (!isGrounded) ground.release(ik.goal, facing, this.#isStarted ? dt : 1);
      else if (!this.#isStarted) ground.snap(ik.goal, facing);
      else ground.follow(ik.goal, facing, graph.playing, pose.curves[contactSlot] > 0.5, isLocked, dt);
      ground.apply(ik.goal, facing, weight);
    }

    this.#refreshLag(isGrounded, dt);
    this.#refreshPelvis(dt);
    const { pelvis } = skeleton.joints;
    if (pelvis !== undefined && Math.abs(this.pelvisOffsetMeters) > LEAST_OFFSET_METERS) {
      offset[1] = this.pelvisOffsetMeters;
      moveJoint(skeleton, pose, model, pelvis, offset);
      graph.arena.toModel(model, pose);
    }

    this.shortfallMeters = 0;
    for (let i = 0; i < sides.length; i++) {
      const { ik, weight } = sides[i];
      const shortfall = ik.solve(pose, model, weight);
      if (!ik.limb || shortfall <= this.shortfallMeters) continue;
      this.shortfallMeters = shortfall;
      this.shortfallJoint = ik.limb.end;
    }
    this.#isStarted = true;
    this.#wasGrounded = isGrounded;
    for (let i = 0; i < 3; i++) this.#lastOrigin[i] = walker.origin[i];
  }

  /** A rise or fall that no slope explains is a step. */
  #refreshLag(isGrounded: boolean, dt: number): void {
    const { origin } = this.walker;
    const last = this.#lastOrigin;
    this.#lagMeters = this.#isStarted ? ease(this.#lagMeters, 0, this.settings.pelvisDownRate, dt) : 0;
    if (!this.#isStarted || !isGrounded || !this.#wasGrounded || this.sides[0].ground.floor.isMoving) return;
    const run = lengthOf(origin[0] - last[0], origin[2] - last[2]);
    const rise = origin[1] - last[1];
    this.#lagMeters -= rise - clamp(rise, -run, run);
  }

  /** It goes by the ground of the feet and not by the capsule, which jumps at each step. */
  #refreshPelvis(dt: number): void {
    const { settings, walker } = this;
    const left = this.sides[0];
    const right = this.sides[1];
    const middle = (left.ground.heightMeters + right.ground.heightMeters) / 2 - walker.origin[1];
    const halfGap = Math.abs(left.ground.heightMeters - right.ground.heightMeters) / 2;
    const headroom = Math.min(left.ik.headroomMeters, right.ik.headroomMeters);

    // Standing, the lower leg is as it was animated. Walking, the pelvis sinks only as far as the legs need.
    const speed = lengthOf(walker.velocity[0], walker.velocity[2]);
    const walking = saturate(speed / (WALKING * this.skeleton.rig.legLengthMeters));
    const needed = clamp(middle - headroom, 0, halfGap);
    const drop = lerp(halfGap, needed, walking);
    const upRate = settings.pelvisUpRate * lerp(1, WALKING_UP_RATE, walking);
    const rate = drop > this.#dropMeters ? settings.pelvisDownRate : upRate;
    this.#dropMeters = this.#isStarted ? Math.max(needed, ease(this.#dropMeters, drop, rate, dt)) : drop;

    const wanted = lerp(this.#lagMeters, middle - this.#dropMeters, (left.weight + right.weight) / 2);
    // A stop leaves a foot behind while the body rises to the idle, which would pull it off the floor.
    const sink = Math.max(0, sinkFor(left, wanted), sinkFor(right, wanted));
    this.pelvisOffsetMeters = wanted - Math.min(sink, settings.maxPelvisSink);
  }
}

function sinkFor({ ik, weight }: GroundedLeg, raisedMeters: number): number {
  return Math.max(0, raisedMeters - ik.headroomMeters) * weight;
}
