import { saturate } from '../../../math/scalar.js';
import { IRRELEVANT_WEIGHT, type PoseNode } from '../../graph/index.js';
import { CONTACT_CURVES } from '../../pose/compiled-clip.js';
import type { PoseArena } from '../../pose/jobs.js';
import type { Pose } from '../../pose/pose.js';
import type { AlsContext } from '../context.js';
import type { OverlayLayer } from '../overlay/overlay.js';
import { CROUCH_CURVE } from '../overlay/sheet.js';
import { BasePoses } from './base-poses.js';
import { type Masks, REGIONS, regionMasks } from './masks.js';
import { BodyRegion } from './region.js';
import { LayerSlot } from './slots.js';

const SPINE = REGIONS.indexOf('Spine');

/** Lays the overlay on Base region by region, and then the `UpperBody` slot on both. */
export class LayerBlend implements PoseNode {
  readonly children: readonly PoseNode[];
  readonly regions: readonly BodyRegion[];
  private readonly arena: PoseArena;
  private readonly source: PoseNode;
  private readonly overlay: OverlayLayer;
  private readonly basePoses: BasePoses;
  private readonly masks: Masks;
  private readonly curvesSlot: LayerSlot;
  private readonly upperBodySlot: LayerSlot;
  private readonly slots: readonly LayerSlot[];
  private readonly crouchSlot: number;
  private readonly contactSlots: readonly number[];
  /** What lies beneath the layer being applied: Base, and for the `UpperBody` slot the layered pose. */
  private readonly beneath: Pose;
  private readonly overlayPose: Pose;
  private readonly scratch: Pose;
  private readonly blendedArm: Pose;
  /** The region whose pose `scratch` holds, while another could use the same. */
  private built: BodyRegion | undefined;
  private hasMontage = false;

  constructor(context: AlsContext, source: PoseNode, overlay: OverlayLayer) {
    const { graph, skeleton } = context;
    const { arena } = graph;
    this.arena = arena;
    this.source = source;
    this.overlay = overlay;
    this.basePoses = new BasePoses(context);
    this.masks = regionMasks(arena, skeleton);
    this.beneath = arena.createPose();
    this.overlayPose = arena.createPose();
    this.scratch = arena.createPose();
    this.blendedArm = arena.createPose();
    this.crouchSlot = arena.curveSlot(CROUCH_CURVE);
    this.contactSlots = Object.values(CONTACT_CURVES).map((name) => arena.curveSlot(name));
    this.regions = REGIONS.map((name) => new BodyRegion(graph, name, this.masks, this.overlayPose));
    this.curvesSlot = new LayerSlot(graph, 'Curves', this.overlayPose);
    this.upperBodySlot = new LayerSlot(graph, 'UpperBody', this.beneath);
    this.slots = [...this.regions.flatMap(({ slot }) => slot ?? []), this.curvesSlot, this.upperBodySlot];
    this.children = [source, ...(overlay.node ? [overlay.node] : []), ...this.slots.map(({ node }) => node)];
  }

  reset(): void {
    for (let i = 0; i < this.children.length; i++) this.children[i].reset();
  }

  update(weight: number, dt: number): void {
    const { slots } = this;
    this.source.update(weight, dt);
    this.overlay.update(weight, dt);
    this.hasMontage = false;
    for (let i = 0; i < slots.length; i++) {
      slots[i].update(weight, dt);
      if (slots[i].isPlaying) this.hasMontage = true;
    }
  }

  evaluate(out: Pose): void {
    const { arena, regions, overlayPose } = this;
    this.source.evaluate(out);
    if (!this.overlay.node && !this.hasMontage) {
      for (let i = 0; i < regions.length; i++) regions[i].weight = 0;
      return;
    }
    this.evaluateOverlay(out);
    arena.addCurves(out, overlayPose);
    let isShown = false;
    for (let i = 0; i < regions.length; i++) {
      regions[i].read(out, overlayPose);
      if (regions[i].weight > 0) isShown = true;
    }
    if (isShown) this.layerRegions(out);
    if (this.upperBodySlot.isPlaying) this.layerUpperBody(out);
  }

