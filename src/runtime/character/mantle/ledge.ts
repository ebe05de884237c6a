import { vec3 } from 'gl-matrix';
import { InputError } from '../../../errors.js';
import { headingOf, lengthOf, setFromParts } from '../../../math/heading.js';
import { clamp, round, wrapDegrees } from '../../../math/scalar.js';
import { type Body, Hit, type World } from '../../world/world.js';
import type { Mover } from '../mover/mover.js';
import type { CharacterSettings } from '../settings.js';
import type { CharacterState } from '../state.js';

/** Why there is nothing to mantle, in the order of the checks. */
export type Rejection = 'inputAway' | 'noWall' | 'movingLedge' | 'tooHigh' | 'steepTop' | 'noRoom';

/** The heights over the feet that a check covers, and how far ahead it looks, in metres. */
export interface LedgeProbe {
  readonly name: 'grounded' | 'falling' | 'automatic';
  readonly lowest: number;
  readonly highest: number;
  readonly reach: number;
}

export function ledgeProbe(
  name: LedgeProbe['name'],
  prefix: 'mantle' | 'catch' | 'autoMantle',
  settings: CharacterSettings,
): LedgeProbe {
  const [lowest, highest] = [settings[`${prefix}MinHeight`], settings[`${prefix}MaxHeight`]];
  if (highest >= lowest) return { name, lowest, highest, reach: settings[`${prefix}Reach`] };
  throw new InputError(
    `${prefix}MaxHeight (${round(highest, 3)} m) is less than ${prefix}MinHeight (${round(lowest, 3)} m). ` +
      'Raise the one or lower the other in "settings".',
  );
}

/** At size 1. It makes the limits of a probe inclusive. */
const MARGIN_METERS = 0.01;

/** Looks for a wall ahead with a top that the character can stand on. */
export class LedgeFinder {
  /** After a check that passed: the model origin and facing on top, and what they rest on. */
  readonly target = new Float64Array(3);
  yawDegrees = 0;
  body: Body | undefined = undefined;
  private readonly wall = new Hit();
  private readonly hit = new Hit();
  /** Level, from the character into the wall. */
  private readonly inward = new Float64Array(3);
  private readonly from = new Float64Array(3);
  private readonly travel = new Float64Array(3);
  private readonly margin: number;

  constructor(
    private readonly settings: CharacterSettings,
    private readonly world: World,
    private readonly mover: Mover,
    private readonly state: CharacterState,
  ) {
    this.margin = MARGIN_METERS * settings.size;
  }

  /** `floor` is what the character stands on, or last stood on. Undefined means that a ledge was found. */
  check(probe: LedgeProbe, floor: Body | undefined): Rejection | undefined {
    const { state, settings, travel } = this;
    const offFacing = state.hasInput ? wrapDegrees(state.inputYawDegrees - state.yawDegrees) : 0;
    if (Math.abs(offFacing) > settings.mantleInputAngle) return 'inputAway';
    const yawDegrees = state.yawDegrees + clamp(offFacing, -settings.mantleProbeAngle, settings.mantleProbeAngle);
    if (!this.findWall(probe, yawDegrees)) return 'noWall';

    vec3.copy(travel, (this.wall.body as Body).velocity);
    if (floor) vec3.subtract(travel, travel, floor.velocity);
    if (Math.sqrt(vec3.dot(travel, travel)) > settings.mantleMaxLedgeSpeed + 1e-9) return 'movingLedge';

    const ceilingY = this.ceilingY(probe);
    return this.findTop(probe, ceilingY) ?? this.findRoom(ceilingY);
  }

