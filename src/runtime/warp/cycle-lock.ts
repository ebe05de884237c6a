import { quat, vec3 } from 'gl-matrix';
import { type Graph, modifyPose, type PoseModifier, type PoseNode } from '../graph/index.js';
import type { Walker } from '../legs/walker.js';
import { createRotation, rotationOf, yawRotation } from '../pose/mesh-space.js';
import type { Pose } from '../pose/pose.js';
import { ROOT_JOINT, type RuntimeSkeleton } from '../pose/skeleton.js';
import { flagSetting, resolveSettings, type SettingsOf } from '../settings.js';
import { Footwork } from './footwork.js';
import { WARP_SETTINGS } from './settings.js';

export const CYCLE_LOCK_SETTINGS = {
  cycleFootLock: flagSetting(false, 'whether a foot stays on its spot through each contact of a cycle that slips'),
};

export interface CycleLockInputs {
  readonly graph: Graph;
  readonly skeleton: RuntimeSkeleton;
  readonly character: Walker & { readonly floorYawDegrees?: number };
  readonly settings: SettingsOf<typeof CYCLE_LOCK_SETTINGS> & { readonly size: number };
}

/** In leg lengths: how far from its animated place a foot is held before it drags. */
const REACH = 0.35;
/** In 1/s. Slow enough that a long slip is not taken back in a kick, and done within a run's swing. */
const RELEASE_RATE = 16;

const [facing, toRoot] = [createRotation(), createRotation()];

/**
 * Holds each foot on its spot while the clips have it down and `isTraveling`, and eases it back to its animated path in
 * the swing. It goes before the stage that fits the feet to the ground. With its setting off it is not there at all.
 */
export function cycleLock(inputs: CycleLockInputs, source: PoseNode, isTraveling: () => boolean): PoseNode {
  return inputs.settings.cycleFootLock ? modifyPose(inputs.graph, source, new CycleLock(inputs, isTraveling)) : source;
}

class CycleLock implements PoseModifier {
  private readonly footwork: Footwork;
  private readonly character: CycleLockInputs['character'];
  private readonly lastFacing = createRotation();
  private dt = 0;

  constructor(
    { graph, skeleton, character, settings }: CycleLockInputs,
    private readonly isTraveling: () => boolean,
  ) {
    const own = {
      size: settings.size,
      footPlantingReach: REACH * skeleton.rig.legLengthMeters,
      footPlantingReleaseRate: RELEASE_RATE,
    };
    this.footwork = new Footwork(graph.arena, skeleton, resolveSettings(WARP_SETTINGS, own));
    this.character = character;
  }

  reset(): void {
    this.footwork.reset();
  }

  update(weight: number, dt: number): void {
    this.dt = dt;
    this.footwork.update(weight, dt);
  }

  apply(pose: Pose): void {
    const { footwork, character, lastFacing } = this;
    const { meters, turnBack } = footwork.step;
    // The goals hang from the root, which a graph may have turned against the capsule.
    quat.multiply(facing, yawRotation(facing, character.yawDegrees), rotationOf(toRoot, pose, ROOT_JOINT));
    quat.conjugate(toRoot, facing);
    // The velocity is against the floor, so a floor that moves takes the held feet along.
    vec3.set(meters, character.velocity[0] * this.dt, 0, character.velocity[2] * this.dt);
    vec3.transformQuat(meters, meters, toRoot);
    quat.multiply(turnBack, yawRotation(turnBack, this.dt > 0 ? (character.floorYawDegrees ?? 0) : 0), lastFacing);
    quat.multiply(turnBack, toRoot, turnBack);
    quat.copy(lastFacing, facing);

    footwork.holdsFeet = character.movementState === 'Grounded' && this.isTraveling();
    footwork.letsGo = !footwork.holdsFeet;
    footwork.apply(pose);
  }
}
