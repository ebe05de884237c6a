import { Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import { rigOf } from '../../../src/clip/rig-of.js';
import { linearCurve } from '../../../src/math/curve.js';
import * as quat from '../../../src/math/quat.js';
import { createLayers } from '../../../src/runtime/als/layering/layers.js';
import { regionMasks } from '../../../src/runtime/als/layering/masks.js';
import { OVERLAY_SETTINGS } from '../../../src/runtime/als/overlay/overlays.js';
import { CharacterState } from '../../../src/runtime/character/state.js';
import { evaluator, Graph } from '../../../src/runtime/graph/index.js';
import { createPoseArena } from '../../../src/runtime/pose/arena.js';
import { compileSkeleton } from '../../../src/runtime/pose/compile-skeleton.js';
import { resolveSettings } from '../../../src/runtime/settings.js';
import { human } from '../../rig/build.js';
import { alsAsset, compileAsset, compiledClip, jointOf } from '../../support/runtime.js';

const { skeleton } = compileAsset(await alsAsset());
const { joints } = skeleton;
const BONES = skeleton.names.map((_, joint) => joint).filter((joint) => skeleton.bones[joint] >= 0);

/** Every joint turned another way, so that no two poses agree anywhere. */
function poseClip(seed, curves = {}, fields = {}) {
  const turn = (joint) => quat.normalize([1, 2, 3].map((k) => 0.2 * Math.sin(seed * k + joint * 1.7 * k)).concat(1));
  const keys = Object.fromEntries(skeleton.names.map((_, joint) => [`${joint}.rotation`, [turn(joint)]]).slice(1));
  return compiledClip(skeleton, keys, { duration: 0, curves, ...fields });
}

/** The layering alone, over a still Base. */
function layered(curves, { baseCurves = {}, montage, clips = {}, state = {}, later = {}, sweepTime = 0.5 } = {}) {
  const arena = createPoseArena(skeleton);
  const graph = new Graph(arena);
  const basePose = poseClip(1);
  const roles = { 'stand.base': basePose, 'overlay.rifle': poseClip(3, curves), ...clips };
  const context = {
    graph,
    skeleton,
    clips: new Map(Object.entries(roles).filter(([, clip]) => clip)),
    settings: resolveSettings(OVERLAY_SETTINGS),
    character: Object.assign(new CharacterState(), { overlay: 'Rifle', ...state }),
    values: { landPrediction: state.landPrediction ?? 0 },
    aim: { sweepTime },
  };
  const layers = createLayers(context, evaluator(graph, poseClip(2, baseCurves), 0));
  graph.start(layers.node);
  if (montage) graph.montages.play({ blendIn: 0, ...montage });
  Object.assign(context.character, later);
  graph.tick(1.1);
  const model = arena.createPose();
  arena.toModel(model, graph.pose);
  const probe = (name) => layers.probes.find((each) => each.name === name).read();
  return { local: graph.pose, mesh: model, probe, curve: (name) => graph.curve(name)() };
}

function sampled(clip) {
  const arena = createPoseArena(skeleton);
  const [local, mesh] = [arena.createPose(), arena.createPose()];
  arena.createSampler(clip).sample(local, 0);
  arena.toModel(mesh, local);
  return { local, mesh };
}

const rotationOf = (pose, joint) => new Quaternion(...jointOf(pose, joint).rotation).normalize();
const degreesApart = (a, b) => (a.angleTo(b) * 180) / Math.PI;
const gap = (a, b, space, joint) => degreesApart(rotationOf(a[space], joint), rotationOf(b[space], joint));
const named = (pattern) => BONES.map((joint) => skeleton.names[joint]).filter((name) => pattern.test(name));

/** The bones that differ, each in the space that it is layered in. */
function changed(a, b, armSpace) {
  const spaceOf = (name) => (FINGER.test(name) ? 'local' : ARM.test(name) ? armSpace : 'mesh');
  return BONES.filter((joint) => gap(a, b, spaceOf(skeleton.names[joint]), joint) > 0.01).map((j) => skeleton.names[j]);
}

const FINGER = /^(thumb|index|middle|ring|pinky)/;
const ARM = /^(clavicle|upperarm|lowerarm|hand)/;
const PARTS = {
  Legs: /^(thigh|calf|foot|ball)/,
  Pelvis: /^pelvis/,
  Spine: /^spine/,
  Head: /^(neck|head)/,
  Arm_L: /^(clavicle|upperarm|lowerarm|hand|thumb|index|middle|ring|pinky).*_l$/,
  Arm_R: /^(clavicle|upperarm|lowerarm|hand|thumb|index|middle|ring|pinky).*_r$/,
  Hand_L: /^(thumb|index|middle|ring|pinky).*_l$/,
  Hand_R: /^(thumb|index|middle|ring|pinky).*_r$/,
};
const ADDS = ['Spine_Add', 'Head_Add', 'Arm_L_Add', 'Arm_R_Add'];
const all = (names, value) => Object.fromEntries(names.map((name) => [`Layering_${name}`, value]));
const localArms = (value) => all(['Arm_L_LS', 'Arm_R_LS'], value);

describe.each([
  ['mesh', 0],
  ['local', 1],
])('with the arms in %s space', (armSpace, localSpace) => {
  it.each(Object.keys(PARTS))('Layering_%s changes its region and no other', (region) => {
    for (const others of [0, 0.5]) {
      const curves = { ...all([...Object.keys(PARTS), ...ADDS], others), ...localArms(localSpace) };
      for (const value of [0.25, 1]) {
        const after = layered({ ...curves, [`Layering_${region}`]: value });
        expect(changed(layered(curves), after, armSpace)).toEqual(named(PARTS[region]));
      }
    }
  });

  it.each(ADDS)('Layering_%s changes its region and no other', (name) => {
    const curves = { ...all(Object.keys(PARTS), 0.8), ...all(ADDS, 0.5), ...localArms(localSpace) };
    const after = layered({ ...curves, [`Layering_${name}`]: 1 });
    expect(changed(layered(curves), after, armSpace)).toEqual(named(PARTS[name.replace('_Add', '')]));
  });

  it('an arm with no motion added is the overlay’s in that space', () => {
    const result = layered({ Layering_Arm_L: 1, ...localArms(localSpace) });
    for (const joint of [joints.clavicle_l, joints.hand_l])
      expect(gap(result, sampled(poseClip(3)), armSpace, joint)).toBeLessThan(0.01);
  });
});

describe('a region', () => {
  it.each(['L', 'R'])('Layering_Arm_%s_LS turns that arm at its root and nothing else', (side) => {
    const curves = all(['Arm_L', 'Arm_R'], 1);
    const [before, after] = [layered(curves), layered({ ...curves, [`Layering_Arm_${side}_LS`]: 1 })];
    const turned = BONES.filter((joint) => gap(before, after, 'local', joint) > 0.01);
    expect(turned).toEqual([joints[`clavicle_${side.toLowerCase()}`]]);
  });

  it.each([
    ['Head', 'head', 'mesh'],
    ['Spine', 'spine_03', 'mesh'],
    ['Legs', 'calf_l', 'mesh'],
    ['Arm_R', 'lowerarm_r', 'local'],
  ])('%s is the overlay plus what Base differs from the base pose by', (region, role, space) => {
    const [basePose, base, overlay] = [1, 2, 3].map((seed) => rotationOf(sampled(poseClip(seed))[space], joints[role]));
    const result = layered({ ...all([region, ...ADDS], 1), ...localArms(1) });
    const wanted = base.multiply(basePose.invert()).multiply(overlay);
    expect(degreesApart(rotationOf(result[space], joints[role]), wanted)).toBeLessThan(0.01);
  });

  it('goes back to Base when Base writes -1', () => {
    const result = layered({ Layering_Head: 1 }, { baseCurves: { Layering_Head: -1 } });
    expect(changed(result, sampled(poseClip(2)), 'local')).toEqual([]);
  });

  it.each([
    [0, 1, 'black'],
    [1, 0, 'white'],
    [1, 1, 'red'],
    [1, 0.5, 'pink'],
    [0.5, 0, 'pink'],
  ])('at weight %f and add %f is %s', (weight, add, color) => {
    expect(layered({ Layering_Head: weight, Layering_Head_Add: add }).probe('Layer.Head')).toBe(color);
  });

  it('leaves the grip as the overlay has it, under any motion', () => {
    const secondary = poseClip(5, {}, { additive: 'local' });
    const result = layered(all(['Arm_L', 'Arm_R', ...ADDS], 1), { clips: { 'overlay.secondary': secondary } });
    for (const name of ['VB RHS_ik_hand_gun', 'VB RHS_ik_hand_l', 'VB LHS_ik_hand_r'])
      expect(gap(result, sampled(poseClip(3)), 'local', joints[name])).toBeLessThan(0.01);
  });
});

describe('the final curves', () => {
  const baseCurves = { Contact_L: 1, Contact_R: 0, Weight_Gait: 2, BasePose_N: 1, Mine: 2 };
  const own = { Layering_Head: 1, Contact_L: 1, Contact_R: 1, Weight_Gait: 1, BasePose_CLF: 1, Mine: 3 };
  const read = ({ curve }) => ['Contact_L', 'Contact_R', 'Weight_Gait', 'BasePose_CLF', 'Mine'].map(curve);

  it('are summed, but for those that describe the locomotion', () => {
    expect(read(layered(own, { baseCurves }))).toEqual([1, 0, 2, 0, 5]);
  });

  it('take a montage in Curves in place of the overlay’s', () => {
    const clip = poseClip(4, { Layering_Arm_L: 1, Contact_R: 1, Mine: 10 }, { duration: 2 });
    const result = layered(own, { baseCurves, montage: { clip, slot: 'Curves' } });
    expect(read(result)).toEqual([1, 0, 2, 0, 12]);
    expect(changed(result, sampled(poseClip(2)), 'mesh')).toEqual(named(PARTS.Arm_L));
  });
});

describe('a montage', () => {
  const clip = poseClip(4, {}, { duration: 2 });
  const none = { Layering_Head: 0 };

  describe.each([
    ['an overlay that takes no region', {}],
    ['no overlay', { 'overlay.rifle': undefined }],
  ])('over %s', (_, clips) => {
    it.each(['Legs', 'Pelvis', 'Spine', 'Head', 'Arm L', 'Arm R'])('in %s moves that region alone', (slot) => {
      const after = layered(none, { clips, montage: { clip, slot } });
      expect(changed(layered(none, { clips }), after, 'mesh')).toEqual(named(PARTS[slot.replace(' ', '_')]));
    });

    it('in UpperBody has all above the pelvis, in mesh space', () => {
      const after = layered(none, { clips, montage: { clip, slot: 'UpperBody' } });
      expect(changed(layered(none), after, 'mesh')).toEqual(named(/^(?!pelvis|thigh|calf|foot|ball)/));
      expect(gap(after, sampled(clip), 'mesh', joints.hand_r)).toBeLessThan(0.01);
    });
  });

  it.each([
    ['Arm R', true, 40],
    ['Arm R', false, 0],
    ['UpperBody', true, 40],
    ['UpperBody', false, 0],
  ])('in %s with keepAim %s is swept by %i°', (slot, keepAim, degrees) => {
    const sweep = compiledClip(skeleton, { 'hand_r.yaw': [-40, 0, 40] }, { additive: 'mesh' });
    const clips = { 'overlay.rifle.sweep.stand': sweep, 'overlay.rifle.sweep.crouch': sweep };
    const options = { clips, state: { rotationMode: 'Aiming' }, sweepTime: 0, montage: { clip, slot, keepAim } };
    expect(gap(layered({ Layering_Arm_R: 1 }, options), sampled(clip), 'mesh', joints.hand_r)).toBeCloseTo(degrees, 1);
  });

  it('in an arm lets that hand go of the grip', () => {
    const curves = { Layering_Arm_L: 1, Enable_HandIK_L: 1 };
    const ik = (slot) => layered(curves, { montage: { clip, slot } }).curve('Enable_HandIK_L');
    expect([ik('Arm L'), ik('Arm R')]).toEqual([0, 1]);
  });
});

describe('the frames of an overlay', () => {
  const counting = (count, fps = 30, curves = {}) => {
    const frames = Array.from({ length: count }, (_, frame) => frame);
    const duration = (count - 1) / fps;
    const times = frames.map((frame) => Math.fround(frame / fps));
    const all = { Layering_Hand_L: 1, Frame: linearCurve(times, frames), ...curves };
    return compiledClip(skeleton, { 'index_01_l.yaw': frames }, { duration, fps, curves: all });
  };
  const shown = (clip, baseCurves, state, later?) => {
    const clips = { 'overlay.rifle': clip, 'overlay.box': clip, 'crouch.base': poseClip(6) };
    return layered({}, { clips, baseCurves, state, later });
  };
  const AIMING = { rotationMode: 'Aiming' };
  const CROUCHED = { BasePose_CLF: 1 };

  // biome-ignore format: a table
  it.each([
    // Base's curves, the character, and the frame that shows from a clip of 15 and from one of 5.
    [{},                                       {},                     0,   0],
    [{ Weight_Gait: 1.5 },                     {},                     1.5, 1.5],
    [{ Weight_Gait: 3 },                       {},                     3,   3],
    [CROUCHED,                                 {},                     4,   4],
    [{ BasePose_CLF: 0.25, BasePose_N: 0.75 }, {},                     1,   1],
    [{ ...CROUCHED, Weight_Gait: 1 },          {},                     5,   4],
    [{ Weight_InAir: 1 },                      {},                     6,   2],
    [{ Weight_InAir: 1 },                      { landPrediction: 1 },  7,   2],
    [{},                                       { overlayOverride: 1 }, 8,   0],
    [{},                                       { overlayOverride: 2 }, 9,   0],
    [CROUCHED,                                 { overlayOverride: 3 }, 10,  0],
    [{ Weight_Gait: 1 },                       AIMING,                 13,  0],
    [CROUCHED,                                 AIMING,                 14,  4],
  ])('with %j and %j is %f, or %f of five', (baseCurves, state, full, short) => {
    const clips = [[counting(15), full], [counting(15, 24), full], [counting(5), short], [counting(90), 0]];
    for (const [clip, frame] of clips) {
      const result = shown(clip, baseCurves, state);
      expect(result.curve('Frame')).toBeCloseTo(frame, 4);
      expect(jointOf(result.local, joints.index_01_l).yaw).toBeCloseTo(frame, 2);
    }
  });

  it.each([
    [{}, 11],
    [CROUCHED, 12],
  ])('after aiming with %j is %i', (baseCurves, frame) => {
    expect(shown(counting(15), baseCurves, AIMING, { rotationMode: 'LookingDirection' }).curve('Frame')).toBe(frame);
  });

  it('of Box keep the arms in a roll or get-up, and steady the trunk in a mantle', () => {
    const clip = counting(15, 30, all(['Arm_L', 'Arm_R', 'Spine_Add', 'Head_Add'], 1));
    const inAction = (overlay, overlayOverride) => {
      const { probe, curve } = shown(clip, all(['Arm_L', 'Arm_R'], -1), { overlay, overlayOverride });
      return [probe('Layer.Arm_L'), probe('Layer.Arm_R'), curve('Layering_Spine_Add'), curve('Layering_Head_Add')];
    };
    expect(inAction('Box', 1)).toEqual(['black', 'black', 0.5, 0.5]);
    expect(inAction('Box', 2)).toEqual(['white', 'white', 1, 1]);
    expect(inAction('Box', 3)).toEqual(['white', 'white', 1, 1]);
    expect(inAction('Rifle', 2)).toEqual(['black', 'black', 1, 1]);
  });
});

describe('on a rig with no fingers', () => {
  it.each([
    [[], [1 / 3, 2 / 3, 1]],
    [['spine_02'], [1 / 2, 1]],
    [['spine_02', 'spine_03'], [1]],
  ])('and without %j, the spine fades in up to the chest', (missing, weights) => {
    const roles = Object.fromEntries(missing.map((role) => [role, null]));
    const bare = compileSkeleton(rigOf({ skeleton: human(), clips: [] }, { roles }), []);
    const masks = regionMasks(createPoseArena(bare), bare);
    expect([...masks.Spine.joints].filter(Boolean)).toEqual(weights.map(Math.fround));
    expect([...masks.Hand_L.joints].filter(Boolean)).toEqual([]);
  });
});
