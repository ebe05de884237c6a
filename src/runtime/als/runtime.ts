import { Camera } from '../camera/camera.js';
import { cameraProbes } from '../camera/probes.js';
import { AlsCharacter } from '../character/character.js';
import { Graph } from '../graph/index.js';
import type { Controls } from '../input/controls.js';
import { createPoseArena } from '../pose/arena.js';
import type { Pose } from '../pose/pose.js';
import type { Placement, Probe, Runtime, RuntimeSetup } from '../runtime.js';
import { resolveSettings } from '../settings.js';
import type { World } from '../world/world.js';
import { AimValues, aimProbes, aimRefresher, aimStages } from './aim/aim.js';
import { type BaseLayer, baseLayer } from './base/base.js';
import { crouchingClips, standingClips } from './clips/stance-clips.js';
import type { AlsContext, Refresh } from './context.js';
import { listenForFootsteps } from './events/footsteps.js';
import { listenForSteps, strayFootRefresher } from './events/steps.js';
import { turnRefresher } from './events/turn-in-place.js';
import { createFeet, type Feet } from './feet/feet.js';
import { createHands, type Hands } from './hands/hands.js';
import { alsProbes } from './probes.js';
import { alsProfiles } from './profiles.js';
import { ALS_SETTINGS } from './settings.js';
import { valuesRefresher } from './values/refresh.js';
import { AlsValues } from './values/values.js';

/** An ALS character: the capsule moves first, then the values follow it, then the graph poses the body. */
export class AlsRuntime implements Runtime {
  readonly world: World;
  readonly placement: Placement;
  readonly graph: Graph;
  readonly model: Pose;
  readonly camera: Camera;
  readonly probes: readonly Probe[];
  private readonly character: AlsCharacter;
  private readonly values = new AlsValues();
  private readonly base: BaseLayer;
  private readonly hands: Hands;
  private readonly feet: Feet;
  private readonly refreshers: readonly Refresh[];
  private readonly yawOffset: () => number;
  private readonly rotationAmount: () => number;

  constructor({ skeleton, clips, settings: given, transitions, world, controls }: RuntimeSetup) {
    const settings = resolveSettings(ALS_SETTINGS, given);
    const arena = createPoseArena(skeleton);
    const graph = new Graph(arena, { transitions, profiles: alsProfiles(arena, skeleton) });
    const character = new AlsCharacter(settings, world, controls);
    const standing = standingClips(clips, settings.size);
    const crouching = crouchingClips(clips, settings.size, standing);
    const { values } = this;
    const aim = new AimValues();
    const context: AlsContext = {
      graph,
      skeleton,
      clips,
      standing,
      crouching,
      settings,
      character: character.state,
      values,
      aim,
    };

    this.world = world;
    this.graph = graph;
    this.character = character;
    this.placement = character.state;
    this.model = arena.createPose();
    this.yawOffset = graph.curve('YawOffset');
    this.rotationAmount = graph.curve('RotationAmount');

    this.base = baseLayer(context);
    this.hands = createHands(graph, skeleton, aimStages(context, aim, this.base.pose));
    const feet = createFeet(graph, skeleton, { source: this.hands.node, character: character.state, world }, settings);
    this.feet = feet;
    this.refreshers = [
      valuesRefresher(context, character.mover),
      aimRefresher(context, aim),
      turnRefresher(context),
      strayFootRefresher(context, (side) => feet.locks[side].strayMeters),
    ];
    listenForSteps(context);
    listenForFootsteps(context);
    this.camera = new Camera({ graph, skeleton, model: this.model, world, settings, character: character.state });
    this.probes = [...alsProbes(context, this.base, feet), ...aimProbes(context, aim), ...cameraProbes(this.camera)];

    this.refresh(0);
    graph.start(feet.node);
    arena.toModel(this.model, graph.pose);
    this.camera.start(controls);
  }

  get ikShortfallMeters(): number {
    return this.shortestLimbs.shortfallMeters;
  }

  get ikShortfallJoint(): number {
    return this.shortestLimbs.shortfallJoint;
  }

  private get shortestLimbs(): Hands | Feet {
    return this.hands.shortfallMeters > this.feet.shortfallMeters ? this.hands : this.feet;
  }

  tick(controls: Controls, dt: number): void {
    const { character, graph } = this;
    character.feedback.yawOffsetDegrees = this.yawOffset();
    character.feedback.rotationAmount = this.rotationAmount();
    if (dt > 0) this.world.advance(dt);
    character.tick(controls, dt);
    if (dt > 0) this.refresh(dt);
    graph.tick(dt);
    graph.arena.toModel(this.model, graph.pose);
    this.camera.tick(controls, dt);
  }

  private refresh(dt: number): void {
    const { refreshers } = this;
    this.values.groundedWeight = this.base.movement.weightOf('Grounded');
    for (let i = 0; i < refreshers.length; i++) refreshers[i](dt);
  }
}