  private evaluateOverlay(base: Pose): void {
    const { arena, overlay, overlayPose, basePoses, scratch } = this;
    overlay.situation.read(base);
    if (overlay.node) {
      overlay.node.evaluate(overlayPose);
      basePoses.setStance(saturate(overlayPose.curves[this.crouchSlot]));
    } else {
      basePoses.setStance(0);
      arena.copy(overlayPose, basePoses.pose);
    }
    if (this.curvesSlot.isPlaying) {
      this.curvesSlot.node.evaluate(scratch);
      arena.copyCurves(overlayPose, scratch);
    }
    // The stance and the planted feet are Base's to tell.
    removeCurve(overlayPose, this.crouchSlot);
    for (let i = 0; i < this.contactSlots.length; i++) removeCurve(overlayPose, this.contactSlots[i]);
  }

  private layerRegions(out: Pose): void {
    const { arena, regions, overlayPose } = this;
    arena.copy(this.beneath, out);
    this.overlay.addSecondaryMotion(overlayPose);
    this.built = undefined;
    for (let i = 0; i < regions.length; i++) {
      const region = regions[i];
      if (region.isArm) this.layerArm(out, region);
      else if (region.weight === 0) continue;
      else if (region.slot) arena.layerJoints(out, this.poseOf(region, out), region.weight, region.mask, 'mesh');
      else arena.layerJoints(out, overlayPose, region.weight, region.mask, 'local');
    }
    arena.layerJoints(out, overlayPose, 1, this.masks.Grips, 'local');
  }

  private layerArm(out: Pose, arm: BodyRegion): void {
    const { arena, beneath } = this;
    const { weight, localSpace, mask } = arm;
    if (weight === 0) {
      // The spine's layer left the arm pointing as it does in Base, which is right in mesh space only.
      if (this.regions[SPINE].weight > 0) arena.layerJoints(out, beneath, localSpace, mask, 'local');
      return;
    }
    let pose = this.poseOf(arm, out);
    if (weight < 1) {
      arena.mix(this.blendedArm, beneath, pose, weight);
      pose = this.blendedArm;
    }
    if (localSpace < 1) arena.layerJoints(out, pose, 1, mask, 'mesh');
    arena.layerJoints(out, pose, localSpace, mask, 'local');
  }

  /** The overlay through the region's slot, with its share of the locomotion added. */
  private poseOf(region: BodyRegion, out: Pose): Pose {
    const { arena, overlayPose, scratch, built } = this;
    const { slot, add, isArm } = region;
    const isAdded = add > IRRELEVANT_WEIGHT;
    if (slot?.isPlaying) {
      slot.node.evaluate(scratch);
      this.built = undefined;
      if (isArm) {
        this.overlay.addSweep(scratch, slot.aimedWeight);
        // Hand IK would pin the montage's hand to the overlay's grip, so the montage's own curve takes over.
        out.curves[region.handIkSlot] += scratch.curves[region.handIkSlot] - overlayPose.curves[region.handIkSlot];
      }
    } else {
      if (!isAdded) return overlayPose;
      if (built?.add === add && built.isArm === isArm) return scratch;
      arena.copy(scratch, overlayPose);
      this.built = region;
    }
    const space = isArm ? 'local' : 'mesh';
    if (isAdded) arena.applyAdditive(scratch, this.basePoses.motionOf(this.beneath, space), add, space);
    return scratch;
  }

  private layerUpperBody(out: Pose): void {
    const { arena, scratch, upperBodySlot } = this;
    arena.copy(this.beneath, out);
    upperBodySlot.node.evaluate(scratch);
    this.overlay.addSweep(scratch, upperBodySlot.aimedWeight);
    arena.layerJoints(out, scratch, 1, this.masks.UpperBody, 'mesh');
  }
}

function removeCurve(pose: Pose, slot: number): void {
  pose.curves[slot] = 0;
  pose.present[slot] = 0;
}
