import { vec3 as glVec3 } from 'gl-matrix';
import * as vec3 from '../../math/vec3.js';
import { createVector } from '../pose/mesh-space.js';
import type { Physics } from '../world/physics.js';
import type { Part } from './anatomy.js';
import { Body } from './body.js';
import { Joint } from './joint.js';
import { type Handover, launchesOf } from './launch.js';
import type { BodySettings } from './settings.js';
import { capsulesOf, KILOGRAMS, statureOf } from './shapes.js';

const SOLVER_ITERATIONS = 8;
/** How much faster than the whole a limb may swing, in m/s for a person 1.8 m tall. */
const LIMB_SPEED = 6;
/** An ankle is built to bear the body. Sized for the foot alone, it would let the foot creep about for seconds. */
const ANKLE_STRENGTH = 10;
/** In m/s for a person 1.8 m tall: a body that is slower than this lies still. */
const STILL_SPEED = 0.02;

/** The bodies and joints of one ragdoll, in a scene that is centered on where it began. */
export class Figure {
  readonly bodies: readonly Body[];
  /** `joints[i]` holds `bodies[i + 1]`. */
  readonly joints: readonly Joint[];
  /** Of the center of mass. */
  readonly velocity = createVector();
  /** How long all its bodies have lain still. */
  stillSeconds = 0;
  private readonly stature: number;
  private readonly kilograms: number;
  /** Pairs that the animation left inside each other. They pass through each other until they have come apart. */
  private readonly tangled: (readonly [Body, Body])[];

  constructor(
    private readonly physics: Physics,
    parts: readonly Part[],
    handover: Handover,
    private readonly settings: BodySettings,
  ) {
    const { posture } = handover;
    this.stature = statureOf(posture.skeleton);
    physics.scene.lengthUnit = this.stature;
    physics.scene.numSolverIterations = SOLVER_ITERATIONS;
    const bodies = launchesOf(parts, handover).map((launch, i) => {
      const capsules = capsulesOf(parts[i], posture, settings);
      return new Body(physics, i, capsules, KILOGRAMS[parts[i].name], launch, settings.ragdollFriction);
    });
    this.bodies = bodies;
    this.kilograms = bodies.reduce((sum, body) => sum + body.kilograms, 0);
    this.joints = parts.slice(1).map((part, i) => {
      const pair = [bodies[part.parent].rigid, bodies[i + 1].rigid] as const;
      const inertia = inertiaBelow(parts, bodies, i + 1) * (part.name === 'foot' ? ANKLE_STRENGTH : 1);
      return new Joint(physics, [parts[part.parent], part], pair, posture, inertia, settings);
    });
    this.tangled = bodies.flatMap((body, i) =>
      bodies
        .slice(0, i)
        .filter((other, j) => j !== parts[i].parent && body.overlaps(other))
        .map((other) => [body, other] as const),
    );
    for (const [body, other] of this.tangled) body.setTouchable(other, false);
    this.read();
  }

  /** One step of the physics. `pull` is the motors' stiffness toward their aim. */
  step(pull: number, dt: number, stepsLeft: number): void {
    const { physics, bodies, joints, velocity, settings } = this;
    physics.scene.gravity.y = velocity[1] > -settings.terminalSpeed ? -settings.gravity : 0;
    // Contacts are looked for as far ahead as a body can get, so that nothing is stepped through. Sweeping each body
    // instead would stop it on its own and tear it from its neighbors.
    const reach = (glVec3.length(velocity) + LIMB_SPEED * this.stature) * dt;
    for (let i = 0; i < bodies.length; i++) bodies[i].rigid.setSoftCcdPrediction(reach);
    for (let i = 0; i < joints.length; i++) joints[i].drive(pull, dt);
    physics.step(dt, stepsLeft);
    this.read();
    this.untangle();
    this.stillSeconds += dt;
    for (let i = 0; i < bodies.length; i++) {
      if (glVec3.squaredLength(bodies[i].velocity) > (STILL_SPEED * this.stature) ** 2) this.stillSeconds = 0;
    }
  }

  /** Takes it out of the scene, with its colliders and joints. */
  remove(): void {
    for (const { rigid } of this.bodies) this.physics.scene.removeRigidBody(rigid);
  }

  private read(): void {
    const { bodies, velocity } = this;
    velocity.fill(0);
    for (let i = 0; i < bodies.length; i++) {
      bodies[i].read();
      glVec3.scaleAndAdd(velocity, velocity, bodies[i].velocity, bodies[i].kilograms / this.kilograms);
    }
  }

  private untangle(): void {
    const { tangled } = this;
    for (let i = tangled.length - 1; i >= 0; i--) {
      if (tangled[i][0].overlaps(tangled[i][1])) continue;
      tangled[i][0].setTouchable(tangled[i][1], true);
      tangled[i] = tangled[tangled.length - 1];
      tangled.pop();
    }
  }
}

/** Of a part and all that hangs from it, held straight, about its joint. `lever` is how far from that joint it begins. */
function inertiaBelow(parts: readonly Part[], bodies: readonly Body[], index: number, lever = 0): number {
  const { capsules, kilograms, position } = bodies[index];
  const { to, radius } = capsules[capsules.length - 1];
  const length = vec3.length(to) + radius;
  let inertia = kilograms * ((lever + length / 2) ** 2 + length ** 2 / 12);
  parts.forEach(({ parent }, child) => {
    if (parent !== index) return;
    inertia += inertiaBelow(parts, bodies, child, lever + glVec3.distance(position, bodies[child].position));
  });
  return inertia;
}
