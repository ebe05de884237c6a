import type { Transform } from '../math/affine.js';
import * as affine from '../math/affine.js';
import type { Rig, RigOverrides } from './rig.js';
import { restPose, type Skeleton, worldPose } from './skeleton.js';

export interface RigEvidence {
  /** Local poses spread over the file's clips. Called only when the rest pose leaves a doubt. */
  readonly poses: () => readonly (readonly Transform[])[];
  /** Bones that some clip keys. */
  readonly animated: ReadonlySet<number>;
  /** The file's own humanoid map, by VRM's bone names. */
  readonly humanoid?: Readonly<Record<string, number>>;
}

export function detectRig(skeleton: Skeleton, _evidence: RigEvidence, _overrides: RigOverrides = {}): Rig {
  const standing = worldPose(skeleton, restPose(skeleton));
  return {
    skeleton,
    roles: {},
    sceneToRig: affine.IDENTITY,
    metersPerUnit: 1,
    legLengthMeters: 1,
    standing,
    notices: [],
  };
}
