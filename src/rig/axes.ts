import { InputError } from '../errors.js';
import type { Affine } from '../math/affine.js';
import * as affine from '../math/affine.js';
import { cheapest } from '../math/series.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Figure, lineageOf, type WorldPose } from './figure.js';
import { AXIS_NAMES, type AxisName, type RigOverrides } from './rig.js';
import { type Body, isContorted, leftOf, riseOf, STANDING_FAULT, stanceFault } from './stance.js';

/** How far the legs of a standing creature may lean. */
const UPRIGHT_DEGREES = 25;
/** How far the hips may be turned from the axis that the rig was built to face: standing, and in mid-stride. */
const SQUARE_DEGREES = 4;
const STRIDE_DEGREES = 20;

/** In the order of `AXIS_NAMES`. */
export const SCENE_AXES: readonly Vec3[] = [vec3.X_AXIS, [-1, 0, 0], vec3.Y_AXIS, [0, -1, 0], vec3.Z_AXIS, [0, 0, -1]];

export function axisNamed(name: AxisName): Vec3 {
  return SCENE_AXES[AXIS_NAMES.indexOf(name)];
}

export function nameOfAxis(axis: Vec3): AxisName | undefined {
  return AXIS_NAMES[SCENE_AXES.indexOf(axis)];
}

export function nearestAxis(axes: readonly Vec3[], direction: Vec3): Vec3 {
  return cheapest(axes, (axis) => -vec3.dot(axis, direction)) ?? axes[0];
}

/** The rotation that takes `up` to +Y and `forward` to +Z, times `scale`. */
export function basisToRig(up: Vec3, forward: Vec3, scale = 1): Affine {
  const left = vec3.cross(up, forward);
  // Adding 0 turns −0 into 0.
  return [...[0, 1, 2].flatMap((i) => [left[i], up[i], forward[i]].map((value) => value * scale + 0)), 0, 0, 0];
}

/** The axes of the nodes above the pelvis, nearest first. Those that only rounding sets off the scene's are its. */
export function ancestorAxes({ skeleton, rest }: Figure, pelvis: number): Vec3[] {
  return lineageOf(skeleton, pelvis, 16)
    .slice(1)
    .flatMap((bone) => SCENE_AXES.map((axis) => vec3.normalize(affine.transformDirection(rest[bone], axis))))
    .filter((axis) => vec3.length(axis) > 0.5)
    .map((axis) => SCENE_AXES.find((exact) => vec3.angleBetweenDegrees(exact, axis) < 0.01) ?? axis);
}

/** Legs may lean, but hips are level. An axis of the rig's own nodes is likelier than a chance one of the scene. */
function snapUp(own: readonly Vec3[], rise: Vec3, left: Vec3): Vec3 {
  const cost = (axis: Vec3): number =>
    vec3.angleBetweenDegrees(axis, rise) +
    3 * Math.abs(90 - vec3.angleBetweenDegrees(axis, left)) +
    (own.slice(0, 6).includes(axis) ? 0 : axis === vec3.Y_AXIS ? 5 : 15);
  const near = [...SCENE_AXES, ...own].filter((axis) => vec3.dot(axis, rise) > 0.5);
  return cheapest(near, cost) ?? vec3.Y_AXIS;
}

