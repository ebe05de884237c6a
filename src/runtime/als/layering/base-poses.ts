import type { ClipSampler, PoseArena } from '../../pose/jobs.js';
import type { AdditiveSpace, Pose } from '../../pose/pose.js';
import { bareFrame } from '../clips/stand-ins.js';
import type { AlsContext } from '../context.js';

/** The two poses that overlays depart from. What Base differs from them by is the locomotion alone. */
export class BasePoses {
  private readonly arena: PoseArena;
  private readonly standing: Pose;
  private readonly crouching: Pose;
  private readonly mixed: Pose;
  private readonly mesh: Pose;
  private readonly local: Pose;
  private hasMesh = false;
  private hasLocal = false;
  private crouch = 0;

  constructor({ graph: { arena }, clips, standing }: AlsContext) {
    const poseOf = (sampler: ClipSampler): Pose => {
      const pose = arena.createPose();
      sampler.sample(pose, 0);
      return pose;
    };
    const stand = clips.get('stand.base') ?? standing.idle;
    this.arena = arena;
    this.standing = poseOf(arena.createSampler(bareFrame(stand)));
    this.crouching = poseOf(arena.createSampler(bareFrame(clips.get('crouch.base') ?? stand)));
    this.mixed = arena.createPose();
    this.mesh = arena.createPose();
    this.local = arena.createPose();
  }

  get pose(): Pose {
    return this.crouch <= 0 ? this.standing : this.crouch >= 1 ? this.crouching : this.mixed;
  }

  /** Begins a tick. `crouch` is the overlay's, so that an overlay with no crouched frame has the crouch added to it. */
  setStance(crouch: number): void {
    this.crouch = crouch;
    this.hasMesh = this.hasLocal = false;
    if (crouch > 0 && crouch < 1) this.arena.mix(this.mixed, this.standing, this.crouching, crouch);
  }

  /** Worked out at most once a tick in each space. */
  motionOf(base: Pose, space: AdditiveSpace): Pose {
    const isMesh = space === 'mesh';
    const motion = isMesh ? this.mesh : this.local;
    if (!(isMesh ? this.hasMesh : this.hasLocal)) this.arena.subtract(motion, base, this.pose, space);
    if (isMesh) this.hasMesh = true;
    else this.hasLocal = true;
    return motion;
  }
}
