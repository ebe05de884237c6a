import type { Transform } from '../../../src/math/affine.js';
import * as quat from '../../../src/math/quat.js';
import { type Segment, segmentDistance } from '../../../src/math/segment.js';
import { tabulate } from '../../../src/math/series.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import * as vec3 from '../../../src/math/vec3.js';
import { otherSide, type Side } from '../../../src/rig/rig.js';
import type { Body } from '../body/skeleton.js';
import type { FeetAt } from './carriage.js';
import { type Foot, footRotation, printIndexAt } from './foot.js';
import type { Footprint, Footsteps } from './footsteps.js';
import { solveLeg } from './legs.js';
import { FPS, perFrame } from './timing.js';

/** Between the axes of the two legs, from mid-thigh to toe. */
const WANTED_GAP_METERS = 0.105;
/** To either side, the smallest first. */
const DETOURS_METERS = [0, ...tabulate(10, (i) => 0.025 * (i + 1)).flatMap((meters) => [meters, -meters])];
/** Legs pass each other by more than their thickness in one frame. */
const CHECKS_PER_FRAME = 5;

/** The planned feet, with each swing bowed sideways by the least that takes its leg round the other. */
export function keptApart(
  body: Body,
  steps: Footsteps,
  localsAt: (seconds: number) => readonly Transform[],
  feetAt: FeetAt,
): FeetAt {
  const chooseDetour = (side: Side, from: Footprint, to: Footprint): number => {
    const frames = Math.round((to.strikeSeconds - from.liftSeconds) * FPS);
    const times = tabulate(frames + 1, (i) => from.liftSeconds + i / FPS);
    const other = otherSide(side);
    const obstacle = times.map((at) => legLine(body, localsAt(at), other, feetAt(at)[other]));
    let best = { meters: 0, gap: Number.NEGATIVE_INFINITY };
    for (const meters of DETOURS_METERS) {
      const leg = times.map((at) => legLine(body, localsAt(at), side, bowed(feetAt(at)[side], from, to, meters, at)));
      const gap = leastGap(leg, obstacle);
      // A detour has to earn its place: some gaps are set by the footprints, and no swing can widen them.
      if (gap > best.gap + 0.003) best = { meters, gap };
      if (gap >= WANTED_GAP_METERS) break;
    }
    return best.meters;
  };
  const detours = new Map<Footprint, number>();
  const footOf = (side: Side, seconds: number): Foot => {
    const foot = feetAt(seconds)[side];
    if (foot.isPlanted) return foot;
    const [from, to] = steps[side].slice(printIndexAt(steps[side], seconds));
    const meters = detours.get(from) ?? chooseDetour(side, from, to);
    detours.set(from, meters);
    return bowed(foot, from, to, meters, seconds);
  };
  return perFrame((seconds) => ({ left: footOf('left', seconds), right: footOf('right', seconds) }));
}

function bowed(foot: Foot, from: Footprint, to: Footprint, meters: number, seconds: number): Foot {
  const share = (seconds - from.liftSeconds) / (to.strikeSeconds - from.liftSeconds);
  const aside = vec3.cross(vec3.Y_AXIS, vec3.normalize(vec3.subtract(to.position, from.position)));
  return { ...foot, ankle: vec3.addScaled(foot.ankle, aside, meters * Math.sin(Math.PI * share) ** 2) };
}

/** Mid-thigh, knee, ankle, heel and toe. */
function legLine(body: Body, locals: readonly Transform[], side: Side, foot: Foot): Vec3[] {
  const { ankleHeight, heel, ball } = body.proportions;
  const { root, middle, end } = solveLeg(body, locals, side, foot);
  const onFoot = (forward: number): Vec3 =>
    vec3.add(end.position, quat.rotate(footRotation(foot), [0, -ankleHeight / 2, forward]));
  return [
    vec3.mix(root.position, middle.position, 0.6),
    middle.position,
    end.position,
    onFoot(-heel / 2),
    onFoot(ball + heel / 2),
  ];
}

function leastGap(leg: readonly Vec3[][], other: readonly Vec3[][]): number {
  let least = Number.POSITIVE_INFINITY;
  for (let frame = 1; frame < leg.length; frame++) {
    if (areFarApart(leg, other, frame)) continue;
    for (let check = 1; check <= CHECKS_PER_FRAME; check++) {
      const [own, others] = [leg, other].map((line): Segment[] => {
        const points = line[frame].map((point, i) => vec3.mix(line[frame - 1][i], point, check / CHECKS_PER_FRAME));
        return [0, 1, 3].map((i) => [points[i], points[i + 1]]);
      });
      for (const a of own) for (const b of others) least = Math.min(least, segmentDistance(a, b));
    }
  }
  return least;
}

/** Whether, from the frame before, the legs stay on either side of a gap that is wide enough. It saves most checks. */
function areFarApart(leg: readonly Vec3[][], other: readonly Vec3[][], frame: number): boolean {
  const across = vec3.normalize(vec3.horizontal(vec3.subtract(leg[frame][1], other[frame][1])));
  return [frame - 1, frame].every((at) => {
    const [own, others] = [leg[at], other[at]].map((line) => line.map((point) => vec3.dot(point, across)));
    return Math.min(...own) - Math.max(...others) > WANTED_GAP_METERS;
  });
}
