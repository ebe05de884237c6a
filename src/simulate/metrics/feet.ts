import { RADIANS_PER_DEGREE } from '../../math/scalar.js';
import { SIDES, type Side } from '../../rig/rig.js';
import { CONTACT_CURVES } from '../../runtime/pose/compiled-clip.js';
import { pointOf } from '../../runtime/pose/mesh-space.js';
import type { JointPoint, RuntimeSkeleton } from '../../runtime/pose/skeleton.js';
import type { Runtime } from '../../runtime/runtime.js';
import { Hit } from '../../runtime/world/world.js';
import { type Gauge, sizeOf } from './gauge.js';
import type { Moment } from './moment.js';
import { Episode, type Tallies } from './tally.js';

const IN_CONTACT = 0.5;
/** For a human. Below this speed the share of it that a foot slides says nothing. */
const TRAVELING_METERS_PER_SECOND = 0.25;
/** For a human: how far above a sole its floor is looked for, and the depth that is let pass. */
const DEEPEST_METERS = 0.4;
const TOUCHING_METERS = 0.002;

/** A point of a sole, followed through the world. */
class SolePoint {
  readonly position = new Float64Array(3);
  /** Over the ground, since the tick before. */
  movedMeters = 0;

  constructor(
    readonly point: JointPoint,
    readonly jointName: string,
  ) {}

  follow({ model, placement }: Runtime, cosYaw: number, sinYaw: number): void {
    const { position } = this;
    const oldX = position[0];
    const oldZ = position[2];
    pointOf(position, model, this.point);
    const x = placement.origin[0] + cosYaw * position[0] - sinYaw * position[2];
    const z = placement.origin[2] + sinYaw * position[0] + cosYaw * position[2];
    position[0] = x;
    position[1] += placement.origin[1];
    position[2] = z;
    this.movedMeters = Math.sqrt((x - oldX) ** 2 + (z - oldZ) ** 2);
  }
}

interface Foot {
  /** Heel, ball and toe. */
  readonly points: readonly SolePoint[];
  readonly name: string;
  readonly contactSlot: number;
  readonly contact: Episode;
  wasDown: boolean;
}

/** Foot slide and floor penetration. */
export class FeetGauge implements Gauge {
  readonly #tallies: Tallies;
  readonly #feet: readonly Foot[];
  readonly #size: number;
  readonly #dt: number;
  readonly #hit = new Hit();
  readonly #rayFrom = new Float64Array(3);
  readonly #rayTravel: Float64Array;

  constructor(tallies: Tallies, skeleton: RuntimeSkeleton, { graph }: Runtime, dt: number) {
    const footOf = (side: Side): Foot => {
      const { ankle, heel, ball, toe } = skeleton.soles[side];
      return {
        points: [heel, ball, toe].map((point) => new SolePoint(point, skeleton.names[point.joint])),
        name: skeleton.names[ankle.joint],
        contactSlot: graph.arena.curveNames.indexOf(CONTACT_CURVES[side]),
        contact: new Episode(tallies.footSlideDistance),
        wasDown: false,
      };
    };
    this.#tallies = tallies;
    this.#feet = SIDES.map(footOf);
    this.#size = sizeOf(skeleton);
    this.#dt = dt;
    this.#rayTravel = Float64Array.of(0, -(DEEPEST_METERS - TOUCHING_METERS) * this.#size, 0);
  }

  measure(runtime: Runtime, now: Moment): void {
    const yaw = runtime.placement.yawDegrees * RADIANS_PER_DEGREE;
    const cosYaw = Math.cos(yaw);
    const sinYaw = Math.sin(yaw);
    for (let side = 0; side < this.#feet.length; side++) {
      const foot = this.#feet[side];
      for (let i = 0; i < foot.points.length; i++) foot.points[i].follow(runtime, cosYaw, sinYaw);
      this.#measureSlide(foot, runtime, now);
      this.#measureDepth(foot, runtime, now);
    }
  }

  finish(): void {
    for (const { contact } of this.#feet) contact.close();
  }

  /** A foot that rolls keeps its heel or its ball in place, so only the slower of them is sliding. */
  #measureSlide(foot: Foot, { graph, placement }: Runtime, now: Moment): void {
    const isDown = foot.contactSlot >= 0 && graph.pose.curves[foot.contactSlot] > IN_CONTACT;
    if (isDown && foot.wasDown) {
      const meters = Math.min(foot.points[0].movedMeters, foot.points[1].movedMeters);
      const speed = meters / this.#dt;
      foot.contact.add(meters, foot.name, now);
      this.#tallies.footSlide.add(speed, foot.name, now);
      if (placement.speed > TRAVELING_METERS_PER_SECOND * this.#size) {
        this.#tallies.footSlideShare.add(speed / placement.speed, foot.name, now);
      }
    } else foot.contact.close();
    foot.wasDown = isDown;
  }

  #measureDepth({ points }: Foot, { world }: Runtime, now: Moment): void {
    const from = this.#rayFrom;
    let deepest = 0;
    let jointName: string | undefined;
    for (let i = 0; i < points.length; i++) {
      const { position, point } = points[i];
      const soleHeight = position[1] - point.standingHeightMeters;
      from[0] = position[0];
      from[1] = soleHeight + DEEPEST_METERS * this.#size;
      from[2] = position[2];
      if (!world.castRay(this.#hit, from, this.#rayTravel)) continue;
      const depth = this.#hit.point[1] - soleHeight;
      if (depth <= deepest) continue;
      deepest = depth;
      jointName = points[i].jointName;
    }
    if (deepest > 0) this.#tallies.floorPenetration.add(deepest, jointName, now);
  }
}
