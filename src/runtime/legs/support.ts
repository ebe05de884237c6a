import { vec3 } from 'gl-matrix';
import { lengthOf } from '../../math/heading.js';
import { tabulate } from '../../math/series.js';
import { createVector } from '../pose/mesh-space.js';
import { type Body, Hit, type Point } from '../world/world.js';
import type { Footprint } from './footprint.js';
import { type Finding, type GroundProbe, heightOn } from './ground-probe.js';

/** The corners of a footprint and its center, in half lengths ahead and half widths to the left. */
const AHEAD = [1, 1, -1, -1, 0];
const LEFT = [1, -1, 1, -1, 0];
const CENTER = 4;
/** As a share of the foot's half length: a sole bridges a gap as small as this. */
const GIVE = 0.06;

const [from, travel, fitted] = [createVector(), createVector(), createVector()];
const riser = new Hit();

/** What a footprint rests on at one place in the world. */
export class Support {
  /** The center of the footprint, on the plane that the sole lies in. */
  readonly point = createVector();
  readonly normal = Float64Array.of(0, 1, 0);
  /** Undefined with no ground under any of it. */
  body: Body | undefined;
  /** The share of the sole that is over a gap, from 0 to 1. */
  overhang = 0;
  /** After `findEdge`: a point on the edge, and the level direction from its high side to its low side. */
  readonly edgePoint = createVector();
  readonly edgeNormal = createVector();
  readonly #spots = tabulate(AHEAD.length, createVector);
  readonly #hits = tabulate(AHEAD.length, () => new Hit());
  readonly #findings: Finding[] = AHEAD.map(() => 'drop');
  #top = 0;
  #hollow = 0;

  constructor(
    private readonly probe: GroundProbe,
    private readonly print: Footprint,
  ) {}

  /** Puts the footprint down at `center`, whose height is that to look about. */
  place(center: Point, forward: Point): void {
    const { halfLengthMeters: length, halfWidthMeters: width } = this.print;
    const hits = this.#hits;
    let top = -1;
    let found = 0;
    for (let i = 0; i < hits.length; i++) {
      const spot = this.#spots[i];
      spot[0] = center[0] + forward[0] * AHEAD[i] * length + forward[2] * LEFT[i] * width;
      spot[1] = center[1];
      spot[2] = center[2] + forward[2] * AHEAD[i] * length - forward[0] * LEFT[i] * width;
      this.#findings[i] = this.probe.look(spot, hits[i]);
      if (this.#findings[i] !== 'ground') continue;
      found++;
      if (top < 0 || hits[i].point[1] > hits[top].point[1]) top = i;
    }
    vec3.copy(this.point, this.#spots[CENTER]);
    this.body = top < 0 ? undefined : hits[top].body;
    this.overhang = 1;
    if (top < 0) return;
    this.#top = top;
    this.#restOn(hits[top].normal);
    if (this.overhang === 0 || found < hits.length) return;

    // On rough ground, or where a ramp begins, the sole may lie better across the faces than on one of them.
    const onTop = this.overhang;
    const rise = (hits[0].point[1] + hits[1].point[1] - hits[2].point[1] - hits[3].point[1]) / (4 * length);
    const lean = (hits[0].point[1] + hits[2].point[1] - hits[1].point[1] - hits[3].point[1]) / (4 * width);
    vec3.set(fitted, -rise * forward[0] - lean * forward[2], 1, -rise * forward[2] + lean * forward[0]);
    vec3.normalize(fitted, fitted);
    if (fitted[1] >= this.probe.leastNormalY) this.#restOn(fitted);
    if (this.overhang > 0 && onTop > 0) this.#restOn(hits[top].normal);
  }

  /** Finds what parts the top of the support from its deepest gap: a riser, a ledge, or the crease of two slopes. */
  findEdge(): boolean {
    const { edgePoint, edgeNormal } = this;
    const top = this.#hits[this.#top];
    const hollow = this.#hits[this.#hollow];
    const under = (GIVE * this.print.halfLengthMeters) / 2;
    vec3.copy(from, this.#spots[this.#hollow]);
    from[1] = heightOn(top.point, top.normal, from[0], from[2]);
    vec3.subtract(travel, top.point, from);
    from[1] -= under;
    if (this.probe.world.castRay(riser, from, travel) && riser.fraction > 0) {
      vec3.copy(edgePoint, riser.point);
      vec3.normalize(edgeNormal, vec3.set(edgeNormal, riser.normal[0], 0, riser.normal[2]));
      if (riser.normal[1] < this.probe.leastNormalY) return true;
    }
    if (this.#findings[this.#hollow] !== 'ground') return false;
    // Two planes meet where the gap between them closes. It may be another spot that lies on the second.
    for (let i = 0; i < CENTER; i++) {
      const other = i === 0 || this.#findings[i] !== 'ground' ? hollow : this.#hits[i];
      const x = top.normal[0] / top.normal[1] - other.normal[0] / other.normal[1];
      const z = top.normal[2] / top.normal[1] - other.normal[2] / other.normal[1];
      const slope = lengthOf(x, z);
      if (slope < GIVE) continue;
      const meters = (top.point[1] - heightOn(other.point, other.normal, top.point[0], top.point[2])) / slope;
      vec3.set(edgeNormal, x / slope, 0, z / slope);
      vec3.scaleAndAdd(edgePoint, top.point, edgeNormal, meters);
      if (meters < 0) vec3.negate(edgeNormal, edgeNormal);
      return true;
    }
    return false;
  }

  /** Lowers a plane that faces this way until it touches. */
  #restOn(normal: Point): void {
    const { point } = this;
    const hits = this.#hits;
    vec3.set(this.normal, normal[0], normal[1], normal[2]);
    point[1] = Number.NEGATIVE_INFINITY;
    for (let i = 0; i < hits.length; i++) {
      if (this.#findings[i] !== 'ground') continue;
      point[1] = Math.max(point[1], heightOn(hits[i].point, normal, point[0], point[2]));
    }
    let deepest = 0;
    this.overhang = 0;
    for (let i = 0; i < hits.length; i++) {
      if (this.#findings[i] === 'wall') continue;
      const spot = this.#spots[i];
      const floor = this.#findings[i] === 'drop' ? Number.NEGATIVE_INFINITY : hits[i].point[1];
      const gap = heightOn(point, normal, spot[0], spot[2]) - floor;
      if (gap <= GIVE * this.print.halfLengthMeters) continue;
      // A foot with its middle over the gap would tip off.
      this.overhang += i === CENTER ? 0.5 : 0.125;
      if (gap <= deepest) continue;
      deepest = gap;
      this.#hollow = i;
    }
  }
}
