import * as quat from '../../../src/math/quat.js';
import { lerp } from '../../../src/math/scalar.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import * as vec3 from '../../../src/math/vec3.js';
import { SIDES, type Side } from '../../../src/rig/rig.js';
import { otherSide, SIGN } from '../body/skeleton.js';
import type { Gait, GaitBySpeed } from './gait.js';
import { type RootPath, seenFacing } from './path.js';
import { FPS, snapToFrame } from './timing.js';

/** One contact of one foot. Strikes and lifts fall on frames; a foot that was or stays there has an infinite one. */
export interface Footprint {
  readonly strikeSeconds: number;
  readonly liftSeconds: number;
  /** On the floor, under the ankle of the flat foot. */
  readonly position: Vec3;
  readonly yawDegrees: number;
  /** Toes up is positive. */
  readonly strikePitchDegrees: number;
  readonly liftPitchDegrees: number;
  readonly strikeGait: Gait;
  readonly liftGait: Gait;
}

export type Footsteps = Readonly<Record<Side, readonly Footprint[]>>;

export interface Route {
  readonly path: RootPath;
  readonly gaitAt: GaitBySpeed;
  /** The body's legs against those that the gaits are written for. */
  readonly legScale: number;
  /** Hips and feet turned to the right of the facing, in degrees, while moving. */
  readonly hipsYawAt: (seconds: number) => number;
}

/** The strike that sets the rhythm: from rest, the first one. */
export interface Strike {
  readonly side: Side;
  readonly seconds: number;
}

/** Steps planned outside the clip, so that its first and last frames are like any other. */
const STEPS_OUTSIDE = 4;
const PUSH_SECONDS = 0.25;
/** A foot lands further back to speed the body up, and further ahead to brake it: metres for each m/s². */
const BRACE_SECONDS_SQUARED = 0.03;
/** In sideways travel one foot passes this far ahead of the body, and the other as far behind. */
const CROSSOVER_STAGGER = 0.13;

interface Swing {
  readonly side: Side;
  readonly liftSeconds: number;
  readonly strikeSeconds: number;
  /** Whether it lands where the foot will stand when the root has stopped. */
  readonly isLast: boolean;
}

/** Where and when each foot stands. With no `rhythm` neither ever moves. */
export function planFootsteps(route: Route, rhythm: Strike | undefined, durationSeconds: number): Footsteps {
  const swings = rhythm ? planSwings(route, rhythm, durationSeconds) : [];
  const [left, right] = SIDES.map((side) => {
    const own = swings.filter((swing) => swing.side === side);
    return [undefined, ...own].map((arrival, i) => footprint(route, side, arrival, own[i], swings[0]));
  });
  return { left, right };
}

function planSwings({ path, gaitAt }: Route, rhythm: Strike, durationSeconds: number): Swing[] {
  const stepAt = (seconds: number): number => snapToFrame(gaitAt(path.speedAt(seconds)).stepSeconds);
  let { side, seconds } = rhythm;
  for (let i = 0; !path.startsAtRest && i < STEPS_OUTSIDE; i++) seconds -= stepAt(seconds);
  const swings: Swing[] = [];
  while (seconds < durationSeconds + STEPS_OUTSIDE * stepAt(seconds) && !swings.at(-2)?.isLast) {
    const swingSeconds = snapToFrame(gaitAt(path.speedAt(seconds)).swingSeconds);
    // A foot that was set down at speed cannot stay for a slower gait's contact.
    const landed = swings.at(-2)?.strikeSeconds ?? Number.POSITIVE_INFINITY;
    const latestLift = landed + contactSeconds(gaitAt(path.speedAt(Math.min(landed, seconds))));
    const next = snapToFrame(seconds + stepAt(seconds));
    swings.push({
      side,
      liftSeconds: snapToFrame(Math.min(seconds - swingSeconds, latestLift)),
      strikeSeconds: snapToFrame(seconds),
      isLast: next >= path.restSeconds,
    });
    seconds = next;
    side = otherSide(side);
  }
  return swings;
}

