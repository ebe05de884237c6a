import type { Motion } from '../../../analysis/motion.js';
import type { Affine } from '../../../math/affine.js';
import * as affine from '../../../math/affine.js';
import * as quat from '../../../math/quat.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { type Side, sidedRole } from '../../../rig/rig.js';
import { type IkJoint, jointOf, solveTwoBoneIk, type TwoBoneChain } from '../../../rig/two-bone-ik.js';

/** A knee snaps as it straightens, so a leg takes up only this share of its slack, counted to this extension. */
const SLACK = { share: 0.4, extension: 0.995 };
/** As a share of the leg's length. A knee that stands out less does not show which way it bends. */
const CLEAR_BEND = 0.08;

/** One leg on each frame, in rig space. The foot need not be a child of the calf. */
export class Leg {
  readonly #bones: readonly number[];
  readonly #paths: readonly (readonly Affine[])[];
  readonly #chains: readonly TwoBoneChain[];
  /** The way that the knee points, in the thigh's own space. */
  readonly #kneeDirection: Vec3;

  /** Undefined for a foot with no thigh and calf to bend. */
  static of(motion: Motion, side: Side): Leg | undefined {
    const bones = (['thigh', 'calf', 'foot'] as const).flatMap((part) => motion.rig.roles[sidedRole(part, side)] ?? []);
    return bones.length === 3 ? new Leg(motion, bones) : undefined;
  }

  private constructor({ rig, frames }: Motion, bones: readonly number[]) {
    this.#bones = bones;
    this.#paths = bones.map((bone) => frames.transformsOf(bone));
    this.#chains = frames.times.map((_, i) => {
      const [root, middle, end] = this.#paths.map((path) => jointOf(path[i]));
      return { root, middle, end };
    });
    // Forwards counts for a little, and so decides for a leg that never bends.
    const standing = quat.invert(affine.rotationOf(rig.standing[bones[0]]));
    const forwards = vec3.scale(quat.rotate(standing, vec3.Z_AXIS), 0.02 * rig.legLengthMeters * frames.times.length);
    const bends = this.#chains.map((chain) => quat.rotate(quat.invert(chain.root.rotation), bendOf(chain)));
    this.#kneeDirection = vec3.normalize(bends.reduce(vec3.add, forwards));
  }

  /** How far the hip must come down on each frame for the foot to reach. */
  dropsFor(offsets: readonly Vec3[]): number[] {
    return this.#chains.map((chain, i) => {
      const own = vec3.subtract(chain.root.position, chain.end.position);
      const slack = Math.max(0, SLACK.extension * lengthOf(chain) - vec3.length(own));
      const reach = vec3.length(own) + SLACK.share * slack;
      const [x, y, z] = vec3.subtract(own, offsets[i]);
      return Math.max(0, y - Math.sqrt(Math.max(0, reach ** 2 - x * x - z * z)));
    });
  }

  /** Thigh, calf and foot, with the hip lowered by `drops` and the foot moved by `offsets`. */
  solve(offsets: readonly Vec3[], drops: readonly number[]): [number, Affine[]][] {
    const solved = this.#chains.map((chain, i) => {
      const lowered = (joint: IkJoint): IkJoint => ({
        ...joint,
        position: vec3.addScaled(joint.position, vec3.Y_AXIS, -drops[i]),
      });
      const from = { root: lowered(chain.root), middle: lowered(chain.middle), end: lowered(chain.end) };
      const position = vec3.add(chain.end.position, offsets[i]);
      const { root, middle, end } = solveTwoBoneIk(from, { position, pole: this.#poleOf(from, position) });
      return [root, middle, end];
    });
    return this.#bones.map((bone, k) => [
      bone,
      solved.map((joints, i) =>
        affine.compose(joints[k].position, joints[k].rotation, affine.scaleOf(this.#paths[k][i])),
      ),
    ]);
  }

  /** The knee's own bend, made up to a clear one where it is nearly straight, and swung along with the leg. */
  #poleOf(chain: TwoBoneChain, goal: Vec3): Vec3 {
    const { root, end } = chain;
    const [bend, way] = [bendOf(chain), quat.rotate(root.rotation, this.#kneeDirection)];
    const clear = vec3.addScaled(bend, way, Math.max(0, CLEAR_BEND * lengthOf(chain) - vec3.dot(bend, way)));
    const axis = vec3.subtract(end.position, root.position);
    return vec3.add(root.position, quat.rotate(quat.shortestArc(axis, vec3.subtract(goal, root.position)), clear));
  }
}

function lengthOf({ root, middle, end }: TwoBoneChain): number {
  return vec3.distance(root.position, middle.position) + vec3.distance(middle.position, end.position);
}

/** From the line between hip and ankle to the knee. */
function bendOf({ root, middle, end }: TwoBoneChain): Vec3 {
  const axis = vec3.normalize(vec3.subtract(end.position, root.position));
  return vec3.reject(vec3.subtract(middle.position, root.position), axis);
}
