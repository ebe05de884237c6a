import type { GltfFile } from '../../formats/gltf/load.js';

/** Nodes of another file, with all under them. */
export interface AttachmentMesh {
  readonly file: GltfFile;
  /** The tops of its trees in `file`. Those of a skinned attachment include its joints. */
  readonly nodes: readonly number[];
  /** The nodes that keep their meshes, if not all do. */
  readonly meshes?: readonly number[];
  /** Its bones copy the pose of the character's bones of the same names. It is so, unless said, without a socket. */
  readonly copiesPose?: boolean;
}

/** A mesh that travels with the character in pose.glb. */
export interface Attachment extends AttachmentMesh {
  /** It is shown while the runtime shows any of these. */
  readonly keys: readonly string[];
  /** The bone that it is fixed to. Without one it is at the character's origin. */
  readonly socket?: number;
  /** The index of the morph target that the runtime drives, on the first of `nodes`. */
  readonly morphTarget?: number;
}