  private findWall({ lowest, highest, reach }: LedgeProbe, yawDegrees: number): boolean {
    const { wall, from, travel, inward, margin, mover } = this;
    const halfHeight = (highest - lowest) / 2 + margin;
    const radius = Math.min(this.settings.mantleWallRadius, halfHeight);
    // It starts behind the feet, so that a wall which the character touches still lies ahead.
    setFromParts(inward, 1, 0, yawDegrees);
    vec3.scaleAndAdd(from, mover.origin, inward, -this.settings.mantleWallRadius);
    from[1] += (lowest + highest) / 2;
    vec3.scale(travel, inward, reach + this.settings.mantleWallRadius - radius);
    if (!this.world.sweepCapsule(wall, from, travel, radius, halfHeight) || wall.depthMeters > 0) return false;

    const level = lengthOf(wall.normal[0], wall.normal[2]);
    if (level < 1e-6) return false;
    vec3.set(inward, -wall.normal[0] / level, 0, -wall.normal[2] / level);
    if (!mover.isWalkable(wall)) return true;
    // The round end meets the edge of a low wall from above. What counts is the face under that edge.
    vec3.scaleAndAdd(from, wall.point, inward, -radius);
    from[1] -= 2 * margin;
    vec3.scale(travel, inward, 2 * radius);
    return this.world.castRay(this.hit, from, travel) && !mover.isWalkable(this.hit);
  }

  private ceilingY({ highest }: LedgeProbe): number {
    const { from, travel, hit, settings } = this;
    vec3.copy(from, this.mover.origin);
    from[1] += settings.crouchHalfHeight;
    vec3.set(travel, 0, highest + 2 * settings.capsuleHalfHeight, 0);
    return this.world.castRay(hit, from, travel) ? hit.point[1] : Number.POSITIVE_INFINITY;
  }

  private findTop({ lowest, highest }: LedgeProbe, ceilingY: number): Rejection | undefined {
    const { from, travel, hit, world, margin, mover } = this;
    const { mantleTopRadius: radius, mantleInset } = this.settings;
    const footY = mover.origin[1];
    vec3.scaleAndAdd(from, this.wall.point, this.inward, mantleInset);
    from[1] = Math.min(footY + highest + radius, ceilingY - radius - 2 * margin) + margin;
    // The ledge may be the sill of an opening, with more wall above it.
    for (; world.overlapCapsule(hit, from, radius, radius); from[1] -= radius)
      if (from[1] - radius < footY + lowest + radius) return 'tooHigh';
    vec3.set(travel, 0, footY - from[1], 0);
    if (!world.sweepSphere(hit, from, travel, radius) || hit.point[1] < footY + lowest - margin) return 'noWall';
    if (!mover.isWalkable(hit)) return 'steepTop';
    vec3.set(this.target, hit.center[0], hit.point[1], hit.center[2]);
    this.yawDegrees = headingOf(this.inward[0], this.inward[2]);
    this.body = hit.body;
    return this.isStair(lowest) ? 'noWall' : undefined;
  }

  /** A flight of stairs reaches the probe's height too, but each riser has a tread just below it. */
  private isStair(lowest: number): boolean {
    const { from, travel, hit, margin } = this;
    vec3.scaleAndAdd(from, this.wall.point, this.inward, -5 * margin);
    from[1] = this.target[1];
    vec3.set(travel, 0, margin - Math.min(lowest, this.settings.stepHeight), 0);
    return this.world.castRay(hit, from, travel) && this.mover.isWalkable(hit);
  }

  /** The clips end upright, so it is the standing capsule that has to fit. */
  private findRoom(ceilingY: number): Rejection | undefined {
    const { from, travel, hit, world, target } = this;
    const { capsuleRadius, capsuleHalfHeight, hoverHeight } = this.settings;
    vec3.set(from, target[0], target[1] + capsuleHalfHeight + hoverHeight, target[2]);
    if (from[1] + capsuleHalfHeight > ceilingY || world.overlapCapsule(hit, from, capsuleRadius, capsuleHalfHeight))
      return 'noRoom';
    // On a slope the capsule rests lower than the probe's point of contact.
    vec3.set(travel, 0, -capsuleRadius, 0);
    if (world.sweepCapsule(hit, from, travel, capsuleRadius, capsuleHalfHeight))
      target[1] = hit.center[1] - capsuleHalfHeight;
    return undefined;
  }
}
