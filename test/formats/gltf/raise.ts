import { withTracks } from '../../../src/clip/clip.js';
import { openGltf } from '../../../src/formats/gltf/open.js';
import { patchGltf } from '../../../src/formats/gltf/patch.js';
import { saveGltf } from '../../../src/formats/gltf/save.js';

/** Adds 1 to the first track of the first clip and drops its last key, so that old JSON cannot fit the new keys. */
export async function raiseFirstTrack(input: string, output: string) {
  const { file, asset } = await openGltf(input);
  const [track] = asset.clips[0].tracks;
  const values = track.values.subarray(0, -track.width).map((value) => value + 1);
  const tracks = asset.clips[0].tracks.with(0, { ...track, times: track.times.subarray(0, -1), values });
  saveGltf(
    patchGltf(file, asset, { ...asset, clips: asset.clips.with(0, withTracks(asset.clips[0], tracks)) }),
    output,
  );
}
