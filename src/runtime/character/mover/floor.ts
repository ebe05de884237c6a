import { vec3 } from 'gl-matrix';
import { lengthOf } from '../../../math/heading.js';
import { type Body, Hit } from '../../world/world.js';
import type { Capsule } from './capsule.js';

/** What a capsule stands on. */
export class Floor {
  /** Undefined in the air. */
  body: Body | undefined = undefined;
  readonly normal = Float64Array.of(0, 1, 0);
  /** The height of the point of contact, which on an edge is above the capsule's base. */
  contactY = 0;
  private readonly below = new Hit();
  private readonly beside = new Hit();
  private readonly third = new Hit();
  private readonly from = new Float64Array(3);
  private readonly travel = new Float64Array(3);

  constructor(private readonly capsule: Capsule) {}

  /**
   * Sets the capsule hovering over a floor within `reachMeters` below it, whose contact lies between the two heights.
   * With no such floor it returns false and changes nothing.
   */
  settle(reachMeters: number, lowestY: number, highestY: number, mayWedge = true): boolean {
    const { capsule, below, beside, travel } = this;
    vec3.set(travel, 0, -reachMeters, 0);
    if (!capsule.sweep(below, travel) || below.point[1] < lowestY || below.point[1] > highestY) return false;

    const { hoverHeight } = capsule.settings;
    if (capsule.isWalkable(below)) this.rest(below, below.center[1] + hoverHeight);
    else if (this.findTopOfEdge()) this.rest(beside, below.center[1] + hoverHeight);
    else if (mayWedge && this.findWedge()) {
      this.rest(beside, Math.max(beside.center[1] + hoverHeight, below.center[1] + capsule.skinMeters));
      vec3.set(this.normal, 0, 1, 0);
    } else return false;
    return true;
  }

  private rest(surface: Hit, centerY: number): void {
    const { capsule, travel } = this;
    this.body = surface.body;
    this.contactY = surface.point[1];
    vec3.copy(this.normal, surface.normal);
    const rise = centerY - capsule.center[1];
    // Under a low ceiling there may be no room to hover.
    vec3.set(travel, 0, rise, 0);
    if (rise < 1e-9 || capsule.advance(travel) === 1) capsule.center[1] = centerY;
  }

  /** The round base meets the edge of a stair at a steep angle. What counts is the tread just past it. */
  private findTopOfEdge(): boolean {
    const { capsule, below, beside, from, travel } = this;
    const { point, normal } = below;
    const inset = capsule.radius / 32;
    const scale = inset / lengthOf(normal[0], normal[2]);
    vec3.set(from, point[0] - normal[0] * scale, point[1] + 2 * inset, point[2] - normal[2] * scale);
    vec3.set(travel, 0, -4 * inset, 0);
    return capsule.world.castRay(beside, from, travel) && beside.fraction > 0 && capsule.isWalkable(beside);
  }

  /** A steep face holds the capsule if it cannot slide down it: at its foot, or in a ditch with a level bottom. */
  private findWedge(): boolean {
    const { capsule, below, beside, from, travel } = this;
    const { normal } = below;
    const steepness = lengthOf(normal[0], normal[2]);
    const scale = (2 * capsule.settings.hoverHeight) / (steepness * steepness);
    vec3.scaleAndAdd(from, below.center, normal, capsule.skinMeters);
    vec3.set(travel, normal[0] * normal[1] * scale, -steepness * steepness * scale, normal[2] * normal[1] * scale);
    if (!capsule.sweep(beside, travel, from)) return false;
    if (capsule.isWalkable(beside)) return true;
    const crease = travel;
    vec3.cross(crease, normal, beside.normal);
    const isOpposed = normal[0] * beside.normal[0] + normal[2] * beside.normal[2] < 0;
    return (isOpposed && Math.abs(crease[1]) < lengthOf(crease[0], crease[2])) || this.isInFunnel(crease);
  }

  /** Whether a third face ends the steep `crease` between the two that were met, and the three stand all around. */
  private isInFunnel(crease: Float64Array): boolean {
    const { capsule, below, beside, third, from } = this;
    const length = Math.sqrt(vec3.dot(crease, crease));
    if (length < 1e-6) return false;
    const turn = Math.sign(crease[1]);
    vec3.scale(crease, crease, (-turn * 2 * capsule.settings.hoverHeight) / length);
    vec3.scaleAndAdd(from, beside.center, beside.normal, capsule.skinMeters);
    if (!capsule.sweep(third, crease, from)) return false;
    return (
      capsule.isWalkable(third) ||
      (turn * vec3.cross(from, beside.normal, third.normal)[1] >= 0 &&
        turn * vec3.cross(from, third.normal, below.normal)[1] >= 0)
    );
  }
}
