import { join } from 'node:path';
import { createClip } from '../../../src/clip/clip.js';
import { samplePose } from '../../../src/clip/sampling.js';
import { BONE_PATHS, createTrack } from '../../../src/clip/track.js';
import * as affine from '../../../src/math/affine.js';
import { tabulate } from '../../../src/math/series.js';
import { ancestorsOf, createSkeleton, NO_PARENT, restPose, worldPose } from '../../../src/rig/skeleton.js';
import { buildCharacter } from '../../../src/simulate/character/load.js';
import { mannequin, writeAsset } from '../../support/assets.js';
import { scratchFolder } from '../../support/cli.js';

const whole = await mannequin();

export const only = (...names) => ({ ...whole, clips: whole.clips.filter(({ name }) => names.includes(name)) });

/**
 * The same motion on another skeleton, keyed anew from where each bone is in the world. `place` changes such a
 * transform, `without` matches the bones to drop, `parents` moves bones, and `holder` is a node to put over all.
 */
export function exported({ skeleton, clips }, changes) {
  const { place = (m) => m, without = /^$/, parents = {}, rename = (name) => name, holder, restAt } = changes;
  const { labels } = skeleton;
  const kept = skeleton.order.filter((bone) => skeleton.bones[bone].isJoint && !without.test(labels[bone]));
  const parentOf = (bone) =>
    labels[bone] in parents
      ? labels.indexOf(parents[labels[bone]])
      : ancestorsOf(skeleton, bone).find((each) => kept.includes(each));
  const localsOf = (pose) => {
    const world = worldPose(skeleton, pose).map(place);
    const above = (bone) => world[parentOf(bone)] ?? holder ?? affine.IDENTITY;
    return kept.map((bone) => affine.decompose(affine.multiply(affine.invert(above(bone)), world[bone])));
  };
  const rests = localsOf(restAt === undefined ? restPose(skeleton) : samplePose(skeleton, clips[0], restAt));
  const bones = kept.map((bone, i) => ({
    name: rename(labels[bone]),
    parent: parentOf(bone) === undefined ? (holder ? kept.length : NO_PARENT) : kept.indexOf(parentOf(bone)),
    rest: rests[i],
    isJoint: true,
  }));
  const top = holder ? [{ name: 'Armature', parent: NO_PARENT, rest: affine.decompose(holder) }] : [];
  const keyed = clips.map((clip) => {
    const times = tabulate(Math.round(clip.duration * 30) + 1, (frame) => frame / 30);
    const poses = times.map((time) => localsOf(samplePose(skeleton, clip, time)));
    const track = (bone, path) =>
      createTrack(
        bone,
        path,
        times,
        poses.map((pose) => pose[bone][path]),
      );
    return createClip(
      clip.name,
      kept.flatMap((_, bone) => BONE_PATHS.map((path) => track(bone, path))),
    );
  });
  return { skeleton: createSkeleton([...bones, ...top]), clips: keyed };
}

export const scaledBy = (factor) => (m) => m.map((value, i) => (i < 9 ? value : value * factor));
export const turnedBy = (rotation) => (m) => affine.multiply(affine.compose([0, 0, 0], rotation), m);

/** A character of these assets, with its graph's preset. */
export async function characterOf(graph, assets, clips, fields = {}) {
  const folder = scratchFolder();
  const names = assets.map((_, i) => `${i}.glb`);
  for (const [i, asset] of assets.entries()) await writeAsset(join(folder, names[i]), asset);
  return buildCharacter({ version: 1, graph, assets: names, preset: graph, clips, ...fields }, folder);
}
