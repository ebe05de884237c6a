import type { Asset } from '../../clip/asset.js';
import { located } from '../../errors.js';
import { type GltfFile, loadGltf } from './load.js';
import { readAsset } from './read-asset.js';

/** A file and the animation in it. Errors name the path. */
export async function openGltf(
  path: string,
  convert?: (file: GltfFile) => GltfFile,
): Promise<{ file: GltfFile; asset: Asset }> {
  const loaded = await loadGltf(path);
  return located(path, () => {
    const asset = readAsset(loaded);
    return { file: convert ? convert(loaded) : loaded, asset };
  });
}
