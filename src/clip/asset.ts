import type { Skeleton } from '../rig/skeleton.js';
import type { Clip } from './clip.js';

/** The animation content of one file, apart from how it is stored. */
export interface Asset {
  readonly skeleton: Skeleton;
  readonly clips: readonly Clip[];
  /** Bones that the file itself gives a humanoid role, by VRM's names (`hips`, `leftUpperLeg`). */
  readonly humanoid?: Readonly<Record<string, number>>;
  /** The bones that skinned vertices follow. It reads the meshes, so it is costly. */
  readonly weightedBones?: () => ReadonlySet<number>;
}