function contactSeconds({ stepSeconds, swingSeconds }: Gait): number {
  return 2 * stepSeconds - swingSeconds;
}

function footprint(route: Route, side: Side, arrival?: Swing, departure?: Swing, first?: Swing): Footprint {
  const strikeSeconds = arrival?.strikeSeconds ?? Number.NEGATIVE_INFINITY;
  const liftSeconds = departure?.liftSeconds ?? Number.POSITIVE_INFINITY;
  const strike = travelAt(route, arrival?.strikeSeconds ?? 0);
  // A body that is slowing has left this foot as far behind as its earlier speed would.
  const pushes = [0, PUSH_SECONDS].map((earlier) => (departure?.liftSeconds ?? 0) - earlier);
  const lift = travelAt(route, pushes[route.path.speedAt(pushes[1]) > route.path.speedAt(pushes[0]) ? 1 : 0]);
  let overhead = route.path.startsAtRest ? 0 : (first?.liftSeconds ?? 0);
  if (arrival?.isLast) overhead = route.path.restSeconds;
  else if (arrival) {
    overhead = strikeSeconds + contactSeconds(strike.gait) * lerp(0.5, strike.gait.leadShare, strike.forward);
  }
  // Forward, a foot lands on its heel and leaves from its ball; backward, the reverse; sideways, it uses the ball.
  const pitch = (forward: number, ahead: number, aside: number, back: number): number =>
    lerp(aside, forward > 0 ? ahead : back, Math.abs(forward));
  const { position, yawDegrees } = placeUnderRoot(route, side, overhead);
  const push = arrival && !arrival.isLast ? route.path.accelerationAt(overhead, 1 / FPS) : vec3.ZERO;
  return {
    strikeSeconds,
    liftSeconds,
    position: vec3.addScaled(position, push, -BRACE_SECONDS_SQUARED * route.legScale),
    yawDegrees,
    strikePitchDegrees: pitch(strike.forward, strike.gait.strikePitch, -12, -0.55 * strike.gait.liftPitch),
    liftPitchDegrees: pitch(lift.forward, -lift.gait.liftPitch, -0.5 * lift.gait.liftPitch, 10),
    strikeGait: strike.gait,
    liftGait: lift.gait,
  };
}

/** The gait, and the direction of travel as the hips see it. Standing counts as going forward. */
export function travelAt(route: Route, seconds: number): { gait: Gait; forward: number; leftward: number } {
  const { path, gaitAt, hipsYawAt } = route;
  const speed = path.speedAt(seconds);
  const velocity = seenFacing(path.yawAt(seconds) + hipsYawAt(seconds), path.velocityAt(seconds));
  const [leftward, , forward] = speed > 1e-6 ? vec3.normalize(velocity) : vec3.Z_AXIS;
  return { gait: gaitAt(speed), forward, leftward };
}

function placeUnderRoot(route: Route, side: Side, seconds: number): { position: Vec3; yawDegrees: number } {
  const { gait, forward, leftward } = travelAt(route, seconds);
  const yaw = route.path.yawAt(seconds) + route.hipsYawAt(seconds);
  // The feet keep to two tracks along the line of travel, so that the one that trails crosses in front.
  const across = vec3.scale([forward, 0, -leftward], SIGN[side] * (forward < -0.01 ? -1 : 1));
  const track = lerp(gait.halfTrack, CROSSOVER_STAGGER, leftward * leftward);
  const offset = vec3.addScaled(
    vec3.scale(across, track),
    [gait.halfTrack * leftward * leftward, 0, gait.stagger],
    SIGN[side],
  );
  return {
    position: vec3.addScaled(
      route.path.positionAt(seconds),
      quat.rotate(quat.fromYawDegrees(yaw), offset),
      route.legScale,
    ),
    yawDegrees: yaw - SIGN[side] * gait.toeOut,
  };
}