export function measureUp(figure: Figure, body: Body, own: readonly Vec3[]): Vec3 {
  const leansLittle = (rise: Vec3, axis: Vec3): boolean => vec3.angleBetweenDegrees(rise, axis) < UPRIGHT_DEGREES;
  const restRise = riseOf(figure.rest, body);
  const restUp = snapUp(own, restRise, leftOf(figure.rest, body));
  const restStands = stanceFault(figure.rest, body, restUp) < STANDING_FAULT;
  if (restUp === vec3.Y_AXIS && restStands) return restUp;
  const rises = figure.frames().map((pose) => riseOf(pose, body));
  const votes = (axis: Vec3): number => rises.filter((rise) => leansLittle(rise, axis)).length;
  // A pack of falls and deaths lies more than it stands, so the usual axis wins with half the votes.
  const voted = cheapest(
    [restUp, ...own, ...SCENE_AXES],
    (axis) => -votes(axis) * (axis === vec3.Y_AXIS ? 2 : 1),
  ) as Vec3;
  if (votes(voted) > 0) {
    if (restStands && vec3.angleBetweenDegrees(voted, restUp) < 45) return restUp;
    const upright = rises.filter((rise) => leansLittle(rise, voted));
    const usual = upright.reduce(vec3.add);
    return nearestAxis([vec3.Y_AXIS, voted, ...own], usual);
  }
  const bind = figure.bind();
  const isLevel = own.length === 0 || own[own.length - 4] === vec3.Y_AXIS;
  // The bind pose knows nothing of a node that turns the whole character.
  if (bind && isLevel && leansLittle(riseOf(bind, body), vec3.Y_AXIS)) return vec3.Y_AXIS;
  return restStands || vec3.dot(restRise, vec3.Y_AXIS) < 0.5 || !isLevel ? restUp : vec3.Y_AXIS;
}

/** glTF's +Z; where that is vertical, what +Z becomes when the scene is tipped about X. */
export function usualForward(up: Vec3): Vec3 {
  return Math.abs(up[2]) > 0.99
    ? vec3.normalize(vec3.cross(vec3.X_AXIS, up))
    : vec3.normalize(vec3.reject(vec3.Z_AXIS, up));
}

/** Where the hips face; shorter as their line tips, and so zero for a character on its side. */
export function headingOf(pose: WorldPose, body: Body, up: Vec3): Vec3 {
  return vec3.cross(leftOf(pose, body), up);
}

export function measureForward(figure: Figure, body: Body, own: readonly Vec3[], up: Vec3): Vec3 {
  const { rest } = figure;
  const level = [...SCENE_AXES, ...own].filter((axis) => Math.abs(vec3.dot(axis, up)) < 1e-4);
  const snap = (heading: Vec3, degrees: number): Vec3 | undefined => {
    const axis = level.length > 0 ? nearestAxis(level, heading) : undefined;
    return axis && vec3.angleBetweenDegrees(axis, heading) <= degrees
      ? vec3.normalize(vec3.reject(axis, up))
      : undefined;
  };
  const heading = headingOf(rest, body, up);
  const hasHeading = vec3.length(heading) > 0.5 && !isContorted(rest, body);
  if (hasHeading && stanceFault(rest, body, up) < STANDING_FAULT) {
    return snap(heading, SQUARE_DEGREES) ?? vec3.normalize(heading);
  }
  const isUpright = hasHeading && vec3.dot(riseOf(rest, body), up) > 0.5;
  const nearRest = isUpright ? snap(heading, STRIDE_DEGREES) : undefined;
  if (nearRest) return nearRest;
  const frames = figure.frames();
  const usual = frames.reduce(
    (sum, pose) => vec3.addScaled(sum, headingOf(pose, body, up), 1 / frames.length),
    vec3.ZERO,
  );
  const ofClips = vec3.length(usual) > 0.7 ? snap(usual, 45) : undefined;
  if (ofClips) return ofClips;
  if (!hasHeading || (frames.length > 0 && !isUpright)) return usualForward(up);
  return snap(heading, STRIDE_DEGREES) ?? vec3.normalize(heading);
}

/** The forward axis that the user gave, made square to `up`. */
export function givenForward({ forward }: RigOverrides, up: Vec3): Vec3 | undefined {
  if (forward === undefined) return undefined;
  const level = vec3.reject(axisNamed(forward), up);
  if (vec3.length(level) > 0.5) return vec3.normalize(level);
  throw new InputError(
    `"forward" is ${forward}, which lies along the rig's up axis. Give another "forward", or "up" as well, in the rig file.`,
  );
}
