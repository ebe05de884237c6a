import { vec3 } from 'gl-matrix';
import { createVector } from '../../runtime/pose/mesh-space.js';
import { type Body, Hit, type World } from '../../runtime/world/world.js';

/** For a human: how far from a point the way out of a solid is looked for, and its floor. */
const DEEPEST_METERS = 0.4;
const FLOOR_METERS = 0.1;
/** Up first, and then the four level ways. */
const WAYS_OUT = [0, 1, 0, 1, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, -1];
/** A surface whose normal rises more than this is a floor, and not a wall. */
const FLOOR_NORMAL_Y = 0.5;

/**
 * How deep a foot is in the level. A level is a set of surfaces and need not be closed, so a point counts as inside
 * when the leg passes through a surface on its way there. A foot under a table is therefore not inside it.
 */
export class DepthFinder {
  readonly #shin = new Hit();
  readonly #foot = new Hit();
  readonly #way = new Hit();
  readonly #ankle = createVector();
  readonly #from = createVector();
  readonly #travel = createVector();
  #isShinThrough = false;

  constructor(
    private readonly world: World,
    private readonly size: number,
  ) {}

  setLeg(knee: Float64Array, ankle: Float64Array): void {
    vec3.copy(this.#ankle, ankle);
    this.#isShinThrough = this.#cast(this.#shin, knee, ankle);
  }

  /** The shortest way out for a point of that leg's foot, so toes that graze a riser are not a whole stair deep. */
  depthOf(point: Float64Array): number {
    const entry = this.#isShinThrough ? this.#shin : this.#foot;
    if (!this.#isShinThrough && !this.#cast(entry, this.#ankle, point)) return 0;
    const from = this.#from;
    const way = this.#way;
    const reach = DEEPEST_METERS * this.size;
    const entered = behind(entry, point);
    let depth = entered;
    for (let i = 0; i < WAYS_OUT.length && depth > 0; i += 3) {
      for (let axis = 0; axis < 3; axis++) from[axis] = point[axis] + reach * WAYS_OUT[i + axis];
      if (this.#cast(way, from, point)) {
        if (way.fraction > 0) depth = Math.min(depth, behind(way, point));
        // The leg went in by a floor that is not over this point, so it has come out again past an edge.
      } else if (i === 0 && entry.normal[1] > FLOOR_NORMAL_Y && entered < reach * FLOOR_NORMAL_Y) return 0;
    }
    return depth;
  }

  /** What a foot stands on: the body that is nearest under either of two points of its sole. */
  bodyUnder(heel: Float64Array, ball: Float64Array): Body | undefined {
    const reach = FLOOR_METERS * this.size;
    let body: Body | undefined;
    let nearest = Number.POSITIVE_INFINITY;
    vec3.set(this.#travel, 0, -2 * reach, 0);
    for (let i = 0; i < 2; i++) {
      vec3.copy(this.#from, i === 0 ? heel : ball)[1] += reach;
      if (!this.world.castRay(this.#way, this.#from, this.#travel) || this.#way.fraction >= nearest) continue;
      nearest = this.#way.fraction;
      body = this.#way.body;
    }
    return body;
  }

  #cast(hit: Hit, from: Float64Array, to: Float64Array): boolean {
    vec3.subtract(this.#travel, to, from);
    return this.world.castRay(hit, from, this.#travel);
  }
}

function behind({ point: on, normal }: Hit, point: Float64Array): number {
  return (on[0] - point[0]) * normal[0] + (on[1] - point[1]) * normal[1] + (on[2] - point[2]) * normal[2];
}
