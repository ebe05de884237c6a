import type { Collider, RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { vec3 as glVec3 } from 'gl-matrix';
import * as quat from '../../math/quat.js';
import { segmentDistance } from '../../math/segment.js';
import * as vec3 from '../../math/vec3.js';
import { createRotation, createVector } from '../pose/mesh-space.js';
import type { Physics } from '../world/physics.js';
import type { Launch } from './launch.js';
import { readRotation, readVector, toRotation, toVector } from './rapier-values.js';
import type { Capsule } from './shapes.js';

/** A collision group for each part. The world's solids are in all groups, and so in the last, which is no part's. */
const ALL_GROUPS = 0xffff;
/** In 1/s. It stands for the drag of clothes and soft flesh, without which a limb would roll on for ever. */
const SPIN_DAMPING = 0.6;

const value = { x: 0, y: 0, z: 0, w: 1 };
const mine = [createVector(), createVector()] as const;
const theirs = [createVector(), createVector()] as const;

/** One rigid part of a ragdoll, with what was last read of it. Its position is in the scene. */
export class Body {
  readonly rigid: RigidBody;
  readonly position = createVector();
  readonly rotation = createRotation();
  /** Of its center of mass. */
  readonly velocity = createVector();
  private readonly colliders: Collider[];
  private readonly group: number;
  private touchable = ALL_GROUPS;

  constructor(
    { rapier, scene }: Physics,
    index: number,
    readonly capsules: readonly Capsule[],
    readonly kilograms: number,
    launch: Launch,
    friction: number,
  ) {
    const middles = capsules.map(({ from, to }) => vec3.mix(from, to, 0.5));
    const center = quat.rotate(launch.rotation, vec3.scale(middles.reduce(vec3.add), 1 / middles.length));
    this.rigid = scene.createRigidBody(
      rapier.RigidBodyDesc.dynamic()
        .setTranslation(...launch.position)
        .setRotation(toRotation(launch.rotation))
        .setLinvel(...vec3.add(launch.velocity, vec3.cross(launch.spin, center)))
        .setAngvel(toVector(launch.spin))
        .setAngularDamping(SPIN_DAMPING),
    );
    this.colliders = capsules.map(({ from, to, radius }, i) => {
      const length = vec3.distance(from, to);
      const turn = length > 0 ? quat.shortestArc(vec3.Y_AXIS, vec3.normalize(vec3.subtract(to, from))) : quat.IDENTITY;
      const shape = rapier.ColliderDesc.capsule(length / 2, radius)
        .setTranslation(...middles[i])
        .setRotation(toRotation(turn))
        .setMass(kilograms / capsules.length)
        .setFriction(friction)
        .setFrictionCombineRule(rapier.CoefficientCombineRule.Max);
      return scene.createCollider(shape, this.rigid);
    });
    this.group = 1 << index;
    this.setTouchable(this, true);
    this.read();
  }

  read(): void {
    readVector(this.position, this.rigid.translation(value));
    readRotation(this.rotation, this.rigid.rotation(value));
    readVector(this.velocity, this.rigid.linvel(value));
  }

  setTouchable(other: Body, isTouchable: boolean): void {
    this.touchable = isTouchable ? this.touchable | other.group : this.touchable & ~other.group;
    const { colliders } = this;
    for (let i = 0; i < colliders.length; i++) colliders[i].setCollisionGroups((this.group << 16) | this.touchable);
  }

  overlaps(other: Body): boolean {
    for (let i = 0; i < this.capsules.length; i++) {
      this.place(mine, this.capsules[i]);
      for (let j = 0; j < other.capsules.length; j++) {
        other.place(theirs, other.capsules[j]);
        if (segmentDistance(mine, theirs) < this.capsules[i].radius + other.capsules[j].radius) return true;
      }
    }
    return false;
  }

  private place(ends: typeof mine, { from, to }: Capsule): void {
    glVec3.add(ends[0], glVec3.transformQuat(ends[0], from, this.rotation), this.position);
    glVec3.add(ends[1], glVec3.transformQuat(ends[1], to, this.rotation), this.position);
  }
}
