import { writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { Motion } from '../../src/analysis/motion.js';
import { bakeAsset } from '../../src/bake/bake-asset.js';
import { findModifier, resolveStep } from '../../src/bake/step.js';
import { createClip, EMPTY_CLIP_DATA } from '../../src/clip/clip.js';
import { rigOf } from '../../src/clip/rig-of.js';
import { createTrack } from '../../src/clip/track.js';
import { authorFile } from '../../src/formats/gltf/author.js';
import { openGltf } from '../../src/formats/gltf/open.js';
import * as quat from '../../src/math/quat.js';
import { tabulate } from '../../src/math/series.js';
import { MODIFIERS } from '../../src/modifiers/registry.js';
import { build } from '../rig/build.js';
import { MANNEQUIN } from './cli.js';

export const mannequin = async () => (await openGltf(MANNEQUIN)).asset;

export const ROOT_ONLY = build([['root', null, [0, 0, 0]]]);

/** Hips and two feet with no legs between, so that a test can put each foot exactly where it likes. */
export const FREE_FEET = build([
  ['root', null, [0, 0, 0]],
  ['pelvis', 'root', [0, 0.95, 0]],
  ['foot_%', 'root', [0.1, 0.08, 0]],
  ['ball_%', 'foot_%', [0.1, 0.02, 0.14]],
]);

/** `keys` maps "bone.path" to local values, one a frame. "bone.yaw" takes degrees; "bone.x", ".y" and ".z" one axis. */
export function clipOf(skeleton, keys, { name = 'clip', fps = 30, start = 0, ...data } = {}) {
  const tracks = Object.entries(keys).map(([target, values]) => {
    const [label, path] = target.split('.');
    const bone = skeleton.labels.indexOf(label);
    const times = values.map((_, i) => start + i / fps);
    if (path === 'yaw') return createTrack(bone, 'rotation', times, values.map(quat.fromYawDegrees));
    const axis = ['x', 'y', 'z'].indexOf(path);
    if (axis < 0) return createTrack(bone, path, times, values);
    const { translation } = skeleton.bones[bone].rest;
    return createTrack(
      bone,
      'translation',
      times,
      values.map((value) => translation.with(axis, value)),
    );
  });
  if (Object.keys(data).length === 0) return createClip(name, tracks);
  return createClip(name, tracks, { ...EMPTY_CLIP_DATA, ...data, curves: new Map(Object.entries(data.curves ?? {})) });
}

export const assetOf = (skeleton, keys, settings?) => ({ skeleton, clips: [clipOf(skeleton, keys, settings)] });

/** A value for each frame of `seconds` at `fps`, both ends included. */
export const frames = (seconds, valueAt, fps = 30) => tabulate(Math.round(seconds * fps) + 1, (i) => valueAt(i / fps));

export const linear = (times, values) => ({ interpolation: 'LINEAR', times, values });

export function runSteps(asset, steps, settings?) {
  return bakeAsset(
    asset,
    steps.map((step) => resolveStep(step, findModifier(step.modifier, MODIFIERS))),
    settings,
  );
}

/** Runs one modifier, and gives the first chosen clip with its report. */
export function run(asset, modifier, options = {}, clips?) {
  const result = runSteps(asset, [{ modifier, options }], { clips: clips && [clips] });
  const [report] = result.clips;
  const clip = result.asset.clips.find(({ name }) => name === report.name);
  const warnings = report.warnings.map(({ message }) => message).join('\n');
  return { asset: result.asset, clip, report, warnings, curves: Object.fromEntries(clip.data.curves) };
}

export function motionOf(asset, name?, declared?) {
  const clip = name === undefined ? asset.clips[0] : asset.clips.find((candidate) => candidate.name === name);
  return new Motion(rigOf(asset), clip, declared);
}

export async function writeAsset(path, asset) {
  writeFileSync(path, await authorFile(asset, path.endsWith('.glb')));
  return path;
}

/** Numbers in lists of any depth, each within `tolerance`. */
export function expectClose(actual, expected, tolerance = 1e-3) {
  const snap = (value, wanted) => {
    if (typeof value !== 'number') return Array.from(value, (item, i) => snap(item, wanted?.[i]));
    return Math.abs(value - wanted) <= tolerance ? wanted : value;
  };
  expect(snap(actual, expected)).toEqual(expected);
}

export const keysOf = ({ times, values }) => times.map((time, i) => [time, values[i]]);
