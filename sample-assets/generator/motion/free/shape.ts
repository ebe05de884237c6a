import type { Transform } from '../../../../src/math/affine.js';
import type { Quat } from '../../../../src/math/quat.js';
import * as quat from '../../../../src/math/quat.js';
import * as vec3 from '../../../../src/math/vec3.js';
import { SIDES } from '../../../../src/rig/rig.js';
import { type Body, boneOf, SIGN, sided } from '../../body/skeleton.js';
import type { Recipe } from '../motion.js';
import { localsOf, type Pose, type PoseSheet, pose, sumPoses } from '../pose.js';

export type Arm = readonly [forward: number, out: number, elbow: number, inward?: number];
export type Leg = readonly [forward: number, knee: number, toesDown: number, out?: number];
/** One for both sides, or the left and then the right. */
type Pair<T> = readonly [both: T] | readonly [left: T, right: T];

/** A pose of the whole body, in degrees. Arms or legs that are left out pass through it on their way. */
export interface Shape {
  /** A clip whose first frame this shape is added to, in place of standing straight. It poses every limb. */
  readonly on?: Recipe;
  /** Metres from the clip's origin, wherever the root is. Without it the pelvis goes with the root. */
  readonly hips?: readonly [up: number, forward: number, left?: number];
  /** Forward bends. The pelvis's may go all the way round. */
  readonly trunk?: readonly [pelvis: number, spine: number, head: number];
  readonly arms?: Pair<Arm>;
  readonly legs?: Pair<Leg>;
  readonly also?: PoseSheet;
}

/** Every bone's local transform, with the root at rest. `hips` is left to the caller, who knows where the root is. */
export function localsOfShape(body: Body, shape: Shape): Transform[] {
  const [straight, posed] = [pose({}), poseOf(shape)].map((each) => localsOf(body, each));
  const legTurns = legTurnsOf(body, shape);
  const base = shape.on?.(body).frames[0] ?? straight;
  return base.map(({ translation, rotation, scale }, bone) => ({
    translation: vec3.add(translation, vec3.subtract(posed[bone].translation, straight[bone].translation)),
    rotation: quat.multiply(
      legTurns.get(bone) ?? quat.difference(posed[bone].rotation, straight[bone].rotation),
      rotation,
    ),
    scale,
  }));
}

function poseOf({ trunk: [pelvis, spine, head] = [0, 0, 0], arms = [[0, 0, 0]], also = {} }: Shape): Pose {
  const limbs = SIDES.map((side, i) => {
    const [bend, tilt, elbow, twist = 0] = arms[i] ?? arms[0];
    return pose({
      // A shoulder rises with its arm.
      [sided('clavicle', side)]: { tilt: Math.max(0, Math.hypot(bend, tilt) - 50) / 6 },
      [sided('upperarm', side)]: { bend, tilt, twist },
      [sided('lowerarm', side)]: { bend: elbow },
    });
  });
  const nod = { bend: head / 2 };
  return sumPoses(
    pose({ pelvis: { bend: pelvis }, spine: { bend: spine }, neck: nod, head: nod }),
    pose(also),
    ...limbs,
  );
}

function legTurnsOf(body: Body, { legs = [[0, 0, 0]] }: Shape): Map<number, Quat> {
  const backward = (degrees: number): Quat => quat.fromAxisDegrees(vec3.X_AXIS, degrees);
  return new Map(
    SIDES.flatMap((side, i): [number, Quat][] => {
      const [forward, knee, toesDown, out = 0] = legs[i] ?? legs[0];
      const spread = quat.fromAxisDegrees(vec3.Z_AXIS, SIGN[side] * out);
      return [
        [boneOf(body, sided('thigh', side)), quat.multiply(backward(-forward), spread)],
        [boneOf(body, sided('calf', side)), backward(knee)],
        [boneOf(body, sided('foot', side)), backward(toesDown)],
      ];
    }),
  );
}
