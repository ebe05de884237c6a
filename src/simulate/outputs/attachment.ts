import type { GltfFile } from '../../formats/gltf/load.js';

/** A node of another file, with all under it, that travels with the character in pose.glb. */
export interface Attachment {
  /** It is shown while the runtime shows any of these. */
  readonly keys: readonly string[];
  readonly file: GltfFile;
  /** The tops of its trees in `file`. Those of a skinned attachment include its joints. */
  readonly nodes: readonly number[];
  /** The bone that it is fixed to. Without one, its bones copy the pose of the character's bones of the same names. */
  readonly socket?: number;
  /** The index of the morph target that the runtime drives, on the first of `nodes`. */
  readonly morphTarget?: number;
}
