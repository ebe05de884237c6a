import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { loadGltf } from '../../src/formats/gltf/load.js';
import { patchGltf } from '../../src/formats/gltf/patch.js';
import { readAsset } from '../../src/formats/gltf/read-asset.js';
import { saveGltf } from '../../src/formats/gltf/save.js';
import * as quat from '../../src/math/quat.js';
import { buildCharacter } from '../../src/simulate/character/load.js';
import { builtInRecording } from '../../src/simulate/recording/built-in.js';
import { runSimulation } from '../../src/simulate/run.js';

const OTHER_FOOT = { Left: 'Right', Right: 'Left' };
const withData = (clip, data) => ({ ...clip, data: { ...clip.data, ...data } });

/** Each takes a clip of the file, that clip as the clean character plays it, and the rig. */
export const DEFECTS = {
  seam: {
    metric: 'posePop',
    plant(clip, _played, rig) {
      const drift = (track) => {
        const values = track.values.slice();
        track.times.forEach((time, key) => {
          const turn = quat.fromAxisDegrees([1, 0, 0], (25 * (time - clip.start)) / clip.duration);
          values.set(quat.multiply([...values.subarray(4 * key, 4 * key + 4)], turn), 4 * key);
        });
        return { ...track, values };
      };
      const isArm = ({ bone, path }) => bone === rig.roles.upperarm_l && path === 'rotation';
      return { ...clip, tracks: clip.tracks.map((track) => (isArm(track) ? drift(track) : track)) };
    },
  },
  speed: {
    metric: 'footSlideShare',
    plant: (clip, { speed }) => withData(clip, { declared: { ...clip.data.declared, speed: 1.4 * speed } }),
  },
  markers: {
    metric: 'footSlide',
    plant: (clip, { markers }) =>
      withData(clip, { markers: markers.map(({ name, time }) => ({ name: OTHER_FOOT[name], time })) }),
  },
};

export const tourOf = (character) =>
  runSimulation(character, builtInRecording('tour', character.definition.name)).summary;

/** The character of the file at `path`, loaded from a copy of its asset that has a defect in the clip of each role. */
export async function withDefects(folder, path, clean, defectsByRole: Record<string, keyof typeof DEFECTS>) {
  const json = JSON.parse(readFileSync(path, 'utf8'));
  const file = await loadGltf(resolve(dirname(path), json.assets[0]));
  const asset = readAsset(file);
  const clips = asset.clips.map((clip) => {
    const role = Object.keys(defectsByRole).find((each) => clean.clips.get(each).name === clip.name);
    return role ? DEFECTS[defectsByRole[role]].plant(clip, clean.clips.get(role), clean.skeleton.rig) : clip;
  });
  const copy = join(folder, 'planted.glb');
  saveGltf(patchGltf(file, asset, { ...asset, clips }), copy);
  return buildCharacter({ ...json, assets: [copy] }, dirname(path), { items: [] });
}
