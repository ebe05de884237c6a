import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rigOf } from '../../src/clip/rig-of.js';
import { importBvh } from '../../src/formats/bvh/import.js';
import * as affine from '../../src/math/affine.js';
import * as vec3 from '../../src/math/vec3.js';
import { inThree, playedPositions } from '../modifiers/played.js';
import { nameless } from '../rig/build.js';
import { runSteps } from '../support/assets.js';
import { corpusAsset, corpusFiles, corpusPath, importedTakes, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';

const CESIUM = 'khronos-samples/CesiumMan.glb';
const files = [
  KNIGHT,
  QUATERNIUS,
  ROBOT,
  CESIUM,
  'khronos-samples/cesium_man.gltf',
  'khronos-samples/RiggedFigure.glb',
  ...corpusFiles('{mesh2motion/*-animations,force-plates/*,kenney/*}.glb'),
];
const withoutNames = async (name) => {
  const asset = await corpusAsset(name);
  return { ...asset, skeleton: nameless(asset.skeleton) };
};
const cmu = (input) => importBvh([{ input, clip: 'take', bytes: readFileSync(corpusPath(input)) }]).asset;

test.each([
  ...files.map((name) => [name, () => corpusAsset(name)]),
  ...[CESIUM, KNIGHT].map((name) => [`${name} without names`, () => withoutNames(name)]),
  ['ACCAD', importedTakes],
  ...corpusFiles('cmu/*.bvh').map((name) => [name, () => cmu(name)]),
])(
  'in %s each mirrored foot follows the other, reflected',
  async (_, load) => {
    const source = await load();
    const { asset, clips } = runSteps(source, [{ modifier: 'mirror' }]);
    expect(clips.filter(({ status }) => status !== 'baked')).toEqual([]);
    const { roles, sceneToRig, standing } = rigOf(source);
    // The soldier's legs have no feet.
    const feet = [roles.foot_l ?? roles.thigh_l, roles.foot_r ?? roles.thigh_r];
    const miss = (point, [x, y, z]) => vec3.distance(point, [-x, y, z]);
    const asymmetry = miss(...feet.map((foot) => affine.originOf(standing[foot])));
    const [before, after] = [await inThree(source), await inThree(asset)];
    let worst = 0;
    source.clips.forEach(({ start, duration }, index) => {
      const times = [0, 0.13, 0.29, 0.47, 0.61, 0.83, 0.999].map((phase) => start + phase * duration);
      const [old, mirrored] = [before, after].map((played) =>
        playedPositions(played, index, times, feet).map((pair) =>
          pair.map((point) => affine.transformPoint(sceneToRig, point)),
        ),
      );
      for (const [i, [left, right]] of mirrored.entries())
        worst = Math.max(worst, miss(left, old[i][1]), miss(right, old[i][0]));
    });
    expect(worst).toBeLessThan(0.001 + asymmetry);
  },
  60_000,
);
