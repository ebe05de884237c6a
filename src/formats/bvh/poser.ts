import type { Affine, Transform } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { NO_PARENT, type Skeleton, worldPose } from '../../rig/skeleton.js';
import { span } from './body.js';

/** A pose that is edited bone by bone, in world space. Children follow their parents. */
export class Poser {
  readonly locals: Transform[];
  #world?: Affine[];

  constructor(
    readonly skeleton: Skeleton,
    locals: readonly Transform[],
  ) {
    this.locals = [...locals];
  }

  get world(): readonly Affine[] {
    this.#world ??= worldPose(this.skeleton, this.locals);
    return this.#world;
  }

  set(bone: number, change: Partial<Transform>): void {
    this.locals[bone] = { ...this.locals[bone], ...change };
    this.#world = undefined;
  }

  span(from: number, to: number): Vec3 {
    return span(this.world, from, to);
  }

  turn(bone: number, rotation: Quat): void {
    const turned = quat.multiply(rotation, affine.rotationOf(this.world[bone]));
    this.set(bone, { rotation: quat.normalize(quat.multiply(this.#intoParent(bone), turned)) });
  }

  move(bone: number, by: Vec3): void {
    this.set(bone, { translation: vec3.add(this.locals[bone].translation, quat.rotate(this.#intoParent(bone), by)) });
  }

  /** Turns the bone the shortest way that takes the direction `from` to `to`. */
  swing(bone: number, from: Vec3, to: Vec3): void {
    if (vec3.length(from) > 1e-6 && vec3.length(to) > 1e-6) this.turn(bone, quat.shortestArc(from, to));
  }

  /** Turns the bone about the unit vector `axis` until `from` is as near as it gets to `to`. */
  twist(bone: number, axis: Vec3, from: Vec3, to: Vec3): void {
    const [a, b] = [vec3.reject(from, axis), vec3.reject(to, axis)];
    const sign = vec3.dot(vec3.cross(a, b), axis) < 0 ? -1 : 1;
    this.turn(bone, quat.fromAxisDegrees(axis, sign * vec3.angleBetweenDegrees(a, b)));
  }

  #intoParent(bone: number): Quat {
    const { parent } = this.skeleton.bones[bone];
    return parent === NO_PARENT ? quat.IDENTITY : quat.invert(affine.rotationOf(this.world[parent]));
  }
}
